"""The package as users install it, away from the checkout."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from e2e.installed_library import check_library
from tools.browser import Board

ROOT = Path(__file__).parents[1]


@pytest.mark.full
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_it_serves_and_hints(page, tmp_path, source):
    def run(*command):
        return subprocess.run(command, cwd=tmp_path, check=True, stdout=subprocess.PIPE).stdout

    package = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        run(sys.executable, "-m", "uv", "build", "--out-dir", tmp_path, ROOT)
        (package,) = tmp_path.glob("*.whl")
    run(sys.executable, "-m", "venv", "elsewhere")
    scripts = tmp_path / "elsewhere" / Path(sys.executable).parent.name
    run(scripts / "pip", "install", package)
    assert json.loads(run(scripts / "bgcore", "hint", "--json", "standard:5,2:1"))["double"]
    serve = [scripts / "bgcore", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(serve, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            board = Board(page, server.stdout.readline().split()[3])
            board.open("play=standard&opponent=expert&dice=manual").type("roll 1 3")
            board.rest()
            assert "8/5 6/5" in board.status.inner_text()
        finally:
            server.terminate()
    if source == "wheel":
        check_library(run, scripts, tmp_path)
