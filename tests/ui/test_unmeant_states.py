"""States that nobody meant, each met by pressing what the screen offered."""

import re

import pytest

from bgcore.formats.files import write_match
from bgcore.rules import Settings
from bgcore.ui.app import routes
from bgcore.ui.app.inputs import Hint, Key, Tap
from bgcore.ui.app.match.session import Session
from bgcore.ui.app.messages import Back, Notify
from bgcore.ui.play import computer
from tests.games import random_match
from tests.ui.driver import Driver
from tests.ui.monkey import filled, forms

XGID = "XGID=-a-B--E-B-a-dDB--b-bcb----:1:1:-1:63:2:4:0:7:10"
MANUAL = "play=standard&dice=manual&length=5"
ITS_TURN = "play=standard&opponent=expert&dice=manual"
UNFINISHED = "5 point match\nGame 1\nAnn : 0   Ben : 0\n1) 31: 8/5 6/5\n"


def choose(page, **changes):
    return page.send(filled(forms(page)[0], "change", **changes))


def play(page):
    return page.send(filled(forms(page)[0], "submit"))


def picture(page):
    shown = page.page
    players = shown.html["player-top"], shown.html["player-bottom"]
    return sorted(shown.sprites.values()), players, shown.svg["cube-layer"], shown.svg["dice-layer"]


@pytest.mark.parametrize(
    ("change", "variant"),
    [
        ({"play": "dutch"}, "dutch"),
        ({"play": "standard"}, "standard"),
        ({"bar_first": "off"}, "acey-deucey"),
        ({"length": "5"}, "acey-deucey-bar-first"),
    ],
)
@pytest.mark.parametrize("after_a_match", [False, True])
def test_bar_first_belongs_to_acey_deucey_alone(change, variant, after_a_match):
    page = choose(choose(Driver("new"), play="acey-deucey", opponent="human"), bar_first="on")
    if after_a_match:
        page = play(page).reloaded().press("Menu", "Home", "Change")
    assert play(choose(page, **change)).position.partition(":")[0] == variant


@pytest.mark.parametrize(
    ("choices", "cause"),
    [({"length": "0", "stake": "0"}, "stake"), ({"clock": "on", "clock_minutes": "0"}, "Minutes")],
)
def test_play_says_which_option_is_wrong_and_unfolds_it(choices, cause):
    page = play(choose(Driver("new"), **choices))
    assert cause in page.refusal
    assert "<form novalidate" in page.markup
    assert "<details open>" in page.markup


@pytest.mark.parametrize("xgid", [XGID, XGID.replace(":63:", ":D:"), XGID.replace(":-1:", ":1:")])
def test_a_shared_link_and_a_reload_show_the_same_picture(xgid):
    page = Driver(f"position={xgid}")
    seen = picture(page)
    assert picture(page.reloaded()) == seen
    link = re.search("<code>#([^<]*)", page.open(routes.Share()).markup)[1]
    assert picture(Driver(link.replace("&amp;", "&"))) == seen


@pytest.mark.parametrize("solver", ["", "White", "Black", "Ann"])
def test_whoever_answers_a_double_is_white_and_at_the_bottom(solver):
    session = Session.posing("standard:5,2:1:offer=double", solver)
    assert session.game.decider == session.bottom == 0
    assert session.names == ("Ann" if solver == "Ann" else "White", "Black")


def test_a_corrected_roll_ends_its_review(kernel):
    page = Driver(MANUAL, kernel).type("roll 3 1", "8/5 6/5", "roll 6 6", "review")
    lucky = page.press("Close", "Resume").open(routes.Dice()).markup
    page.send(Back()).type("undo", "roll 2 1", "review").press("Close")
    luck = r"Luck</th>(.*?)</tr>"
    assert re.search(luck, page.open(routes.Dice()).markup)[1] != re.search(luck, lucky)[1]


def test_play_on_an_imported_match_goes_into_a_copy():
    page = Driver().drop_file(UNFINISHED).press("Ann")
    imported = dict(page.saves)
    assert not any("Resume" in names for names, _message in page.buttons())
    page.send(routes.Resume(page.session)).type("double")
    assert len(page.saves) == 2
    assert imported.items() <= page.saves.items()


def test_the_end_of_a_review_gives_no_help_until_it_is_asked_for(kernel):
    page = Driver(MANUAL, kernel).type("roll 3 1", "24/20", "roll 6 2", "review").send(Back())
    page.send(Key("End"))
    assert (page.session.match.helped, page.model.aside) == (False, None)
    assert page.send(Hint(), Back()).session.match.helped


def test_with_touch_move_the_tutor_speaks_but_released_checkers_stand(kernel):
    page = Driver(kernel=kernel).prefer(tutor="on").go(f"{MANUAL}&touch_move=on")
    page.type("roll 3 1").drag(6, 3).drag(6, 5)
    assert page.session.log.plays == 1
    assert "blunder" in page.model.notice.text


def test_looking_keeps_nothing():
    page = Driver(f"position={XGID}").send(routes.OpenText(XGID)).tap(12).type("nonsense")
    assert page.saves == {}
    mat = write_match(random_match(Settings(length=1), 2), "mat").text
    saves = dict(page.drop_file(mat).press("White").saves)
    assert page.drop_file(mat).send(Key("End")).saves == saves
    assert len(saves) == 1


def test_looking_through_a_match_in_play_leaves_its_save_alone():
    page = Driver(MANUAL).type("roll 3 1", "8/5 6/5")
    saves = dict(page.saves)
    assert page.send(routes.Look((0, 1))).saves == saves


def test_a_reload_returns_to_the_moment_in_a_replay():
    page = Driver(MANUAL).type("roll 3 1", "8/5 6/5", "roll 6 2", "24/16", "roll 5 5")
    now = page.position
    then = page.send(routes.Look((0, 3))).position
    again = page.reloaded()
    assert (again.position, again.send(Back()).position) == (then, now)


def test_closing_a_dialog_returns_to_where_it_was_opened():
    page = Driver(MANUAL).press("Menu", "Home", "Change", "Rules")
    assert page.host.depth == 2
    assert [page.press("Close").sheet for _ in range(2)] == ["start", None]
    assert page.press("Continue", "Menu", "Settings", "Close").sheet == "menu"


def test_a_notice_goes_with_its_screen():
    assert Driver(MANUAL).send(Notify("Old news"), routes.Edit()).model.notice is None


def test_the_computer_moves_though_its_trouble_was_dismissed(kernel):
    page = Driver(ITS_TURN).type("roll 1 3")
    for _ in range(3):
        page.think(error=OSError("no memory")).wait(1)
    page.press("Dismiss").host.kernel = kernel
    assert page.wait(10).session.log.plays == 1


def test_the_computer_moves_after_its_search_has_raised(kernel, monkeypatch):
    page = Driver(ITS_TURN)
    with monkeypatch.context() as patch:
        patch.setattr(computer, "LEVELS", {})
        with pytest.raises(KeyError):
            page.type("roll 1 3")
    page.host.kernel = kernel
    assert page.wait(1).session.log.plays == 1


def test_the_computer_moves_though_a_reply_is_lost(kernel):
    page = Driver(ITS_TURN).type("roll 1 3")
    page.host.tasks.clear()
    page.host.kernel = kernel
    assert page.wait(130).session.log.plays == 1


def test_a_tap_skips_one_turn_of_those_that_wait_to_be_seen(kernel):
    closed_out = "standard:bar,6x14:18,17,16,6x2,5x2,4x2,3x2,2x2,1x2:65:cube=off"
    page = Driver()
    page.send(routes.Follow({"position": closed_out, "opponent": "expert"}), wait=False)
    page.host.kernel = kernel
    page.think(until=lambda: page.session.log.plays >= 5)
    shown = []
    while page.mode.frames:
        shown.append(page.mode.frames[0].session.log.plays)
        page.runner.send(Tap("13"))
    assert shown == list(range(page.session.log.plays + 1))[: len(shown)]
    assert len(shown) >= 5


def test_a_confirm_that_comes_after_the_time_is_up_starts_no_rematch():
    page = Driver(f"{MANUAL}&clock=on").type("roll 3 1").tap(5)
    match, page.host.now = page.session.id, 700_000
    page.send(Key("Enter"), Key("Enter"), wait=False)
    assert (page.session.id, page.phase) == (match, "over")
    assert "Rematch" not in page.live_markup()
