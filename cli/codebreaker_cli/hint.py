"""`codebreaker hint`."""

import json
from typing import Annotated

import typer

import codebreaker_engine as engine
from codebreaker_cli import options


def hint(
    turns: Annotated[
        list[str] | None,
        typer.Argument(help="The turns so far, each as guess=exact,misplaced: 1122=1,0."),
    ] = None,
    strategy: Annotated[str, typer.Option(help=f"One of {', '.join(engine.STRATEGIES)}.")] = "best",
    as_json: Annotated[
        bool, typer.Option("--json", help="Print what /v1/hint returns, or /v1/explain.")
    ] = False,
    explain: Annotated[
        bool, typer.Option("--explain", help="Show what the clues tell you, step by step.")
    ] = False,
    language: options.Language = "en",
    symbols: options.Symbols = None,
    pegs: options.Pegs = 4,
    colours: Annotated[int | None, options.COLOURS] = None,
    repeats: options.Repeats = True,
    guess_repeats: options.GuessRepeats = True,
    max_guesses: options.MaxGuesses = 10,
    hard: options.Hard = False,
    scoring: options.Scoring = "standard",
    among: options.Among = None,
    guess_among: options.GuessAmong = False,
) -> None:
    """Get help at a physical board.

    With turns or --json, it prints one hint. Otherwise it asks for each clue as you play.
    """
    from codebreaker_cli.among import count_colours, with_list_from
    from codebreaker_cli.coaching import coach, steps
    from codebreaker_cli.coaching.typed_turns import Notation
    from codebreaker_engine.rules.setup import require_small
    from codebreaker_engine.solver.hints.strategies import check_strategy
    from codebreaker_engine.voices import speaking
    from codebreaker_wire.replies import hint_to_json

    colours = count_colours(colours, symbols)
    rules = repeats, guess_repeats, max_guesses, hard, options.read_scoring(scoring)
    setup = with_list_from(engine.Setup(pegs, colours, *rules), among, guess_among, symbols)
    notation = Notation(setup, symbols, language)
    check_strategy(strategy)
    if explain:
        require_small(setup, "An explanation")
    if not turns and not as_json:
        coach.Coach(notation, strategy, explain).run()
        return
    with speaking(notation.voice), coach.naming_the_flag():
        position = coach.read_position(notation, turns or ())
        if explain:
            steps.print_explanation(position, notation, as_json)
            return
        advice = engine.hint(position, strategy)
    print(json.dumps(hint_to_json(advice)) if as_json else coach.describe(advice, notation))
