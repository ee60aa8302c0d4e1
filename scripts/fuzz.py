"""Look for crashes for longer than the tests do. It needs Linux on x86-64, and the `fuzz` extra.

    .venv/bin/pip install -c constraints.txt -e '.[dev,fuzz]'
    .venv/bin/python -m scripts.fuzz parsers [--seconds 15] [--seed 1] [--only TARGET]
    .venv/bin/python -m scripts.fuzz api [--examples 400] [--seed 1]

`parsers` runs atheris on each of the targets in fuzz_targets.py, and prints any input that breaks
one. Add that to tests/wire/test_fuzz_targets.py. `api` runs schemathesis against a real server.
"""

import argparse
import contextlib
import json
import multiprocessing
import random
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import httpx

from scripts.browser import served_page

ROOT = Path(__file__).resolve().parent.parent
PARSERS = ["codebreaker_wire", "codebreaker_arena", "codebreaker_engine"]
ODD_VALUES: list[object] = [
    *(None, True, 0, -1, 1, 2, 4, 6, 10, 11, 30, 31, 2**32, 10**400, 1.0, 1.5, 1e308, 1e-320),
    *("", " ", "0", "1,,2", "\N{SUPERSCRIPT TWO}", "\x1b[2J", "\U000e0001" * 40, "9" * 5000),
    *("0000-01-01", [], [[]], {}, {"": {}}),
]


def graft(value: object, chance: random.Random) -> object:
    """Replace or add one part of a JSON value. Random changes to bytes seldom keep JSON valid."""
    holder = [value]
    places: list[tuple[Any, Any]] = [(holder, 0)]
    for container, key in places:
        part = container[key]
        if isinstance(part, dict | list):
            places += [
                (part, key) for key in (part if isinstance(part, dict) else range(len(part)))
            ]
    container, key = chance.choice(places)
    donor, donor_key = chance.choice(places)
    new = json.loads(json.dumps(chance.choice([donor[donor_key], chance.choice(ODD_VALUES)])))
    if chance.random() < 0.7:
        container[key] = new
    elif isinstance(container, list):
        container.append(new)
    else:
        container[str(chance.choice([donor_key, chance.choice(ODD_VALUES)]))] = new
    return holder[0]


def fuzz_target(name: str, seconds: int, seed: int, corpus: Path) -> None:
    """Fuzz one target. This never returns, because libFuzzer ends the process."""
    import atheris

    with atheris.instrument_imports(include=PARSERS):
        from scripts.fuzz_targets import TARGETS

    def mutate(data: bytes, max_size: int, seed: int) -> bytes:
        chance = random.Random(seed)
        if chance.random() < 0.5:
            with contextlib.suppress(ValueError, RecursionError):
                return json.dumps(graft(json.loads(data), chance)).encode()[:max_size]
        return bytes(atheris.Mutate(data, max_size))

    for index, example in enumerate(TARGETS[name].examples):
        (corpus / str(index)).write_bytes(example)
    limits = [f"-max_total_time={seconds}", "-max_len=8192", "-timeout=20", f"-seed={seed}"]
    reports = ["-verbosity=0", "-print_final_stats=1", f"-artifact_prefix={corpus}/"]
    atheris.Setup([name, *limits, *reports, str(corpus)], TARGETS[name].run, custom_mutator=mutate)
    atheris.Fuzz()


def fuzz_parsers(options: argparse.Namespace) -> None:
    from scripts.fuzz_targets import TARGETS

    failed = []
    for name in options.only or TARGETS:
        print(f"== {name}", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            # A fresh interpreter, since atheris can watch only the modules that it imports itself.
            process = multiprocessing.get_context("spawn").Process(
                target=fuzz_target, args=(name, options.seconds, options.seed, Path(folder))
            )
            process.start()
            process.join()
            for finding in Path(folder).glob("*-*"):
                print(f"{name} breaks on {finding.read_bytes()!r}", flush=True)
        if process.exitcode:
            failed.append(name)
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}.")


def fuzz_api(options: argparse.Namespace) -> None:
    config = ROOT / "tests" / "api" / "schemathesis.toml"
    with served_page() as url, tempfile.TemporaryDirectory() as folder:
        # The first search waits until the solver is compiled, which schemathesis would not.
        httpx.post(f"{url}v1/hint?strategy=best", json={}, trust_env=False, timeout=300)
        command = [
            *(sys.executable, "-m", "schemathesis.cli", f"--config-file={config}", "run"),
            *(f"{url}openapi.json", f"--seed={options.seed}", f"--max-examples={options.examples}"),
            *("--phases=examples,coverage,fuzzing", "--suppress-health-check=too_slow"),
        ]
        sys.exit(subprocess.call(command, cwd=folder))


def main() -> None:
    parser = argparse.ArgumentParser(description="Fuzz the parsers or the API.")
    parser.add_argument("what", choices=("parsers", "api"))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--seconds", type=int, default=15, help="for each target")
    parser.add_argument("--only", action="append", metavar="TARGET")
    parser.add_argument("--examples", type=int, default=400, help="for each route")
    options = parser.parse_args()
    (fuzz_parsers if options.what == "parsers" else fuzz_api)(options)


if __name__ == "__main__":
    main()
