"""A season of matches, from the drop to the worst cube error."""

import json
import os
import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from bgcore.cli.folders import Folders, MatchFile
from bgcore.cli.main import main
from bgcore.formats.files import write_match
from bgcore.rules import Settings
from bgcore.rules.match import Details
from conftest import REFERENCE
from tests.games import random_match
from tools.browser import commands_for

REVIEW_TIME = 1_800_000


def made_up(folder, seeds):
    folder.mkdir()
    for seed in seeds:
        match = random_match(Settings(length=3), seed)
        details = Details(date=f"2025-0{seed % 9 + 1}-09")
        match = replace(match, players=("alpha", f"bravo {seed}"), details=details)
        for kind in ("mat", "sgf"):
            (folder / f"{seed}.{kind}").write_text(write_match(match, kind).text, "utf-8")
    return folder


def drop(board, *paths):
    """As the system does it, so that the page gets real files and folders."""
    session = board.page.context.new_cdp_session(board.page)
    data = {"items": [], "files": [os.fspath(path) for path in paths], "dragOperationsMask": 1}
    # On the page's margin, since a drop is lost on a node that a redraw has just removed.
    for kind in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": kind, "x": 1, "y": 1, "data": data})


def go_through(board, matches, capsys):
    page, count = board.open().page, len({f.listing.id for f in Folders([str(matches)]).matches()})
    library = page.get_by_test_id("library")
    drop(board, *sorted(matches.iterdir()))
    expect(library).to_contain_text(f"Added: {count}.", timeout=300_000)
    expect(library).to_have_attribute("data-matches", str(count))
    expect(library).to_have_attribute("data-waiting", "0")

    board.press("Review all")
    expect(library).to_have_attribute("data-waiting", str(count))
    board.reload()
    board.open("play=standard&opponent=human&length=1&dice=manual")
    board.type(*commands_for(random_match(Settings(length=1), 12).games[0]))
    expect(board.board).to_have_attribute("data-phase", "over")
    board.open("library")
    expect(library).to_have_attribute("data-waiting", "0", timeout=REVIEW_TIME)

    capsys.readouterr()
    assert main(["stats", str(matches), "--player", "alpha", "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    board.press("Statistics")
    page.select_option("[name=player]", label="alpha")
    tiles = page.get_by_test_id("figures").get_by_role("button")
    expect(tiles.first).to_contain_text(f"{report['decisions']:,} decisions")
    overall, checkers, cube = (f"{report[key]:.1f}" for key in ("pr", "checker_pr", "cube_pr"))
    # A PR within its own interval is left out. The command gives no interval for the cube.
    overall = "–" if report["interval"] > report["pr"] else overall
    figures = [overall, checkers, re.compile(f"^({re.escape(cube)}|–)$")]
    expect(tiles.locator("b")).to_have_text([*figures, f"{report['won']}–{report['lost']}"])

    tiles.filter(has_text="Cube").click()
    errors = sum(each["count"] for each in report["cube_errors"])
    expect(library.locator(".total")).to_contain_text(f"{errors} error")
    worst = library.locator(".errors button").first
    loss = worst.locator(".cost b").inner_text().lstrip("−")
    worst.click()
    expect(page.locator("#coach")).to_contain_text(loss)
    assert board.phase in ("roll", "cube")

    drop(board, matches)
    files = len(list(matches.iterdir()))
    expect(library).to_contain_text(f"Added: 0. Already here: {files}.", timeout=300_000)
    expect(library).to_have_attribute("data-matches", str(count + 1))


def search_and_practise(board, matches, capsys):
    files = Folders([str(matches)]).named_matches()
    # The command would search each copy of a match.
    names = {MatchFile.of(match).listing.id: name for name, match in files}.values()
    flags = "--player", "alpha", "--pattern", "13x2:barx0", "--away", "3-3", "--json"
    assert main(["find", *names, *flags]) == 0
    page, found = board.page, json.loads(capsys.readouterr().out)["decisions"]

    board.open("study").press("Search")
    page.get_by_label("Player").select_option(label="alpha")
    page.locator("#search-filters [data-area='13']").dblclick()
    page.get_by_role("radio", name="Opponent").check()
    page.get_by_role("radio", name="None here").check()
    page.locator("#search-filters [data-area=bar]").click()
    expect(page.get_by_label("Pattern")).to_have_value("13x2:barx0")
    page.select_option("[name=mover_away]", label="3-away")
    page.select_option("[name=opponent_away]", label="3-away")
    expect(page.get_by_test_id("search")).to_have_attribute("data-found", str(len(found)))
    page.get_by_role("button", name=re.compile("^Practise")).click()
    worst = max(found, key=lambda each: each["loss"])
    expect(board.board).to_have_attribute("data-position", worst["position"])
    board.type(worst["best"].replace("No double", "roll"))
    board.press("Next")
    expect(board.board).not_to_have_attribute("data-position", worst["position"])
    page.go_back()
    expect(page.get_by_test_id("search")).to_have_attribute("data-found", str(len(found)))


def leave_a_result_and_return(board):
    """The list is as it was left, and another screen does not take over its scrolling."""
    page, screen = board.page, board.page.locator("#screen")
    result = page.locator(".errors button").last
    result.scroll_into_view_if_needed()
    top = screen.evaluate("screen => screen.scrollTop")
    assert top > 0
    result.press("Enter")
    expect(screen).to_be_empty()
    page.keyboard.press("Escape")
    expect(result).to_be_focused()
    expect(screen).to_have_js_property("scrollTop", top)
    result.press("Enter")
    board.press("Menu", "Positions like this one")
    expect(result).to_be_attached()
    expect(screen).to_have_js_property("scrollTop", 0)


def test_a_small_season(board, tmp_path, capsys):
    matches = made_up(tmp_path / "season", (1, 2))
    go_through(board, matches, capsys)
    search_and_practise(board, matches, capsys)
    leave_a_result_and_return(board)


@pytest.mark.full
def test_a_whole_season(board, tmp_path, capsys):
    real = REFERENCE / "matches"
    go_through(board, real if real.is_dir() else made_up(tmp_path / "season", range(20)), capsys)
