"""The schema tells the truth about the routes, and the tools that read it can use it."""

import shutil
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from codebreaker_api.routes.grade import StrategyFile, TreeNode
from codebreaker_wire import replies, requests
from codebreaker_wire.strategy_file import FILE_FIELDS, NODE_FIELDS
from tests.api.helpers import server_in_thread
from tests.support import NODE_BIN, run, write_schema_types

HERE = Path(__file__).parent


@pytest.mark.parametrize(
    ("model", "fields"),
    [
        (requests.TurnRequest, replies.ReviewedTurn.__annotations__),
        (StrategyFile, FILE_FIELDS),
        (TreeNode, NODE_FIELDS),
    ],
)
def test_the_schemas_have_the_fields_that_are_read(model, fields):
    assert set(model.model_fields) == set(fields)


def test_every_example_works_and_each_reply_shown_is_the_real_one(api):
    for path, methods in api.get("/openapi.json").json()["paths"].items():
        if not path.startswith("/v1/"):
            continue
        [(method, operation)] = methods.items()
        bodies = [None]
        if method == "post":
            examples = operation["requestBody"]["content"]["application/json"]["examples"]
            bodies = [example["value"] for example in examples.values()]
        first, *_ = [api.request(method, path, json=body).raise_for_status() for body in bodies]
        if first.content:
            assert (
                operation["responses"]["200"]["content"]["application/json"]["example"]
                == first.json()
            )


def test_schemathesis_finds_nothing(api, server_url, tmp_path):
    assert api.post("/v1/hint?strategy=best", json={}).is_success  # the solver is ready
    run(
        *(sys.executable, "-m", "schemathesis.cli", "--config-file", HERE / "schemathesis.toml"),
        *("run", f"{server_url}/openapi.json", "--seed", "1"),
        *("--max-examples", "10", "--phases", "examples,coverage,fuzzing"),
        *("--generation-database", "none", "--suppress-health-check", "too_slow"),
        cwd=tmp_path,
    )


def test_typescript_types_are_usable(server_url, tmp_path):
    write_schema_types(server_url, tmp_path)
    shutil.copy(HERE / "usage.ts", tmp_path)
    run(NODE_BIN / "tsc", "--strict", "--noEmit", "--lib", "es2022", "usage.ts", cwd=tmp_path)


def test_the_docs_page_works_behind_a_proxy_and_calls_no_other_site(browser):
    strays = []
    with server_in_thread(root_path="/games") as client, browser.new_page() as page:
        prefix = str(client.base_url.join("/games"))

        def strip_prefix(route):
            if route.request.url.startswith(f"{prefix}/"):
                route.continue_(url=route.request.url.replace("/games/", "/", 1))
            else:
                strays.append(route.request.url)
                route.abort()

        page.route("**/*", strip_prefix)
        page.goto(f"{prefix}/docs")
        page.get_by_text("Play a game", exact=True).click()
        page.get_by_role("button", name="Execute").click()
        expect(page.locator(".live-responses-table")).to_contain_text(
            '"remaining": 36', timeout=30_000
        )
    assert strays == []
