"""Tavla's house rules on the page."""

from bgcore.ui.transcription.state import Headed
from tests.ui.driver import Driver

RULES = "cube=off&backgammons=off&reroll_opening=on&winner_starts=on"
FIELDS = ":cube=off:length=5:backgammons=off:reroll_opening=on:winner_starts=on"
START = "standard:24x2,13x5,8x3,6x5:24x2,13x5,8x3,6x5"


def test_with_real_dice_the_throw_and_the_first_roll_are_entered_apart():
    page = Driver(f"play=standard&opponent=human&length=5&dice=manual&{RULES}").type("roll 2 5")
    assert page.status == "Black wins the opening throw, 5 to 2. Black to roll."
    page = page.reloaded().type("roll 4 4")
    assert (page.position, page.session.game.turn) == (f"{START}:44{FIELDS}", 1)
    assert page.type("resign 3").refusal
    page.type("resign 2", "accept", "next")
    assert (page.session.match.score, page.status) == ((2, 0), "White to roll.")


def test_the_editor_keeps_the_rules():
    assert Driver(f"edit={START}{FIELDS}").position == START + FIELDS


def test_a_transcription_asks_for_the_throw_alone_and_then_for_the_winners_roll():
    page = Driver("transcribe")
    about = dict.fromkeys(("about-event", "about-round", "about-site", "about-date"), "")
    form = {"play": "standard", "length": "5", "name0": "Ann", "name1": "Ben", **about}
    page.send(Headed(form | dict(each.split("=") for each in RULES.split("&")), done=True))
    assert page.status.startswith("Type the opening throw alone")
    assert page.type("13").status == "Ben wins the opening throw, 3 to 1. Ben to roll."
    assert page.type("66: 24/18(2) 13/7(2)", "resign 2").status.endswith("Ben to roll.")
    assert page.mode.sheet.match.settings.is_tavla
