import os
import subprocess

import httpx
import pytest

from codebreaker_api.settings import (
    Settings,
    SettingsError,
    load_settings,
    variable_for,
    warnings_about_variables,
)
from tests.api.helpers import connect, read_to_the_end
from tests.support import CODEBREAKER, running_server


@pytest.fixture(autouse=True)
def clean_environment(monkeypatch):
    for name in [*map(variable_for, Settings.model_fields), "PORT"]:
        monkeypatch.delenv(name, raising=False)


def test_an_option_beats_the_variable_which_beats_a_plain_port(monkeypatch):
    monkeypatch.setenv("PORT", "1")
    monkeypatch.setenv("CODEBREAKER_PORT", "")
    assert load_settings(port=None).port == 1
    monkeypatch.setenv("CODEBREAKER_PORT", "2")
    assert load_settings().port == 2
    assert load_settings(port=3).port == 3


def test_the_variables_of_a_kubernetes_service_cost_one_warning(monkeypatch):
    for name, value in {
        "PORT": "tcp://10.0.0.5:8000",
        "PORT_8000_TCP": "tcp://10.0.0.5:8000",
        "PORT_8000_TCP_ADDR": "10.0.0.5",
        "SERVICE_HOST": "10.0.0.5",
        "SERVICE_PORT_HTTP": "80",
        "PROXY_PORT": "tcp://10.0.0.6:80",
    }.items():
        monkeypatch.setenv(variable_for(name), value)
    assert load_settings().port == 8000
    [warning] = warnings_about_variables()
    assert warning.startswith("CODEBREAKER_PORT is ")
    monkeypatch.setenv("PORT", "3")
    assert load_settings().port == 3


def test_a_secret_has_one_source_and_an_empty_file_is_none(tmp_path):
    file = tmp_path / "secret"
    file.write_text("\n")
    assert not load_settings(ga4_api_secret_file=file).forwards_analytics
    with pytest.raises(SettingsError, match="Set both"):
        load_settings(ga4_api_secret_file=file, ga4_measurement_id="G-1")
    with pytest.raises(SettingsError, match="not both"):
        load_settings(ga4_api_secret_file=file, ga4_measurement_id="G-1", ga4_api_secret="x")


def test_no_other_plain_variable_is_read(monkeypatch):
    defaults = load_settings()
    for name in Settings.model_fields.keys() - {"port"}:
        monkeypatch.setenv(name.upper(), "nonsense")
    assert load_settings() == defaults


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("root_path", "/games/", "/games"),
        ("root_path", "/", ""),
        ("allowed_origins", "http://a.org:80/, https://b.org:8443", ("http://a.org", "https://b.org:8443")),
        ("trusted_proxies", "10.0.0.0/8 ::1", ("10.0.0.0/8", "::1")),
        ("analytics", "off", False),
        ("log_level", "DEBUG", "debug"),
    ],
)  # fmt: skip
def test_values_as_people_type_them(monkeypatch, name, text, value):
    monkeypatch.setenv(variable_for(name), text)
    assert getattr(load_settings(), name) == value


@pytest.mark.parametrize(
    ("variable", "text"),
    [
        ("PORT", "http"),
        ("CODEBREAKER_PORT", "65536"),
        ("CODEBREAKER_ROOT_PATH", "games"),
        ("CODEBREAKER_ROOT_PATH", '/"><script>'),
        ("CODEBREAKER_ALLOWED_ORIGINS", "example.org"),
        ("CODEBREAKER_ALLOWED_ORIGINS", "https://example.org/game"),
        ("CODEBREAKER_EMBEDDING_ORIGINS", "https://example.org;script-src"),
        ("CODEBREAKER_GA4_API_SECRET_FILE", "no-such-file"),
        ("CODEBREAKER_TRUSTED_PROXIES", "nginx"),
        ("CODEBREAKER_DEFAULT_SCORER", "browser"),
        ("CODEBREAKER_ANALYTICS", "maybe"),
        ("CODEBREAKER_GA4_ENDPOINT", "nowhere"),
        ("CODEBREAKER_SOLVER_SLOTS", "0"),
        ("CODEBREAKER_LOG_LEVEL", "trace"),
    ],
)
def test_a_bad_value_names_its_variable(monkeypatch, variable, text):
    monkeypatch.setenv(variable, text)
    with pytest.raises(SettingsError, match=f"^{variable} cannot be "):
        load_settings()


@pytest.mark.parametrize(
    "variable", ["CODEBREAKER_GA4_API_SECRET", "CODEBREAKER_GA4_MEASUREMENT_ID"]
)
def test_a_bad_value_stops_the_start_with_one_line_and_no_secret(variable):
    result = subprocess.run(
        [*CODEBREAKER, "serve"],
        env={**os.environ, variable: "hush-hush"},
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert result.returncode == 2
    [line] = result.stderr.splitlines()
    assert variable in line
    assert "hush-hush" not in line


def test_even_the_debug_log_holds_nothing_that_a_client_wrote(tmp_path):
    env = {"CODEBREAKER_LOG_LEVEL": "debug", "CODEBREAKER_PROT": "1"}
    seed = "3141592653"
    with (
        (tmp_path / "log").open("w") as log,
        running_server(env=env, stdout=log, stderr=log) as (url, process),
        httpx.Client(base_url=url, trust_env=False) as client,
    ):
        client.post("/v1/play", json={"seed": seed}, headers={"X-Forwarded-For": "192.0.2.7"})
        client.post(f"/v1/hint?strategy={seed}", json={"guesses": [seed]})
        client.get(f"/{seed}%0AFORGED")
        for request in (f"{seed}\r\n\r\n", "GET / HTTP/1.0\r\nX-Forwarded-For: \x9b2J\r\n\r\n"):
            with connect(url) as connection:
                connection.sendall(request.encode("latin-1"))
                read_to_the_end(connection)
        process.terminate()
        process.wait(60)
    text = (tmp_path / "log").read_text()
    assert "'192.0.2.7' POST /v1/play 200" in text
    assert "'CODEBREAKER_PROT' is not a setting" in text
    assert seed not in text
    assert "FORGED" not in text
    assert "'\\x9b2J'" in text
