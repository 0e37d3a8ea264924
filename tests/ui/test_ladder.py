"""What counts for the rating, what the result says, and the dice of all games."""

import json
import re
from dataclasses import replace
from functools import cache

import pytest

from bgcore.analysis.ladder import Standing
from bgcore.analysis.review.match_review import totals
from bgcore.formats import format_action, write_record
from bgcore.formats.record import to_document
from bgcore.rules import Settings
from bgcore.rules.dice import Seed
from bgcore.ui.app import routes
from bgcore.ui.app.inputs import Command
from bgcore.ui.app.match.seats import seats_against
from bgcore.ui.app.match.session import UNSAVED, Session
from bgcore.ui.app.messages import Back
from bgcore.ui.library import messages as library
from bgcore.ui.play.messages import ChangeSetup, Start
from bgcore.ui.shared.ladder import standing
from bgcore.ui.shared.results import never_rated
from tests.games import random_match
from tests.ui.driver import Driver
from tests.ui.test_ending import card, figures, judged
from tests.ui.test_library import backup_of
from tests.ui.test_taking_back import play

MATCH = "play=standard&opponent=casual&length=1"
ONE_LOSS = {"casual": 1}


@cache
def played_match():
    match = random_match(Settings(length=1), 8)
    return match.with_log(replace(match.games[0], seed=Seed("secret")))


def nearly_won(level="beginner"):
    match, won = played_match(), played_match().winner
    match = match.with_log(match.games[0].cut(len(match.games[0].entries) - 1))
    session = Session(UNSAVED, match, seats=seats_against(level, won), bottom=won, own=(won,))
    return session.with_match(match)


def win(page, level="beginner"):
    last_play = played_match().games[0].entries[-1].action
    return page.send(routes.Resume(nearly_won(level))).type(format_action(last_play))


def lose(page):
    page.type("resign" if page.session.game.settings.variant.pays_by_checker else "resign 1")
    assert page.session.game.result
    return page


def losses(page):
    """Which a reload and a recount have to leave as they are."""
    before = standing(page.model)
    assert standing(Driver("ladder", after=page).model) == before
    return dict(before.losses)


def second_tab(page):
    return Driver(kernel=page.host.kernel, after=page, match=page.session.id)


def words(markup):
    return " ".join(re.sub(r"<[^>]*>", " ", markup).split())


def test_a_win_says_so_with_its_arithmetic_and_the_ratings_change():
    page = win(Driver())
    assert re.match(r"You won the match [123]–0 [\w ]+: [123] points? ", words(card(page)))
    assert "Beginner Rating 1509 +9" in words(card(page))
    assert "Rating 1509 +9" in words(card(page.reloaded()))


def test_a_loss_costs_rating_and_the_start_reads_no_match_or_outcome(kernel):
    page = lose(Driver(MATCH, kernel))
    assert "You lost the match 0–1" in words(card(page))
    assert "Rating 1491 −9" in words(card(page))
    page = page.reloaded()
    assert standing(page.model).losses == ONE_LOSS
    assert page.model.items.keys().isdisjoint({"outcome", "summary"})


def test_the_third_win_climbs_a_rung():
    page = win(win(Driver()))
    assert "A rung climbed" not in card(page)
    assert win(page).press("A rung climbed! Try Casual").mode.changes["opponent"] == "casual"
    assert "A rung climbed" not in card(win(page))
    assert "Won 4, lost 0" in page.go("ladder").markup
    assert len(page.mode.ratings) == 5
    assert page.press("Play against Casual").mode.changes["opponent"] == "casual"


def test_the_play_is_graded_in_words_and_its_figures_unfold(kernel):
    page = win(Driver(kernel=kernel))
    match = page.session.match
    total = totals(judged(page), match, match.winner)
    assert total.pr > 22.5
    assert f"Your play Beginner level {total.errors + total.blunders} errors" in words(card(page))
    assert not re.search(r"\bPR\b|\d\.\d", words(card(page)))
    assert figures(page.press("Figures"))[0] == f"{total.pr:.1f}"
    for way in ("Share", "Copy picture", "Save picture"):
        picture = page.press("Share the result", way).send(Back()).host.copied.pop()
        assert "I won" in picture
        assert "My play: Beginner level · Rating 1509 (+9)" in picture


def test_a_shared_result_keeps_names_as_text():
    page = Driver("position=standard:1:6x2:21&opponent=human&white=<b>Ann").tap(1)
    assert "&lt;b&gt;Ann won" in page.press("Share the result", "Share").host.copied[0]


HELP = {
    "a hint": lambda page: page.type("hint"),
    "the tutor": lambda page: play(page.prefer(tutor="on")).prefer(tutor="off").reloaded(),
    "a take-back": lambda page: play(page).type("takeback"),
    "the desk": lambda page: page.send(routes.Study(page.session)).send(Back()),
    "its position at the desk": lambda page: (
        play(play(page)).send(routes.Analyse(page.session.game)).send(Back())
    ),
    "a hint in a second tab": lambda page: second_tab(page).type("hint") and page.settle(),
    "the desk in a second tab": lambda page: (
        Driver(f"replay={page.session.id}", after=page) and page.settle()
    ),
}


@pytest.mark.parametrize("is_reloaded", [False, True])
@pytest.mark.parametrize("help_", HELP)
def test_a_helped_match_does_not_count(kernel, help_, is_reloaded):
    page = HELP[help_](Driver(f"{MATCH}&cube=off", kernel))
    page = lose(page.reloaded() if is_reloaded else page)
    assert "Not rated: played with help." in card(page)
    assert losses(page) == {}


@pytest.mark.parametrize(
    ("address", "typed", "why"),
    [
        (f"{MATCH}&dice=manual", ["roll 3 1"], "entered by hand"),
        ("position=standard:13x5,6x10:6x15:21:length=1&opponent=casual", [], "a set position"),
        ("play=hypergammon&opponent=casual&length=1", [], "so few checkers"),
        ("play=standard&opponent=casual&length=0&cube=off", [], "You lost the game"),
        ("play=standard&opponent=human&length=1", [], "wins the match"),
    ],
)
def test_some_matches_never_count(kernel, address, typed, why):
    page = lose_anyhow(Driver(address, kernel).type(*typed))
    assert why in card(page)
    assert (losses(page), page.texts("outcome")) == ({}, {})


def lose_anyhow(page):
    page.type("resign 3" if page.session.game.settings.length != 1 else "resign 1")
    return page if page.session.game.result else page.type("accept")


def test_studying_something_else_or_a_finished_game_is_no_help(kernel):
    page = play(play(Driver("play=standard&opponent=casual&length=5&cube=off", kernel)))
    page.go("position=standard:1:6x4:21").send(Back()).type("resign 3").press("Review")
    page.send(routes.Resume(page.session)).type("next", "resign 3")
    assert (losses(page), standing(page.model).experience) == (ONE_LOSS, 5)


def test_acey_deucey_counts_as_a_match_of_one_point(kernel):
    page = lose(Driver("play=acey-deucey&opponent=casual&length=5", kernel))
    assert (losses(page), standing(page.model).experience) == (ONE_LOSS, 1)


def test_a_match_that_two_tabs_end_counts_once(kernel):
    page = Driver(MATCH, kernel)
    other = second_tab(page)
    lose(page)
    assert losses(lose(other.settle())) == losses(page.settle()) == ONE_LOSS


def test_a_match_that_another_tab_has_won_is_not_offered_and_never_shown_to_count_twice():
    page = Driver().send(routes.Resume(nearly_won()))
    at_home, behind = second_tab(page).press("Menu", "Home"), second_tab(page)
    assert "Continue" in at_home.markup
    last_play = format_action(played_match().games[0].entries[-1].action)
    won = standing(page.type(last_play).model)
    assert "Continue" not in at_home.settle().markup
    # Before the store has answered, and after.
    behind.settle().runner.send(Command(last_play))
    assert standing(behind.model) == won
    assert "Rating 1509 +9" in words(card(behind.settle()))


def test_nor_does_it_count_twice_after_a_later_match():
    page = Driver().send(routes.Resume(nearly_won()))
    behind, last_play = second_tab(page), format_action(played_match().games[0].entries[-1].action)
    won = standing(win(page.type(last_play)).model)
    behind.settle().runner.send(Command(last_play))
    assert standing(behind.model) == standing(behind.settle().model) == won


@pytest.mark.parametrize(
    ("last", "why"),
    [
        ({"play": "hypergammon"}, "so few checkers"),
        ({"length": "0"}, "A money session is not rated"),
        ({"dice": "manual"}, "entered by hand"),
    ],
)
def test_the_start_screen_says_what_cannot_count_and_the_ladder_offers_what_can(last, why):
    page = Driver().send(Start({"play": "dutch", "length": "7"} | last)).go("new")
    assert why in page.markup
    assert why not in page.send(ChangeSetup({"opponent": "human"})).markup
    assert "not rated" not in page.go("ladder").press("Play against Beginner").markup.lower()
    session = page.send(Start({})).session
    assert never_rated(session) == ""
    settings = session.match.settings
    assert (settings.variant.name == "dutch") == ("play" not in last)
    assert (settings.length == 7) == ("length" not in last)


def test_the_start_screen_says_that_the_tutor_keeps_a_match_from_counting():
    assert "Not rated while the tutor is on." in Driver().prefer(tutor="on").go("new").markup


def test_a_loss_stays_after_late_help_a_second_try_or_its_deletion(kernel):
    page = Driver(MATCH, kernel)
    other, identity = second_tab(page), page.session.id
    lose(page)
    assert "Not rated" in card(lose(play(other.type("hint"))))
    page.settle().go("library").send(library.Delete((identity,)))
    page.day += 40
    page = Driver("library", after=page)
    assert identity not in page.texts("save")
    assert losses(page) == ONE_LOSS


def test_a_copy_that_looks_ahead_spoils_the_match(kernel):
    page = Driver(f"{MATCH}&cube=off", kernel)
    other = second_tab(page)
    play(page)
    assert "also played in another tab" in card(lose(play(play(other, -1))))
    assert losses(lose(page.settle())) == {}


def another_device(page, kernel=None):
    other = Driver(kernel=kernel)
    other._secrets, other._times = page._secrets, page._times
    return other


def test_two_devices_come_to_the_same_rating_by_their_backups(kernel):
    page = win(Driver())
    other = lose(another_device(page, kernel).go(MATCH))
    ours, theirs = backup_of(page), backup_of(other)
    page.drop_file(theirs).drop_file(theirs)
    assert standing(page.model) == standing(other.drop_file(ours).model)
    assert (standing(page.model).matches, losses(page)) == (2, ONE_LOSS)


def test_help_on_another_device_strikes_the_result_once_they_meet(kernel):
    page = Driver(MATCH, kernel)
    session = page.session
    other = another_device(page, kernel).drop_file(backup_of(page))
    other.send(library.OpenMatch(session.id)).type("hint")
    assert losses(lose(page.send(Back()))) == ONE_LOSS
    assert standing(page.drop_file(backup_of(other)).model) == Standing()


def released_save(match):
    seats = {"opponent": "casual", "dice": "random", "bottom": 0, "own": [0], "steps": []}
    record = to_document(match, private=True)
    return json.dumps({"save": 1, "id": "saved", "record": record, "studying": False} | seats)


def test_an_imported_match_counts_for_nothing_and_a_releases_for_the_dice_alone():
    rolls = played_match().games[0].rolls
    page = Driver().drop_file(write_record(played_match())).go("ladder")
    assert "too few rolls" in page.press("Are the dice fair?").markup
    page = Driver("ladder", save=released_save(played_match())).press("Are the dice fair?")
    assert f"1 game against the computer, with {rolls} rolls." in page.markup
    assert standing(page.model) == Standing()


def test_the_dice_of_all_games_add_up_and_are_reached_from_the_dice_dialog():
    page, log = win(win(Driver())), played_match().games[0]
    page.open(routes.Dice()).press("All games against the computer")
    thrown = [(each.player, getattr(each.action, "dice", None)) for each in log.entries[1:]]
    own = [dice for player, dice in thrown if dice and player == played_match().winner]
    doubles = sum(first == second for first, second in own)
    told = f"Doubles You {2 * doubles} of {2 * len(own)} Chance gives about {round(len(own) / 3)}"
    assert told in words(page.page.html["sheet"])
    assert "within what chance gives" in page.markup
