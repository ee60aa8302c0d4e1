"""One model and its provider: what is sent, and whose trouble is whose."""

import asyncio
import contextlib
import gzip
import io
import json
import os
import runpy
import socket
import sys
from pathlib import Path

import anyio
import httpx2
import pytest

from codebreaker_arena.bots.base import Conditions
from codebreaker_arena.bots.faults import Reason
from codebreaker_arena.bots.kinds import read_entrant
from codebreaker_arena.bots.models.bot import RETRIES
from codebreaker_arena.bots.protocol import question
from codebreaker_arena.config.files import read_event_file
from codebreaker_arena.errors import ArenaError, ProviderError
from codebreaker_arena.limits import Limits
from codebreaker_arena.sandbox.countdown import Countdown
from codebreaker_engine import Position, Setup
from codebreaker_wire.prompts import rules_in_words
from tests.arena.models.provider import Reply, fails, says
from tests.arena.support import SMALL
from tests.support import ROOT

OPENING = Position(SMALL)


@pytest.fixture
def model(provider, tmp_path):
    with contextlib.ExitStack() as stack:

        def make(setup=SMALL, **fields):
            entrant = read_entrant(
                "Small", tmp_path, **{"model": "tiny", "url": provider.url} | fields
            )
            bot = entrant.maker(setup)(Conditions(Limits(), os.environ, lambda _: None))
            return stack.enter_context(contextlib.closing(bot))

        yield make


@pytest.fixture
def waits(monkeypatch):
    """The client's pauses pass at once, but any clock that runs meanwhile is charged for them."""
    waits, spent = [], Countdown.spent

    async def sleep(seconds):
        waits.append(seconds)
        await asyncio.sleep(0)

    def begin(self, allowed, stop, begin=Countdown.__init__):
        begin(self, allowed, stop)
        self.earlier_waits = len(waits)

    monkeypatch.setattr(anyio, "sleep", sleep)
    monkeypatch.setattr(Countdown, "__init__", begin)
    monkeypatch.setattr(
        Countdown, "spent", lambda self: spent(self) + sum(waits[self.earlier_waits :])
    )
    return waits


def test_the_request_has_the_rounds_own_rules_the_options_and_the_key(provider, model, monkeypatch):
    monkeypatch.setenv("MY_KEY", "sk-0123456789\n")
    setup = Setup(3, 3, hard=True, scoring="generous")
    options = {"temperature": 0, "chat_template_kwargs": {"enable_thinking": False}}
    bot = model(setup, options=options, key_variable="MY_KEY", url=f"{provider.url}/")
    assert bot.ask(Position(setup).after((1, 1, 1), 0, 0), 60).guess == (2, 2, 2)
    [(path, headers, body)], [prompt] = provider.requests, provider.prompts
    assert (path, headers["Authorization"]) == ("/v1/chat/completions", "Bearer sk-0123456789")
    assert body == {"model": "tiny", "messages": [{"role": "user", "content": prompt}], **options}
    assert prompt.startswith(rules_in_words(setup))
    assert "You have 9 of 10 guesses left." in prompt


@pytest.mark.parametrize(
    ("url", "is_openais"),
    [
        ("https://api.openai.com/v1", True),
        ("https://EU.api.openai.com/v1/", True),
        ("http://api.openai.com/v1", False),
        ("https://api.openai.com.example.invalid/v1", False),
        ("https://example.invalid/api.openai.com", False),
        ("http://127.0.0.1:8080/v1", False),
    ],
)
def test_openais_variables_go_to_openai_alone(model, monkeypatch, url, is_openais):
    sent = []

    async def answer_unconnected(_, request):
        sent.append(request.headers)
        return httpx2.Response(200, json=says("Guess: 1 2 3").body)

    monkeypatch.setattr(httpx2.AsyncHTTPTransport, "handle_async_request", answer_unconnected)
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", f"secret-{name}")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Mine: secret\nAccept: secret")
    assert model(url=url).ask(OPENING, 60).guess == (1, 2, 3)
    [headers] = sent
    assert headers.get("Authorization") == ("Bearer secret-API_KEY" if is_openais else None)
    assert ("secret" in " ".join(headers.values())) == is_openais


def test_running_out_of_tokens_at_openai_is_the_models_fault(provider, model):
    said = "Could not finish the message because max_tokens or model output limit was reached."
    provider.replies = [fails(400, said)]
    assert model().ask(OPENING, 60).reason is Reason.CUT_OFF


def test_the_organiser_is_told_how_to_raise_ollamas_context(tmp_path):
    entrant = read_entrant("Small", tmp_path, model="tiny", url="http://localhost:11434/v1")
    assert "OLLAMA_CONTEXT_LENGTH" in entrant.advice


def test_the_organisers_prompt_is_used_and_a_retry_is_told_its_fault(provider, model, tmp_path):
    template = (
        "\ufeff{{ colours | join }} {% for t in turns %}{{ t.guess }}={{ t.exact }}{% endfor %}"
    )
    (tmp_path / "own.j2").write_text(template)
    bot, position = model(prompt="own.j2", symbols="RGB"), OPENING.after((1, 1, 2), 1, 0)
    provider.replies = [says("Guess: R G X"), says("Guess: R B B")]
    fault = bot.ask(position, 60)
    assert bot.ask_after([fault], position, 60).guess == (1, 3, 3)
    assert provider.prompts[0] == "RGB R R G=1"
    assert "There is no 'X'" in provider.prompts[1]


@pytest.mark.parametrize(
    "trouble",
    [
        fails(503, "Loading model"),
        fails(429)._replace(status=200),
        Reply({"error": "overloaded"}),
        Reply({"choices": [{"message": {"content": "Gue"}, "error": {"code": 502}}]}),
        says("Guess: 2 2 2", finish="error"),
        says("Guess: 2 2 2", finish="abort"),
        Reply({"choices": []}),
        says("", finish=None),
        fails(402, headers={"Retry-After": "1"}),
        Reply(b"\n   \n"),
        None,
    ],
)
def test_a_providers_trouble_is_waited_out(provider, model, waits, trouble):
    provider.replies = [trouble]
    assert model().ask(OPENING, 60).guess == (1, 1, 1)
    assert len(waits) == 1


def test_the_wait_on_a_rate_limit_is_off_the_clock(provider, model, waits):
    provider.replies = [fails(429, headers={"Retry-After": "30"})] * 2
    answer = model().ask(OPENING, 25)
    assert (answer.guess, [round(wait) for wait in waits]) == ((1, 1, 1), [30, 30])
    assert answer.seconds < 25


@pytest.mark.parametrize(
    ("reply", "requests", "words"),
    [
        (fails(401), 1, "It needs a key, and key_variable is not set."),
        (Reply({"error": {"code": "insufficient_quota"}}, 429), 1, "insufficient_quota"),
        (Reply(b"", 307, {"Location": "/v2/chat/completions"}), 1, "No redirect is followed"),
        (Reply(gzip.compress(b" " * 2**25), headers={"Content-Encoding": "gzip"}), 1, "over 16 MB"),
        (fails(404, "model 'tiny' not found"), 1, "model 'tiny' not found.* Check `model`"),
        (fails(400, "exceeds the context size\x1b[2J"), 1, "answered 400: .*exceeds the context"),
        (fails(402)._replace(status=200), 1, 'no completion: .*"code": 402'),
        (fails(429, headers={"Retry-After": "3600"}), 1, "lower `parallel`"),
        (fails(502, "Down")._replace(status=200), 1 + RETRIES, "no completion: .*Down"),
        (Reply(b"<html>"), 1 + RETRIES, "no completion: <html>"),
        (None, 1 + RETRIES, "The connection failed"),
    ],
)
def test_trouble_that_lasts_is_no_fault_but_an_error(
    provider, model, waits, reply, requests, words
):
    provider.play = lambda _: reply
    with pytest.raises(ProviderError, match=f"Small cannot be asked at http.*{words}"):
        model().ask(OPENING, 60)
    assert len(provider.requests) == requests


def test_an_address_that_never_answered_is_soon_given_up(model, waits):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        bot = model(url=f"http://127.0.0.1:{unused.getsockname()[1]}/v1")
        with pytest.raises(ProviderError, match="Is the server running"):
            bot.ask(OPENING, 0.001)
    assert sum(waits) < 4


def test_a_model_that_thinks_too_long_is_late(provider, model):
    provider.play = lambda _: provider.gate.wait(100) and None
    fault = model().ask(OPENING, 0.05)
    assert (fault.reason, fault.seconds) == (Reason.LATE, 0.05)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"url": "localhost:11434"}, "Write it like http://localhost:11434/v1"),
        ({"url": "http://me:secret@127.0.0.1/v1"}, "put its key in a variable"),
        ({"url": None}, "url"),
        ({"model": None}, "model"),
        ({"run": "cat"}, "nothing to run"),
        ({"key_variable": "sk-secret"}, "and not the key"),
        ({"key_variable": "NO_SUCH_VARIABLE"}, "NO_SUCH_VARIABLE, which is not set"),
        ({"options": {"stream": True}}, "cannot set stream"),
        ({"parallel": 0}, "parallel"),
        ({"prompt": "gone.j2"}, "Cannot read the prompt file"),
        ({"prompt": "syntax.j2"}, "Line 2 of the prompt"),
        ({"prompt": "name.j2"}, "'rulez' is undefined"),
        ({"submitted": True}, "A bot.toml may run"),
    ],
)
def test_a_mistake_is_named_before_anything_is_asked(model, tmp_path, fields, words):
    (tmp_path / "syntax.j2").write_text("Hello\n{% if %}")
    (tmp_path / "name.j2").write_text("{{ rulez }}")
    with pytest.raises(ArenaError, match=words) as refusal:
        model(**fields)
    assert "secret" not in refusal.value.detail


def test_without_the_extra_the_message_says_what_to_install(model, monkeypatch):
    monkeypatch.setitem(sys.modules, "openai", None)
    monkeypatch.delitem(sys.modules, "codebreaker_arena.bots.models.bot")
    with pytest.raises(ArenaError, match=r"pip install .*\[models\]"):
        model()


def test_the_example_reads_replies_as_the_arena_does(provider, monkeypatch, capsys):
    provider.replies = [
        fails(429),
        says([{"type": "text", "text": r"\boxed{1 2 3}"}], reasoning="Hm."),
        says("Guess: 1 2 3? No, that", finish="length"),
        fails(401, "Wrong key."),
    ]
    example = str(Path(ROOT, "examples", "model_bot.py"))
    monkeypatch.setattr(sys, "argv", [example, provider.url, "tiny"])
    monkeypatch.setattr(sys, "stdin", io.StringIO(f"{question(OPENING).decode()}\n" * 3))
    with pytest.raises(SystemExit, match=r"answered 401: .*Wrong key"):
        runpy.run_path(example, run_name="__main__")
    read, cut_off = map(json.loads, capsys.readouterr().out.splitlines())
    assert read == {"guess": [1, 2, 3], "reasoning": "Hm.\n\\boxed{1 2 3}"}
    assert "guess" not in cut_off
    assert "cut off" in cut_off["error"]


def test_the_manual_has_a_sound_event(tmp_path):
    manual = (ROOT / "docs/arena-models.md").read_text()
    (tmp_path / "event.toml").write_text(manual.split("```toml")[1].split("```")[0])
    assert [one.is_model for one in read_event_file(tmp_path / "event.toml").entrants] == [
        True,
        False,
    ]
