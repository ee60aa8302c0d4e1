"""What a model is told: our prompt or the organiser's, and what was wrong with its last attempt."""

import jinja2

from codebreaker_arena.bots.faults import Fault
from codebreaker_arena.errors import ArenaError
from codebreaker_arena.text import printable
from codebreaker_engine import Position
from codebreaker_wire.prompts import (
    answer_form_in_words,
    row_in_words,
    rules_in_words,
    turns_in_words,
)
from codebreaker_wire.symbols import Symbols

OUR_TEMPLATE = """\
{{ rules }}

{{ history }}

Crack the code in as few guesses as you can: you win by guessing the code itself. \
You have {{ guesses_left }} of {{ setup.max_guesses }} guesses left. \
Make your next guess. {{ answer_form }}"""


class Prompt:
    def __init__(self, template: str = OUR_TEMPLATE, symbols: Symbols | None = None) -> None:
        self._symbols = symbols
        try:
            self._template = jinja2.Template(template, undefined=jinja2.StrictUndefined)
        except jinja2.TemplateSyntaxError as error:
            raise ArenaError(f"Line {error.lineno} of the prompt: {error.message}") from None

    def at(self, position: Position, fault: Fault | None = None) -> str:
        """Write the prompt. `fault` tells the model why its last reply to it was not accepted."""
        setup, symbols = position.setup, self._symbols
        try:
            text: str = self._template.render(
                rules=rules_in_words(setup, symbols),
                history=turns_in_words(position, symbols),
                answer_form=answer_form_in_words(setup),
                setup=setup,
                colours=row_in_words(tuple(range(1, setup.colours + 1)), symbols).split(),
                turns=[
                    {"guess": row_in_words(guess, symbols), "exact": exact, "misplaced": misplaced}
                    for guess, exact, misplaced in position.turns
                ],
                guesses_left=setup.max_guesses - len(position.turns),
            )
        except Exception as error:  # a template is a program, and can fail in any way
            raise ArenaError(printable(f"The prompt cannot be filled in: {error}.")) from None
        if not fault:
            return text
        return f"{text}\n\nYour last reply to this was not accepted. {fault.cause} Try again."
