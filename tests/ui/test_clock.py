import json
from pathlib import Path

import pytest

from bgcore.errors import FormatError, IllegalActionError
from bgcore.formats import format_gnu_id, parse_action, read_record, write_record
from bgcore.formats.files import read_match, write_match
from bgcore.rules import Match, Settings, Timeout
from bgcore.ui.app import routes
from bgcore.ui.app.inputs import Command, Key, Tap
from bgcore.ui.app.messages import Back, Open
from bgcore.ui.desk.messages import ResumeMatch
from bgcore.ui.play.clock import clock_now
from bgcore.ui.play.messages import Pause
from bgcore.ui.shell.messages import Hidden
from tests.ui.driver import Driver, read_save

TIMED = "play=standard&length=5&dice=manual&clock=on"


def timed(more=""):
    return Driver(TIMED + more).type("roll 3 1")


def left(page):
    return tuple(each / 1000 for each in clock_now(page.model, page.mode).left)


def test_each_side_has_two_minutes_a_point_and_twelve_free_seconds():
    page = timed().wait(12)
    assert left(page) == (600, 600)
    page.wait(5)
    assert left(page) == (595, 600)
    assert "9:55" in page.page.html["player-bottom"]


def test_free_seconds_are_not_saved_up_and_a_roll_does_not_renew_them():
    page = timed().wait(1).type("8/5 6/5").wait(10).type("roll 6 5").wait(10).type("24/13").wait(13)
    assert left(page) == (599, 592)


def test_a_double_is_answered_on_the_other_clock():
    page = timed().type("8/5 6/5", "double").wait(20).type("take").wait(12)
    assert left(page) == (592, 600)


@pytest.mark.parametrize(
    ("stop", "go"),
    [
        (Pause(), Key("p")),
        (Command("pause"), Tap("8")),
        (Hidden(True), Hidden(False)),
        (Open(routes.Rules("standard")), Back()),
        (routes.Edit(), Back()),
        (routes.Look((0, 0)), ResumeMatch()),
    ],
)
def test_it_stands_still_and_keeps_the_used_delay(stop, go):
    page = timed().wait(10).send(stop).wait(9000).send(go).wait(5)
    assert left(page) == (597, 600)


def test_running_out_loses_the_match_and_is_recorded():
    page = timed().wait(611.9)
    assert page.phase == "move"
    page.wait(0.1)
    assert page.status == "White runs out of time. Black wins the match, 5–0. Won on time."
    match = read_save(page.save).match
    assert json.loads(write_record(match))["games"][0]["actions"] == ["roll 3 1", "timeout"]
    assert read_record(write_record(match)).winner == 1
    assert format_gnu_id(match.game)
    for kind in ("mat", "sgf"):
        text, left_out = write_match(match, kind)
        assert read_match(text).score == (0, 5)
        assert "lost on time" in " ".join(left_out)
    assert left(page.press("Rematch")) == (600, 600)


def test_a_move_after_the_time_is_gone_does_not_count_though_the_timer_is_late():
    page = timed()
    page.host.now += 700_000
    assert page.type("8/5 6/5").session.match.winner == 1


def test_a_match_lost_on_time_can_be_reviewed(kernel):
    page = (
        Driver(TIMED, kernel).type("roll 3 1", "24/20", "roll 6 5").wait(999).send(routes.Review())
    )
    assert page.sheet == "report"
    assert "24/20 instead of 8/5 6/5" in page.markup


def test_the_computer_has_no_clock(kernel):
    page = Driver(f"{TIMED}&opponent=expert", kernel).type("roll 3 1", "8/5 6/5").wait(9000)
    assert left(page) == (600, 600)
    assert page.type("roll 6 5").wait(13).mode.ticking.player == 0
    assert left(page) == (599, 600)


def test_neither_a_crash_nor_hiding_the_page_gives_time_back():
    page = timed()
    assert left(Driver(save=page.wait(42).save)) == (570, 600)
    (text,) = page.send(Hidden(True)).saves.values()
    assert left(Driver(save=text).wait(1)) == (569, 600)


def test_a_save_with_a_clock_opens_whole():
    text = (Path(__file__).parents[1] / "samples/save-1-clock.json").read_text()
    assert read_save(text).clock == (600_000, 12_000, (570_000, 600_000), 10_000, 12_000, True)
    with pytest.raises(FormatError, match="clock"):
        read_save(text.replace("570000", "-1"))


def test_other_times_can_be_set_and_bad_ones_are_named():
    assert left(timed("&clock_minutes=0.5&clock_delay=0").wait(1)) == (149, 150)
    assert "Delay" in Driver(f"{TIMED}&clock_delay=nan").refusal


def test_only_a_match_is_timed_and_no_player_types_a_timeout():
    assert Driver("play=standard&length=0&clock=on").session.clock is None
    with pytest.raises(IllegalActionError, match="no clock"):
        Match(Settings()).apply(Timeout())
    with pytest.raises(FormatError):
        parse_action("timeout")
