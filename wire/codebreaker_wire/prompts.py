"""A position in words for a language model: for the arena's models, and for data sets of puzzles.

Scores depend on the wording, so a change here makes old and new results hard to compare.
"""

from codebreaker_engine import Position, Row, Setup
from codebreaker_engine.errors import in_numbers
from codebreaker_wire.symbols import Symbols


def row_in_words(row: Row, symbols: Symbols | None = None) -> str:
    return symbols.write(row, " ") if symbols else in_numbers(row)


def rules_in_words(setup: Setup, symbols: Symbols | None = None) -> str:
    colours = row_in_words(tuple(range(1, setup.colours + 1)), symbols)
    lines = [
        f"This is Mastermind. The code is a hidden row of {setup.pegs} pegs, and each peg has one "
        f"of these {setup.colours} colours: {colours}.",
        f"The code {'may repeat a' if setup.repeats else 'repeats no'} colour. A guess is a row of "
        f"{setup.pegs} pegs, and {'may' if setup.guess_repeats else 'must not'} repeat a colour.",
        'A peg of a guess is "exact" if the code has that colour in that place.',
    ]
    if not setup.scorer.counts_misplaced:
        lines.append("Each guess gets a clue: the number of its exact pegs, and nothing else.")
    else:
        reuse = (
            "That holds however often the guess repeats the colour, and even if the code's peg of "
            "that colour is already matched."
            if setup.scorer.reuses_pegs
            else "Exact pegs are matched first, and no peg of the code or the guess counts twice."
        )
        lines += [
            f'Any other peg is "misplaced" if its colour is elsewhere in the code. {reuse}',
            "Each guess gets a clue: how many of its pegs are exact and how many are misplaced, "
            "but not which.",
        ]
    if setup.hard:
        lines.append(
            "Hard mode: every guess must be a possible code, given all the clues before it."
        )
    return "\n".join(lines)


def turns_in_words(position: Position, symbols: Symbols | None = None) -> str:
    """A numbered line for each turn. None starts with "Guess:", which marks an answer."""
    lines = []
    for number, (guess, exact, misplaced) in enumerate(position.turns, 1):
        rest = f" and {misplaced} misplaced" if position.setup.scorer.counts_misplaced else ""
        lines.append(f"Guess {number} was {row_in_words(guess, symbols)}: {exact} exact{rest}.")
    return "\n".join(lines) or "No guess has been made yet."


def answer_form_in_words(setup: Setup) -> str:
    return (
        f'End your reply with a last line "Guess: ...", with the {setup.pegs} colours in order in '
        "place of the dots, and a space between each and the next."
    )


def puzzle_prompt(position: Position, symbols: Symbols | None = None) -> str:
    setup = position.setup
    task = f"Exactly one code fits all these clues. Find it. {answer_form_in_words(setup)}"
    return "\n\n".join([rules_in_words(setup, symbols), turns_in_words(position, symbols), task])
