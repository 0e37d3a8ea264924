import re
import threading
from urllib.request import urlopen

import pytest

from bgcore.cli.commands.serve import Server
from bgcore.cli.commands.site import built_site
from bgcore.cli.main import main

RELEASED = (
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; object-src 'none'; "
    "base-uri 'none'; form-action 'none'; img-src 'self' data:"
)
ONE, OTHER = "ws://127.0.0.1:7001", "ws://127.0.0.1:7002/nostr"


def policy(page):
    return re.search(r'Content-Security-Policy" content="([^"]*)"', page)[1]


def written(folder, *options):
    assert main(["site", str(folder), *options]) == 0
    return [(folder / name).read_text("utf-8") for name in ("index.html", "sw.js")]


@pytest.mark.parametrize("options", [[], ["--relay", ""]])
def test_without_a_relay_the_site_is_as_built_and_the_policy_as_released(tmp_path, options):
    page, worker = written(tmp_path, *options)
    assert policy(page) == RELEASED
    assert page == (built_site() / "index.html").read_text("utf-8")
    assert worker == (built_site() / "sw.js").read_text("utf-8")


def test_the_policy_allows_the_relays_and_each_choice_is_a_new_release(tmp_path):
    page, worker = written(tmp_path, "--relay", ONE, "--relay", f"{OTHER}, {ONE}")
    assert policy(page) == f"{RELEASED}; connect-src 'self' {ONE} {OTHER}"
    assert len({worker, written(tmp_path, "--relay", ONE)[1], written(tmp_path)[1]}) == 3


def test_relays_replace_those_that_the_source_names(tmp_path, monkeypatch):
    plain, one = written(tmp_path), written(tmp_path, "--relay", ONE)
    monkeypatch.setattr("bgcore.cli.commands.site.built_site", tmp_path.resolve)
    assert written(tmp_path, "--relay", OTHER) != one
    assert written(tmp_path, "--relay", ONE) == one
    assert written(tmp_path) == plain


@pytest.mark.parametrize(
    "address",
    [
        "localhost",
        "http://localhost",
        "wss://",
        "wss://*",
        'ws://localhost/"><b',
        "ws://localhost;x",
    ],
)
def test_what_is_no_relay_is_named_and_nothing_is_written(tmp_path, capsys, address):
    assert main(["site", str(tmp_path / "site"), "--relay", address]) == 1
    assert f"“{address}” is not a relay's address" in capsys.readouterr().err
    assert not (tmp_path / "site").exists()


def test_serve_gives_what_site_writes(tmp_path):
    page, worker = written(tmp_path, "--relay", ONE)
    with Server(built_site(), "127.0.0.1", 0, [ONE]) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        served = []
        for path in ("", "?a=1", "index.html", "sw.js"):
            with urlopen(f"http://127.0.0.1:{server.server_port}/{path}") as response:
                served.append(response.read().decode())
        server.shutdown()
    assert served == [page, page, page, worker]
