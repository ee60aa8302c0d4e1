import datetime
import re
import shutil

from codebreaker_engine import Setup, candidates, code_for_date, puzzle
from tests.support import NODE_BIN, ROOT, run, write_schema_types

# As much of @types/node as the example uses.
NODE_TYPES = """
declare const process: { argv: string[]; stdin: object; exit(status: number): never };
declare module "node:readline" {
  export function createInterface(options: { input: object }): AsyncIterable<string>;
}
"""


def in_digits(row):
    return "".join(str(colour - 1) for colour in row)


def test_the_front_end_plays_a_daily_and_a_puzzle_in_german_and_digits(server_url, tmp_path):
    source = shutil.copy(ROOT / "examples" / "front_end.ts", tmp_path)
    write_schema_types(server_url, tmp_path)
    (tmp_path / "node.d.ts").write_text(NODE_TYPES)
    flags = "--strict", "--target", "es2022", "--module", "nodenext"
    run(NODE_BIN / "tsc", *flags, source, "node.d.ts", cwd=tmp_path)

    setup, day, series = Setup(3, 10, repeats=False), datetime.date(2027, 3, 14), "Klasse 7b"
    code = in_digits(code_for_date(day, setup, series=series))
    answer = in_digits(candidates(puzzle(setup, date=day, series=series)).first())
    typed = "\n".join(["12", "1x2", "", code[::-1], code, answer[::-1], "001", *"?" * 20, answer])
    shown = run("node", "front_end.js", server_url, series, str(day), cwd=tmp_path, typed=typed)

    assert "Ein Versuch braucht 3 Stifte, nicht 2." in shown
    assert "Jeder Stift muss 0, 1, 2, 3, 4, 5, 6, 7, 8 oder 9 sein." in shown
    assert f"Versuch 2: {code}, 3 Volltreffer, 0 Halbtreffer\nDer Code ist {code}." in shown
    assert "Wäre diese Reihe der Code" in shown
    assert "In dieser Reihe kommt 0 mehrmals vor" in shown
    assert f"Notizen: {' '.join(answer)}\n" in shown
    assert shown.endswith("Gelöst!\n")
    assert not re.search(r"\b(the|10)\b", shown.replace("noch 10", ""))
