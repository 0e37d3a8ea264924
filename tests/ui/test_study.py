import json

import pytest

from bgcore.formats import format_position
from bgcore.formats.files import write_match
from bgcore.rules import Settings
from bgcore.ui.app import routes
from bgcore.ui.app.messages import Back
from bgcore.ui.desk.messages import Step
from tests.games import random_match
from tests.ui.driver import Driver

START = "standard:24x2,13x5,8x3,6x5:24x2,13x5,8x3,6x5"
MATCH = random_match(Settings(length=7), 5, games=2)
MAT = write_match(MATCH, "mat").text
OTHER = write_match(random_match(Settings(length=7), 6), "mat").text


def imported(text=MAT, page=None):
    return (page or Driver()).drop_file(text)


def test_an_import_asks_once_who_the_user_is():
    page = imported()
    assert "Which player are you?" in page.markup
    assert page.press("Black").session.bottom == 1
    assert (imported(OTHER, page).sheet, page.session.bottom) == (None, 1)


def test_stepping_shows_every_play_and_comes_back():
    page = imported().send(Back())
    first, seen = page.position, set()
    for _ in range(sum(len(log.entries) + 1 for log in MATCH.games)):
        seen.add(page.position)
        page.send(Step("on"))
    plays = [entry for log in MATCH.games for entry in log.entries if entry.is_play]
    assert {format_position(entry.before) for entry in plays} <= seen
    assert page.phase == "over"
    assert page.send(Step("back-game")).mode.cursor[0] == 1
    assert page.send(Step("first")).position == first


def test_a_replay_is_not_played_on_but_can_be_played_from():
    page = imported().send(Back(), Step("on"))
    position = page.position
    match = page.session.match
    assert (page.tap(13).position, page.session.match) == (position, match)
    page.press("Menu", "Play from here", "Computer: Expert")
    assert (page.position, page.session.bottom) == (position, page.session.game.turn)
    assert len(page.saves) == 2


def test_an_unfinished_import_stays_as_it_is_after_a_reload():
    page = imported("5 point match\nGame 1\nA : 0   B : 0\n1) 31: 8/5 6/5\n").send(Back())
    again = page.reloaded()
    assert again.session.match == page.session.match


def test_an_illegal_play_is_shown_with_a_warning():
    page = imported("5 point match\nGame 1\nA : 0   B : 0\n1) 31: 13/7\n")
    assert "1 warning" in page.model.notice.text
    assert "Game 1, move 1" in page.open(routes.Warnings()).markup
    assert "illegally" in page.status


@pytest.mark.parametrize(
    ("text", "cause"),
    [("RGMH..", "eXtreme Gammon"), ("hello", "no match")],
)
def test_what_is_no_match_changes_nothing(text, cause):
    page = Driver("play=dutch")
    session = page.session
    assert cause in imported(text, page).refusal
    assert page.session is session


def test_a_pasted_id_opens_for_analysis(kernel):
    page = Driver(kernel=kernel).send(
        routes.OpenText("XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10")
    )
    assert page.position == f"{START}:31"
    assert "Best: 8/5 6/5" in page.page.html["coach"]


def test_the_link_to_a_position_opens_it():
    page = Driver("position=dutch:handx14,22:handx15:65:cube=2:owner=mover")
    markup = page.open(routes.Share()).markup
    assert "cannot hold the rule set Dutch" in markup
    link = markup.split("<code>#")[1].split("<")[0]
    assert Driver(link).position == page.position


def test_a_format_that_cannot_hold_the_match_says_so():
    page = Driver("play=dutch").send(routes.DownloadMatch("mat"))
    assert "cannot hold" in page.refusal
    assert not page.host.downloads


def test_a_comment_is_shown_with_its_play_and_stays_text():
    record = json.loads(write_match(MATCH, "json").text) | {"event": "<i>Cup</i>"}
    index = next(n for n, entry in enumerate(MATCH.games[0].entries) if entry.is_play)
    record["games"][0]["comments"] = [{"after": index + 1, "text": "Bold."}]
    page = imported(json.dumps(record)).send(Back())
    assert page.status.endswith(" Bold.")
    assert "Bold." not in page.send(Step("on")).status
    assert "&lt;i&gt;Cup" in page.press("Menu", "Moves").markup
