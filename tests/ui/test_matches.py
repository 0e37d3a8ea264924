import json
from pathlib import Path

import pytest

from bgcore.formats import parse_action, parse_position
from bgcore.rules import apply
from bgcore.ui.app import routes
from bgcore.ui.app.addresses import parse_form
from bgcore.ui.app.inputs import Command
from bgcore.ui.play.messages import Start
from bgcore.ui.rulebook.book import BOOK
from tests.ui.driver import Driver, read_save
from tests.ui.fake_database import Profile

SAMPLES = Path(__file__).parents[1] / "samples"
HOSTILE = "<img src=x onerror=alert(1)>"


def in_progress():
    return Driver("play=standard&length=5&dice=manual").type("roll 3 1").tap(8)


def test_a_save_of_format_1_opens_whole():
    page = Driver(save=(SAMPLES / "save-1.json").read_text())
    assert page.session.match.players == ("Zoë", "Black")
    assert (page.session.match.score, page.steps) == ((0, 1), [(24, 21)])
    assert page.session.log.seed.secret


def released_preferences(text):
    profile = Profile()
    profile.released.append(json.dumps({"backup": 2, "preferences": text}))
    return Driver(profile=profile)


def test_preferences_of_format_1_open_whole():
    page = released_preferences((SAMPLES / "preferences-1.json").read_text())
    assert (page.model.preferences.home, page.model.preferences.sound) == ("left", False)
    assert 'value="dutch" checked' in page.press("Change").markup


@pytest.mark.parametrize("text", ["{", '{"preferences": 2}'])
def test_unreadable_preferences_are_put_aside(text):
    (kept,) = released_preferences(text).texts("unreadable").values()
    assert json.loads(kept)["text"] == text


def test_a_setting_that_cannot_be_used_spoils_no_other():
    preferences = released_preferences(
        '{"preferences": 1, "pace": "?", "home": "left"}'
    ).model.preferences
    assert (preferences.pace, preferences.home) == ("normal", "left")


@pytest.mark.parametrize(("save", "cause"), [("{", "It is damaged"), ('{"save":2}', "is missing")])
def test_a_save_that_cannot_be_read_says_why_and_is_kept(save, cause):
    page = Driver(save=save)
    assert "is kept as it is" in page.model.notice.text
    assert cause in page.model.notice.text
    assert len(page.saves) == 1


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        (routes.Follow(parse_form("play=nardy")), "no rule set “nardy”"),
        (routes.Follow(parse_form("play=standard&length=x")), "“length” cannot be “x”"),
        (routes.Follow(parse_form("play=standard&opponent=god")), "“opponent” cannot be “god”"),
        (routes.Follow(parse_form("play=standard&jacobi=on")), "no setting “jacobi”"),
        (routes.Follow(parse_form("play=standard&stake=-1")), "stake must be"),
        (routes.Follow(parse_form("#top")), "no setting “top”"),
        (routes.Follow(parse_form("position=standard:6x16:1")), "16 checkers"),
        (Command("dance"), "“dance” is not an action"),
        (Command("take"), "no double to answer"),
    ],
)
def test_bad_input_names_its_cause_and_changes_nothing(message, cause):
    page = in_progress()
    session, saves = page.session, dict(page.saves)
    assert cause in page.send(message).refusal
    assert (page.session, page.saves) == (session, saves)


@pytest.mark.parametrize("steps", [[[8, 6]], [[99, 3]], ["x"], [[8, 3], [8, 3]]])
def test_a_save_with_an_illegal_step_is_refused(steps):
    page = in_progress()
    save = json.loads(page.save) | {"steps": steps}
    assert "not legal" in Driver(save=json.dumps(save, separators=(",", ":"))).model.notice.text


def test_a_new_match_is_saved_beside_the_old_one():
    page = in_progress().send(routes.Follow({"new": "on"}), Start({"play": "dutch"}))
    assert len(page.saves) == 2


def test_the_start_screen_remembers_its_choices():
    page = Driver().send(Start({"opponent": "human", "white": "Ann", "length": "11"}))
    again = Driver(after=page).send(Start({}))
    assert (again.session.match.players[0], again.session.match.settings.length) == ("Ann", 11)


def test_a_download_holds_a_seed_only_once_its_game_is_over():
    page = Driver("play=standard")
    secret = page.session.log.seed.secret
    assert secret not in page.send(routes.DownloadMatch("json")).host.downloads[-1][1]
    assert (
        secret
        in page.type("resign 1", "accept").send(routes.DownloadMatch("json")).host.downloads[-1][1]
    )


def test_a_match_that_went_on_in_another_tab_continues_as_a_copy():
    page = in_progress()
    first = page.session.id
    Driver(after=page, match=first).type("undo", "24/20")
    assert page.type("6/5").session.id != first
    assert "continues as a copy" in page.model.notice.text
    assert sorted(len(read_save(each).log.entries) for each in page.saves.values()) == [2, 2]


@pytest.mark.parametrize(
    "entry", ["Close", "Home Change", "Moves", "Resign", "Dice", "Home Matches"]
)
def test_names_stay_text(entry):
    page = Driver().send(Start({"opponent": "human", "white": HOSTILE, "black": f"{HOSTILE}2"}))
    if entry != "Resign":
        page.type("resign 1", "accept")
    assert "<img" not in page.press("Menu", *entry.split()).markup
    assert "&lt;img" in page.markup


@pytest.mark.parametrize("family", BOOK)
def test_the_rules_have_pictures(family):
    assert Driver().open(routes.Rules(f"{family}")).markup.count("<figure") >= 2


@pytest.mark.parametrize("part", [part for parts in BOOK.values() for part in parts if part.play])
def test_each_pictured_play_is_legal(part):
    dice = {"8/5 6/5": 31, "bar/21 13/7": 64, "5/off 2/off": 62, "hand/19 hand/24": 61}
    dice |= {"8/6 13/10": 32, "hand/22 13/8": 53, "13/8(2) 10/5(2)": 55, "3/off": 43}
    dice |= {"24/20 23/20": 43, "20/14 14/10": 64}
    game = parse_position(f"{part.position}:{dice[part.play]}")
    assert apply(game, parse_action(part.play)).position != game.position
