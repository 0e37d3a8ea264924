"""Runs the examples in the README and the docs."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from bgcore.cli.main import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    found = {
        page.name: re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.S)
        for page in PAGES
    }
    return [pytest.param("\n".join(texts), id=name) for name, texts in found.items() if texts]


@pytest.mark.parametrize("text", blocks("pycon"))
def test_python_examples(text):
    examples = doctest.DocTestParser().get_doctest(text, {}, "page", None, 0)
    outcome = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert outcome.attempted
    assert not outcome.failed


@pytest.mark.parametrize("text", blocks("console"))
def test_command_examples(text, capsys, monkeypatch):
    monkeypatch.chdir(ROOT)
    for example in re.split(r"^\$ bgcore ", text, flags=re.M)[1:]:
        command, _newline, expected = example.partition("\n")
        main(shlex.split(command))
        printed = "".join(capsys.readouterr())
        assert doctest.OutputChecker().check_output(
            expected.strip(), printed.strip(), doctest.ELLIPSIS
        ), printed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
