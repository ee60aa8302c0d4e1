"""Editing the row and the words about it, as pure functions."""

EDIT = """async (drafts, cases) => {
  const row = (text) => [...text].map((peg) => Number(peg) || 0);
  const text = (pegs) => pegs.map((peg) => peg || ".").join("");
  const guesses = [row("1122"), row("3344")];
  const edits = {
    c: (draft) => drafts.startFrom(draft, guesses[0], guesses),
    x: drafts.erase,
    u: drafts.bringBack,
    f: (draft) => drafts.fill(draft, 5),
    "^": (draft) => drafts.recall(draft, guesses, -1),
    v: (draft) => drafts.recall(draft, guesses, 1),
    ">": (draft) => drafts.select(draft, draft.selected + 1),
  };
  const apply = (draft, key) => edits[key]?.(draft) ?? drafts.place(draft, Number(key));
  return cases.map((keys) => text([...keys].reduce(apply, drafts.draftOf(row("...."))).pegs));
}"""
REFUSE = """async ({ objectionTo, stillAgainst }, cases) => {
  const { refusal } = await load("view/words.js");
  const row = (text) => [...text].map((peg) => Number(peg) || 0);
  return cases.map(([exact, misplaced, refused, edited]) => {
    const turns = [{ guess: row("1122"), exact, misplaced }];
    const first = objectionTo({ setup: { repeats: true }, turns }, row(refused));
    const objection = stillAgainst(first, row(edited));
    return objection && refusal("random", objection, row(edited));
  });
}"""


def test_typing_gives_the_row_that_was_typed_and_a_replaced_row_comes_back(modules):
    """c copies 1122, x erases, u undoes, f fills with 5, and ^ v > are the arrow keys."""
    table = {
        **{f"c{'x' * erased}6214": "6214" for erased in range(6)},
        "c>>xxxx6214": "6214",
        "^6214": "6214",
        "62145": "6215",
        "621cu": "621.",
        "621cu4": "6214",
        "621c^vu": "621.",
        "621c5u": "621.",
        "621^^vv": "621.",
        "621v": "621.",
        "^v": "....",
        "6>2f": "6525",
        "6214f": "6214",
        "62fu": "62..",
        "621c5cuu": "621.",
    }
    assert dict(zip(table, modules.call("state/draft.js", EDIT, list(table)), strict=True)) == table


def test_a_refusal_says_what_the_clue_shows_for_as_long_as_the_row_breaks_it(modules):
    table = {
        (0, 1, "1123", "1123"): "1 peg in the code, and this row keeps 3.",
        (0, 1, "1123", "11.."): "1 peg in the code, and this row keeps 2.",
        (0, 1, "1123", "1..."): "0 pegs in the right place, and this row keeps 1 in place.",
        (0, 1, "1123", "...."): None,
        (0, 1, "1123", "2345"): None,
        (0, 0, "3451", "3451"): "0 pegs in the code, and this row keeps 1.",
        (1, 2, "3456", "345."): "3 pegs in the code, and this row keeps 0.",
        (2, 0, "1233", "1233"): "2 pegs in the right place, and this row keeps 1 in place.",
    }
    start = "Hard mode: no guess was used. Guess 1 has "
    found = modules.call("rules/legality.js", REFUSE, list(table))
    assert found == [words and start + words for words in table.values()]
