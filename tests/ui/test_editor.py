import pytest

from bgcore.formats import format_position, parse_position
from bgcore.ui.app import routes
from bgcore.ui.app.addresses import parse_form
from bgcore.ui.app.inputs import Key
from bgcore.ui.editor.messages import Change
from tests.formats.matches import START
from tests.ui.driver import Driver


def edited(fields, position="on"):
    return Driver(f"edit={position}").send(Change(parse_form(fields)))


def test_the_editor_builds_a_position_for_any_rule_set():
    page = Driver().send(routes.Edit()).press("Empty")
    assert "no checkers at all" in page.refusal
    page.send(Change(parse_form("play=dutch"))).tap(13, 13, 13, "bar", "tray-top")
    page.send(Change(parse_form("tool=1"))).tap(13, 20, 20)
    page.send(Change(parse_form("turn=1&dice=42&cube=4&owner=0&length=7&score0=2&score1=1")))
    expected = "dutch:5x2,hits:hand,bar,13x2,hits:42:cube=4:owner=opponent:length=7:score=1-2"
    assert page.press("Play", "Another person").position == expected


def test_the_editor_refuses_an_impossible_score_and_leaves_the_match_alone():
    page = Driver("play=standard&length=3")
    session = page.session
    page.send(routes.Edit()).send(Change(parse_form("score0=3")))
    assert "score" in page.press("Analyse").refusal
    assert page.press("Close").session is session


@pytest.mark.parametrize(
    "text",
    [
        "XGID=-b----E-C---eE---c-e----B-:0:0:1:D:0:0:0:5:10",
        "XGID=-b----E-C---eE---c-e----B-:0:0:-1:B:0:0:2:0:10",
        f"{START}:cube=2:owner=mover:length=5:score=4-2:crawford=off",
        "acey-deucey:6,5:hand:choose:stakes=4:stake_doubles=on",
        "hypergammon:24,bar:3:21:length=3:score=2-0:crawford=game",
    ],
)
def test_nothing_is_dropped_on_the_way_through(text):
    page = edited("tool=1", text)
    assert page.press("Analyse").position == format_position(parse_position(text))


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ("length=5&score0=4&crawford=on&cube=2&owner=1", "the cube stays centred"),
        ("length=5&score0=4&crawford=on&dice=double", "the cube stays centred"),
        ("length=5&crawford=on", "a side needs just one point"),
        ("length=5&score1=5", "a score is a whole number from 0 to 4"),
        ("length=5&score1=-1", "a score is a whole number from 0 to 4"),
        ("length=1.5", "The match length is a whole number"),
        ("length=99999", "The match length is a whole number"),
        ("dice=double&cube=2&owner=1", "cannot double"),
        ("dice=double&cube=off", "without the cube"),
        ("dice=beaver", "owns the cube"),
    ],
)
def test_what_cannot_be_is_refused_in_a_players_words(fields, words):
    for label in ("Analyse", "Play", "Share"):
        page = edited(fields).press(label)
        assert (words in page.refusal, "“" in page.refusal, page.sheet) == (True, False, None)


def test_checkers_are_placed_by_keys():
    page = Driver("edit").press("Empty")
    keys = "ArrowUp ArrowUp ArrowLeft ArrowUp b" + " ArrowRight" * 7 + " ArrowUp ArrowUp ArrowDown"
    page.send(*map(Key, keys.split()))
    assert (page.position, page.status) == ("standard:7,6x2:bar", "Bar: 0 white, 1 black.")
    assert 'value="7 6x2"' in page.markup


def test_checkers_are_placed_by_typing():
    page = edited("side0=6 x 3, BAR 13x")
    assert (page.position, "13x" in page.refusal) == (START, True)
    page.send(Change({"side0": "6 x 3, BAR 13x2", "side1": "2"}))
    assert page.position == "standard:bar,13x2,6x3:2"
    assert page.type(f"{START}:21").position == f"{START}:21"


def test_another_rule_set_brings_its_own_start_unless_checkers_were_moved():
    page = edited("play=nackgammon")
    assert page.position.startswith("nackgammon:24x2,23x2,13x4")
    page.send(Change({"tool": "erase"})).tap(23).send(Change({"play": "standard"}))
    assert page.position.startswith("standard:24x2,23,13x4")


def test_the_position_in_hand_can_be_shared():
    page = edited("dice=double").press("Share", "Copy XGID")
    assert page.host.copied == ["XGID=-b----E-C---eE---c-e----B-:0:0:1:D:0:0:0:0:10"]
