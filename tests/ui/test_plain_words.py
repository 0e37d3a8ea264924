"""What the page says is true, and is said in the player's language and alphabet."""

import pytest

from bgcore.language import _, figure, speak
from bgcore.ui.app import routes
from bgcore.ui.app.inputs import Key, key_pressed
from tests.ui.driver import Driver

BLOCKED = "6x3,5x3,4x3,3x2,2x2,1x2"


def test_a_doubled_stake_and_the_result_are_told_in_money():
    page = Driver("play=acey-deucey&stake=5&stake_doubles=on&dice=manual").type("roll 2 1")
    assert "The stake doubles to 10." in page.status
    assert "30 points, worth 150" in page.type("resign", "accept").page.html["result"]


def test_a_tap_on_a_blot_that_may_not_be_hit_yet_says_so():
    page = Driver("position=dutch:24x13,13,8:20,15,6x13,hits:32&opponent=human")
    assert page.tap(10).refusal == "No hitting until you have a checker home."


@pytest.mark.parametrize(
    ("position", "commands", "told"),
    [
        (f"hand,10,1x13:{BLOCKED}:choose", ["choose 6", "10/4"], "the extra roll is lost"),
        (f"hand,1x14:{BLOCKED}", ["roll 2 1"], "the double and the extra roll are lost"),
    ],
)
def test_what_an_acey_deucey_forfeits_is_explained(position, commands, told):
    assert told in Driver(f"position=acey-deucey:{position}&dice=manual").type(*commands).status


def test_the_choice_of_table_has_words():
    page = Driver("play=acey-deucey&dice=manual").type("roll 4 3").press("Other table")
    assert "other table" in page.status


def test_default_names_follow_the_language():
    page = Driver("play=standard&opponent=casual&dice=manual").prefer(language="de")
    assert "Weiß" in page.page.html["player-bottom"]
    assert "White" in page.prefer(language="en").page.html["player-bottom"]


@pytest.mark.parametrize(
    ("code", "written"), [("en", "1,234.5"), ("de", "1.234,5"), ("fr", "1\u202f234,5")]
)
def test_numbers_have_the_languages_separators(code, written):
    speak(code)
    assert figure(1234.5, ",.1f") == _("{amount:,.1f}").format(amount=1234.5) == written


@pytest.mark.parametrize(
    ("key", "code"), [("h", "KeyH"), ("H", "KeyH"), ("η", "KeyH"), ("h", "KeyJ")]
)
def test_a_shortcut_works_in_capitals_and_in_any_alphabet(key, code):
    assert key_pressed(key, code) == Key("h")


def test_a_shared_picture_has_the_score_and_no_answer(kernel):
    page = Driver("position=standard:13,8:13,8:31:length=7:score=2-4", kernel)
    assert 'class="arrow"' in page.markup
    (drawing,) = page.open(routes.Share()).press("Copy picture").host.copied
    assert 'class="arrow"' not in drawing
    assert all(words in drawing for words in ("White: 2", "Black: 4", "Match to 7"))


def test_the_advice_to_install_says_to_take_a_backup_along():
    assert "starts empty, so take a backup along" in Driver("library").markup
