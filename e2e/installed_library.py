"""The docs' program with pandas, as a script and as a notebook, in an installed environment."""

import json
import re
import tomllib
from pathlib import Path
from xml.etree import ElementTree

from tests.formats.test_xg import FILE

ROOT = Path(__file__).parents[1]
(PROGRAM,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/library.md").read_text("utf-8"), re.S)


def check_library(run, scripts, folder):
    groups = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["dependency-groups"]
    assert b"pandas" not in run(scripts / "pip", "list")
    run(scripts / "pip", "install", "--constraint", ROOT / "constraints.txt", *groups["notebook"])
    (folder / "match.xg").write_bytes(FILE)

    assert len(PROGRAM.splitlines()) <= 10
    (folder / "program.py").write_text(PROGRAM, "utf-8")
    assert re.search(r"Al +.*\d\.\d+", run(scripts / "python", "-X", "utf8", "program.py").decode())
    worst = (folder / "worst.svg").read_text("utf-8")
    assert ElementTree.fromstring(worst).tag.endswith("svg")

    sources = PROGRAM, "table", "board", "bgcore.position(worst['position'])"
    (folder / "review.ipynb").write_text(json.dumps(_notebook(sources)))
    run(scripts / "jupyter", "execute", "--inplace", "review.ipynb")
    _program, *cells = json.loads((folder / "review.ipynb").read_text("utf-8"))["cells"]
    table, board, game = (cell["outputs"][0]["data"] for cell in cells)
    assert "<th>loss</th>" in "".join(table["text/html"])
    assert "".join(board["image/svg+xml"]) == worst
    assert "".join(game["image/svg+xml"]).startswith("<svg")


def _notebook(sources):
    empty = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    cells = [empty | {"source": source} for source in sources]
    return {"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells}
