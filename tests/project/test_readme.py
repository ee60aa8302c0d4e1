"""The examples of calling the API, in the README and the docs, do what they show."""

import json
import os
import re
import subprocess

import pytest

from tests.support import ROOT

CONSOLE_BLOCK = re.compile(r"^```console\n(.*?)^```", re.MULTILINE | re.DOTALL)
# A command may go on after a backslash, and its output runs to the next prompt.
CURL = re.compile(r"^\$ (curl (?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)


@pytest.mark.parametrize("page", ["README.md", "docs/api.md"])
def test_curl_examples(server_url, page):
    blocks = CONSOLE_BLOCK.findall((ROOT / page).read_text())
    examples = [example for block in blocks for example in CURL.findall(block)]
    assert len(examples) >= 3
    for command, shown in examples:
        assert "localhost:8000" in command
        output = subprocess.check_output(
            command.replace("localhost:8000", server_url),
            shell=True,
            env={**os.environ, "no_proxy": "*"},
        )
        assert json.loads(output) == json.loads(shown), command


def test_the_first_front_end_wins_a_game(server_url):
    [program] = re.findall("```js\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.DOTALL)
    output = subprocess.check_output(
        ["node", "--input-type=module"],
        input=program.replace("http://localhost:8000", server_url),
        text=True,
    )
    assert output.splitlines()[-1].startswith("won ")
