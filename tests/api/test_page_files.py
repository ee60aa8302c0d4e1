import re

import pytest

from codebreaker_api import page
from codebreaker_api.settings import SettingsError, load_settings, variable_for
from tests.api.helpers import connect, read_to_the_end, server_in_thread
from tests.support import ROOT


def test_every_file_of_the_page_is_served_as_it_is(api):
    files = [file for file in (ROOT / "client").rglob("*") if file.is_file()]
    assert len(files) > 10
    for file in files:
        path = file.relative_to(ROOT / "client").as_posix()
        if path != "config.json":
            assert api.get(f"/{path}").content == file.read_bytes(), path


def test_a_hosts_own_name_series_language_and_style(tmp_path):
    style = tmp_path / "style"
    style.write_text("h1 { color: red }")
    title = '<Zoë\'s> "Codes"'
    with server_in_thread(title=title, series="7b", language="DE_at", custom_css=style) as client:
        config = client.get("/config.json").json()
        assert (config["title"], config["series"], config["language"]) == (title, "7b", "de")
        assert "<title>&lt;Zoë&#x27;s&gt; &quot;Codes&quot;</title>" in client.get("/").text
        assert client.get("/manifest.webmanifest").json()["name"] == title
        style.write_text("h1 { color: blue }")
        reply = client.get("/custom.css")
        assert (reply.text, reply.headers["cache-control"]) == (style.read_text(), "no-cache")
        assert reply.headers["content-type"].startswith("text/css")
        style.unlink()
        assert client.get("/custom.css").status_code == 404


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("language", "xx", "one of de"),
        ("custom_css", "no.css", "be read"),
        ("series", "s" * 101, "100"),
    ],
)
def test_a_bad_setting_of_the_page_stops_the_start(monkeypatch, name, value, cause):
    monkeypatch.setenv(variable_for(name), value)
    with pytest.raises(SettingsError, match=f"{variable_for(name)} .*{cause}"):
        load_settings()


def test_the_docs_assets_are_compressed_too(api):
    reply = api.get("/docs/assets/swagger-ui-bundle.js")
    assert reply.num_bytes_downloaded < len(reply.content) / 3


@pytest.fixture
def site(monkeypatch, tmp_path):
    folder = tmp_path / "client"
    folder.mkdir()
    for name in (
        "index.html",
        "sw.js",
        "app.webmanifest",
        "page.css",
        ".hidden.js",
        "../outside.js",
    ):
        (folder / name).write_text("the first release " * 500)
    monkeypatch.setattr(page, "page_folder", lambda: folder)
    with server_in_thread(root_path="/games") as client:
        yield client, folder


def test_media_types_and_policy(site):
    client, _ = site
    for path, media_type in {
        "/": "text/html; charset=utf-8",
        "/sw.js": "text/javascript; charset=utf-8",
        "/page.css": "text/css; charset=utf-8",
        "/app.webmanifest": "application/manifest+json",
    }.items():
        headers = client.get(path).headers
        assert (headers["content-type"], headers["cache-control"]) == (media_type, "no-cache")
        assert client.head(path).headers["etag"] == headers["etag"]
        policy = headers["content-security-policy"]
        assert "default-src 'none'" in policy
        assert set(re.findall(r" ([^ ;]+)(?=;|$)", policy)) == {"'self'", "'none'", "data:"}
        assert "unsafe" not in policy


def test_a_reload_gets_a_new_release_and_nothing_else(site):
    client, folder = site
    cached = {"If-None-Match": client.get("/").headers["etag"]}
    assert client.get("/", headers=cached).status_code == 304
    (folder / "index.html").write_text("the second release")
    assert client.get("/", headers=cached).text == "the second release"


@pytest.mark.parametrize(
    ("accepted", "encoding"),
    [("gzip, br", "gzip"), ("gzip;q=0.5", "gzip"), ("br", None), ("identity", None)],
)
def test_compression(site, accepted, encoding):
    client, folder = site
    reply = client.get("/", headers={"Accept-Encoding": accepted})
    assert reply.headers.get("content-encoding") == encoding
    assert reply.text == (folder / "index.html").read_text()
    assert "Accept-Encoding" in reply.headers["vary"]


def test_no_path_leaves_the_folder(site):
    client, folder = site
    outside = folder.parent / "outside.js"
    for path in (
        "/../outside.js",
        "/%2e%2e/outside.js",
        "/..%5coutside.js",
        f"/{outside}",
        "/.hidden.js",
        "/sw.js%00.js",
        "/sw.js/sw.js",
        f"/{'a' * 5000}.js",
    ):
        with connect(client.base_url) as connection:
            connection.sendall(f"GET {path} HTTP/1.0\r\n\r\n".encode())
            assert read_to_the_end(connection).startswith(b"HTTP/1.1 404 "), path
