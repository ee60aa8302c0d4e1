"""A language model, at any address that speaks OpenAI's chat completions."""

import os
import re
from collections.abc import Hashable, Mapping
from typing import Annotated, Any

from pydantic import AfterValidator, Field, JsonValue

from codebreaker_arena.bots.entrant import Maker
from codebreaker_arena.bots.kinds.url import Served, checked_url
from codebreaker_arena.errors import EntryError
from codebreaker_arena.forms import Text, expand_home
from codebreaker_arena.limits import SandboxTerms
from codebreaker_engine import Position, Setup
from codebreaker_wire.symbols import Symbols

_NOT_OPTIONS = {
    "model": "give it beside url",
    "messages": "give a `prompt` file",
    "stream": "the arena reads whole replies",
    "api_key": "put the key in the variable that key_variable names",
}
_OLLAMAS_CONTEXT = (
    "Ollama's context is often only 4k tokens, and `options` cannot raise it. A reply that is cut "
    "off counts against the model, so start the server with OLLAMA_CONTEXT_LENGTH=32768 or more."
)
_NEEDS_THE_EXTRA = (
    'A model needs the extra `models`. In the project\'s folder, run: pip install ".[models]"'
)


def _check_options(options: dict[str, JsonValue]) -> dict[str, JsonValue]:
    for name, advice in _NOT_OPTIONS.items():
        if options.get(name):
            raise ValueError(f"options cannot set {name}: {advice}")
    return options


def _check_variable(name: str) -> str:
    """The error does not quote the name, since the organiser may have pasted the key itself."""
    if not re.fullmatch(r"[A-Za-z_]\w*", name := name.removeprefix("$")):
        raise ValueError("key_variable is the name of a variable, such as MY_KEY, and not the key")
    return name


class Model(Served):
    model: Text
    url: Text
    key_variable: Annotated[Text, AfterValidator(_check_variable)] | None = None
    options: Annotated[dict[str, JsonValue], AfterValidator(_check_options)] = Field({})
    prompt: Text | None = None

    label = "model"
    can_be_told_codes = False
    is_model = True

    @classmethod
    def claims(cls, fields: Mapping[str, Any]) -> bool:
        return "model" in fields or "url" in fields

    def lasting_state(self, sandbox: SandboxTerms | None) -> Hashable:
        return self.url, self.model

    def _watched_bytes(self) -> bytes | None:
        return self._template().encode() if self.prompt else None

    @property
    def advice(self) -> str | None:
        return _OLLAMAS_CONTEXT if ":11434" in self.url else None

    def _maker(self, setup: Setup, symbols: Symbols | None, sandbox: SandboxTerms | None) -> Maker:
        if self.spec or self.build:
            raise EntryError("A model has a model and a url, and nothing to run or build.")
        if checked_url(self.url, "http://localhost:11434/v1").userinfo:
            raise EntryError("A model's url is stored, so put its key in a variable instead.")
        try:
            from codebreaker_arena.bots.models.bot import ModelBot
            from codebreaker_arena.bots.models.provider import Provider, is_openais
        except ImportError:
            raise EntryError(_NEEDS_THE_EXTRA) from None
        from codebreaker_arena.bots.models.prompt import OUR_TEMPLATE, Prompt

        prompt = Prompt(self._template() if self.prompt else OUR_TEMPLATE, symbols)
        prompt.at(Position(setup))
        variable = self.key_variable or ("OPENAI_API_KEY" if is_openais(self.url) else None)
        key = os.environ.get(variable or "", "").strip()
        if not key and self.key_variable:
            raise EntryError(f"Its key_variable is {variable}, which is not set.")
        if not (key.isascii() and key.isprintable()):
            raise EntryError(f"The key in {variable} has a character that no key has.")
        url = self.url.rstrip("/").removesuffix("/chat/completions")
        provider = Provider(self.name, url, self.model, self.options, key, variable)
        return lambda conditions: ModelBot(provider, prompt, symbols, conditions)

    def _template(self) -> str:
        path = self.folder / expand_home(self.prompt or "")
        try:
            return path.read_text("utf-8-sig")
        except OSError as error:
            raise EntryError(f"Cannot read the prompt file {path}: {error.strerror}.") from None
        except ValueError:
            raise EntryError(f"The prompt file {path} must be saved as UTF-8.") from None
