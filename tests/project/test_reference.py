"""The manual names each route, flag, event option and setting, on a page where its user looks."""

import re

import httpx
import pytest
import typer

from codebreaker_api.settings import Settings, load_settings, variable_for
from codebreaker_arena.bots.entrant import Entrant
from codebreaker_arena.bots.kinds.model import Model
from codebreaker_arena.config.descriptions import BOT_FIELDS
from codebreaker_arena.config.files import OPTIONS
from codebreaker_arena.config.options import SETUP_OPTIONS
from codebreaker_arena.config.terms import EntryDefaults
from codebreaker_cli.app import app
from tests.support import ROOT

PAGES_OF_COMMANDS = {
    "codebreaker": ["hosting"],
    "codebreaker serve": ["hosting"],
    "codebreaker hint": ["strategies", "rules"],
    "codebreaker solve": ["strategies", "rules"],
    "codebreaker grade": ["strategies"],
    "codebreaker puzzle": ["puzzles", "rules"],
    "codebreaker arena": ["arena-organisers"],
    "codebreaker arena run": ["arena-organisers"],
    "codebreaker arena update": ["arena-league"],
    "codebreaker arena serve": ["arena-desk"],
    "codebreaker arena check": ["arena-entrants", "arena-organisers"],
}
FIELDS_OF_PAGES = {
    "rules": SETUP_OPTIONS,
    "arena-organisers": [*OPTIONS, *SETUP_OPTIONS],
    "arena-league": EntryDefaults.model_fields,
    "arena-entrants": BOT_FIELDS,
    "arena-models": Model.model_fields.keys() - Entrant.model_fields.keys(),
}


def text_of(*pages):
    return "\n".join((ROOT / "docs" / f"{page}.md").read_text() for page in pages)


def commands_under(name, command):
    yield name, command
    for word, inner in getattr(command, "commands", {}).items():
        yield from commands_under(f"{name} {word}", inner)


COMMANDS = dict(commands_under("codebreaker", typer.main.get_command(app)))


def test_every_route_and_query_parameter(server_url):
    text = text_of("api")
    paths = httpx.get(f"{server_url}/openapi.json", trust_env=False).json()["paths"]
    routes = {
        f"{method.upper()} {path}": {each["name"] for each in operation.get("parameters", ())}
        for path, methods in paths.items()
        for method, operation in methods.items()
    }
    documented = {
        route: set(re.findall(r"(\w+)=", query))
        for route, query in re.findall(r"`([A-Z]+ /[^`?]*)([^`]*)`", text)
    }
    assert "Every route takes `?language=`" in text
    assert {route: {*query, "language"} for route, query in documented.items()} == routes


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_and_flag(name):
    text = text_of(*PAGES_OF_COMMANDS[name])
    assert name in text
    documented = set(re.findall(r"--[a-z][\w-]*", text))
    # One spelling of a flag is enough, such as --no-review without --review.
    flags = [
        {*flag.opts, *flag.secondary_opts}
        for flag in COMMANDS[name].params
        if flag.param_type_name == "option"
    ]
    assert [spellings for spellings in flags if not spellings & documented] == []


@pytest.mark.parametrize("page", FIELDS_OF_PAGES)
def test_every_field_of_an_event_file_and_a_bot_toml(page):
    documented = set(re.findall(r"`\[*(\w+)\]*`", text_of(page)))
    assert set(FIELDS_OF_PAGES[page]) - documented == set()


def test_every_setting_with_its_default(monkeypatch):
    for variable in [*map(variable_for, Settings.model_fields), "PORT"]:
        monkeypatch.delenv(variable, raising=False)
    rows = re.findall(r"^\| `(CODEBREAKER_\w+)` \| `?(.*?)`? \|", text_of("hosting"), re.MULTILINE)
    documented = dict(rows)
    assert list(documented) == [variable_for(name) for name in Settings.model_fields]
    defaults = {name: documented[variable_for(name)] for name in Settings.model_fields}
    given = {name: value for name, value in defaults.items() if value != "none"}
    assert load_settings(**given) == load_settings()
    assert not any(getattr(load_settings(), name) for name in defaults.keys() - given.keys())
