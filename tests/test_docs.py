"""Runs the examples in the docs, and checks the links, files and commands that they name."""

import argparse
import doctest
import re
import shlex
from pathlib import Path

import pytest

from bgcore.cli.main import _parser, main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
FOLDERS = ("bgcore", "docs", "e2e", "tests", "tools", "web")
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(language):
    found = {
        page.name: re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.S)
        for page in PAGES
    }
    return [pytest.param("\n".join(texts), id=name) for name, texts in found.items() if texts]


@pytest.mark.parametrize("text", blocks("pycon"))
def test_python_examples(text, monkeypatch):
    monkeypatch.chdir(ROOT)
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


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@every_page
def test_links_lead_somewhere(page):
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', page.read_text("utf-8")):
        file, _hash, anchor = link.partition("#")
        target = page.parent / file if file else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


@pytest.fixture(scope="module")
def paths():
    found = [*ROOT.glob("*.*")]
    for folder in FOLDERS:
        for child in (ROOT / folder).iterdir():
            found += [child, *child.rglob("*")] if child.name != "node_modules" else []
    return "".join(f"/{path.relative_to(ROOT).as_posix()}\n" for path in found)


@every_page
def test_named_files_exist(page, paths):
    """A path may leave out its first folders, as `shell/page.py` does."""
    text = page.read_text("utf-8")
    files = re.findall(r"`([\w./-]*\w\.(?:py|js|css|c|h|md|toml))`", text)
    folders = re.findall(r"`(?!dist/)(\w[\w/]*)/`", text)
    from_the_root = re.findall(rf"[` ]((?:{'|'.join(FOLDERS)})/[\w./-]+?)/?`", text)
    modules = [name.replace(".", "/") for name in re.findall(r"python -m (tools[\w.]+)", text)]
    missing = [name for name in files + folders + from_the_root if f"/{name}\n" not in paths]
    missing += [name for name in modules if not re.search(rf"^/{name}(\.py)?$", paths, re.M)]
    assert missing == []


def test_the_reference_has_every_command_and_flag():
    text = (ROOT / "docs" / "commands.md").read_text("utf-8")
    usages = re.findall(r"^\| `bgcore (\w+)(.*?)`", text, re.M)
    documented = {name: set(re.findall(r"--[\w-]+", usage)) for name, usage in usages}
    [commands] = (a for a in _parser()._actions if isinstance(a, argparse._SubParsersAction))
    assert documented == {
        name: set(re.findall(r"--[\w-]+", parser.format_usage()))
        for name, parser in commands.choices.items()
    }


def test_the_guide_names_only_controls_that_the_page_has():
    """Controls are in bold. Every text of the page is in the catalogues."""
    guide = " ".join((ROOT / "docs" / "guide.md").read_text("utf-8").split())
    names = {name for path in re.findall(r"\*\*(.+?)\*\*", guide) for name in path.split(" → ")}
    catalogue = (ROOT / "bgcore" / "locale" / "de.po").read_text("utf-8")
    assert names
    assert names - set(re.findall(r'^msgid "(.*)"', catalogue, re.M)) == set()


def test_the_readme_quotes_the_current_strength():
    readme = " ".join((ROOT / "README.md").read_text("utf-8").split())
    quoted = re.findall(r"([\d.]+ ± [\d.]+) at ([\d.]+ ms)", readme)
    figures = (ROOT / "docs" / "figures.md").read_text("utf-8")
    assert quoted
    assert [pair for pair in quoted if ", ".join(pair) not in figures] == []
