"""Playing a position out: the table, the tally, and all that it must leave alone."""

import pytest

from bgcore.formats import format_position
from bgcore.rules import VARIANTS, Game, Settings, Take
from bgcore.storage.kinds.playouts import PLAYOUT
from bgcore.storage.kinds.profile import DECISION
from bgcore.ui.app import routes
from bgcore.ui.app.inputs import Key
from bgcore.ui.app.messages import Back
from bgcore.ui.play.messages import Rematch
from bgcore.ui.playout import messages as m
from bgcore.ui.playout.state import PlayingOut, Tally
from tests.ui.driver import Driver
from tests.ui.test_ladder import MATCH, another_device, words
from tests.ui.test_library import backup_of
from tests.ui.test_taking_back import play

LAST_ROLL = "standard:5,2:1"
"""19 of the 36 rolls win, so it is a double and a take, worth 4/36."""
MIDDLE = "standard:24,13x4,8x3,6x5,5x2:24x2,13x4,8x2,6x5,4x2:42:cube=off"


def opened(position, kernel):
    return Driver(f"playout={position}", kernel)


def to_the_end(page):
    for _decision in range(10):
        if page.phase == "over":
            return page
        if page.phase == "move":
            play(page)
        else:
            page.type({"cube": "take", "resign": "accept"}.get(page.phase, "roll"))
    raise AssertionError("The game goes on.")


def panel(page):
    return words(page.page.html["coach"])


def games(page):
    return [PLAYOUT.parse(text) for text in page.texts("playout").values()]


def test_each_side_has_its_tally_beside_the_equity_and_luck_is_taken_out(kernel):
    page = Driver(f"position={LAST_ROLL}", kernel).press("Play from here", "Play it out")
    assert "Equity for White: +0.111" in panel(page)
    to_the_end(page.press("Play as White").type("double"))
    assert "Without luck +0.111 White against World class 1 game" in words(page.page.html["result"])
    # Not doubling costs half of the equity.
    to_the_end(page.press("Play again"))
    to_the_end(page.press("Other side"))
    page.type("next", "pass")
    page = page.reloaded()
    while not isinstance(page.mode, Tally):
        page.send(Back())
    black, white = panel(page).split("White against")[:2]
    assert "Without luck −0.556 ±" in black
    assert "Equity −0.111" in black
    assert "Without luck +0.083 ±" in white
    assert sorted(abs(each.points) for each in games(page)) == [1, 1, 2, 2]
    assert all(each.score[0] == each.points for each in games(page))


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_game_begins_at_the_position_with_its_score_and_new_dice(kernel, variant):
    start = format_position(Game.start(Settings(VARIANTS[variant])).position)
    page = opened(f"{start}:64:length=7:score=2-4&turn=black", kernel)
    page.send(m.ChooseLevel({"level": "beginner"})).press("Play as Black")
    position, seeds = page.position, set()
    assert position == f"{start}:64:length=7:score=2-4"
    for _game in range(2):
        assert (page.position, page.session.bottom) == (position, 1)
        seeds.add(play(play_until_dice(page)).session.log.seed)
        page.press("Menu", "Stop and count it").press("Play as Black")
    assert len(seeds) == 2
    assert "Black against Beginner 2 games: 0 won, 0 lost" in panel(page.send(Back()))
    assert "…" not in panel(page)


def play_until_dice(page):
    play(page)
    while page.phase != "move":
        page.type({"cube": "take", "choose": "choose 3"}.get(page.phase, "roll"))
    return page


def test_the_match_in_play_and_the_rating_are_left_alone(kernel):
    page = play(Driver(MATCH, kernel))
    table, before = page.mode, {key: item.text for key, item in page.host.profile.items.items()}
    page.go(f"playout={LAST_ROLL}:length=1").press("Play as White").type("hint")
    to_the_end(page).send(Rematch())
    assert isinstance(page.mode, PlayingOut)
    assert page.model.modes[0] == table
    page = page.reloaded()
    assert page.model.modes[0].session.match == table.session.match
    items = page.host.profile.items
    assert {key: item.text for key, item in items.items() if key.kind != "playout"} == before


def test_a_moment_of_a_match_at_the_desk_is_played_out_and_close_leads_back_there(kernel):
    page = Driver("play=standard&length=5&dice=manual", kernel).type("roll 3 1", "8/5 6/5")
    page.type("roll 6 2", "24/18 13/11").send(routes.Look((0, 3)))
    desk, position = page.mode, page.position
    assert page.press("Menu", "Play it out", "Play as Black").position == position
    assert page.press("Close", "Close").mode == desk


def test_playing_out_a_rated_matchs_own_position_is_help_in_that_match(kernel):
    page = play(play(Driver(f"{MATCH}&cube=off", kernel))).send(routes.PlayOut())
    assert page.model.modes[0].session.match.helped


HELP = {
    "a hint": lambda page: page.type("hint"),
    "a take-back": lambda page: play(page).type("takeback"),
    "the tutor": lambda page: play(page.prefer(tutor="on")).prefer(tutor="off").reloaded(),
    "the desk": lambda page: page.send(routes.Review()).reloaded().send(Back()),
    "a play-out from there": lambda page: page.send(routes.PlayOut()).press("Continue as White"),
}


@pytest.mark.parametrize("help_", HELP)
def test_a_game_with_help_is_counted_apart(kernel, help_):
    page = HELP[help_](opened(MIDDLE, kernel).press("Play as White"))
    play(page).press("Menu", "Stop and count it")
    play(page.press("Play as White").tap(8).type("undo")).press("Menu", "Stop and count it")
    assert "White against World class 1 game" in panel(page)
    assert "White against World class · With help 1 game" in panel(page)
    assert not page.session.match.helped


LYING_ON_THE_TABLE = {
    "a hint": lambda page: page.type("hint"),
    "the tutor's warning": lambda page: page.prefer(tutor="on").type("6/2 5/3"),
    "a checker that is picked up": lambda page: page.prefer(tap_to_select="on").tap(13),
}


@pytest.mark.parametrize("name", LYING_ON_THE_TABLE)
def test_esc_first_puts_away_what_lies_on_the_table(kernel, name):
    page = LYING_ON_THE_TABLE[name](opened(MIDDLE, kernel).press("Play as White"))
    assert page.host.depth == 3
    assert isinstance(page.send(Key("Escape")).mode, PlayingOut)
    assert (page.model.aside, page.mode.table.picked, page.host.depth) == (None, None, 2)
    assert isinstance(page.send(Key("Escape")).mode, Tally)


def test_an_unfinished_game_is_taken_up_again_with_its_steps_and_dice(kernel):
    page = play(opened(MIDDLE, kernel).press("Play as White"))
    step = next(message for _names, message in page.buttons() if message.kind == "TakeStep")
    session = page.send(step).session
    assert page.reloaded().session == session
    page = page.reopened().press("Study", "Play it out", "1 game · Unfinished", "Continue as White")
    assert (page.session, len(games(page))) == (session, 1)


def test_a_game_that_is_stopped_before_any_decision_leaves_nothing(kernel):
    assert not games(opened(MIDDLE, kernel).press("Play as White", "Menu", "Stop and count it"))


def test_a_game_goes_on_in_one_tab_only_and_counts_once(kernel):
    page = opened(LAST_ROLL, kernel).press("Play as Black")
    other = Driver(page.host.place[1], kernel, after=page)
    page.type("pass")
    # It has not heard yet, and its end is the later one.
    other.runner.send(routes.CarryOut(other.session.game, Take()))
    assert isinstance(other.settle().mode, Tally)
    assert "another tab" in other.model.notice.text
    assert "1 game: 0 won, 1 lost Average −1.000" in panel(other)
    assert [each.points for each in games(page)] == [-1]


def test_two_devices_add_their_games_up_and_a_tally_can_be_cleared(kernel):
    page = opened(LAST_ROLL, kernel).press("Play as Black").type("pass")
    other = another_device(page, kernel).go(f"playout={LAST_ROLL}&turn=black")
    backup = backup_of(other.press("Play as White").type("pass"))
    page.drop_file(backup).drop_file(backup).go(f"playout={LAST_ROLL}")
    assert "Black against World class 2 games: 0 won, 2 lost" in panel(page)
    assert page.press("Lost 1 point · without luck −1.000").mode.feature == "desk"
    assert not games(page.send(Back()).press("Clear the tally", "Delete"))


def test_the_luck_is_worked_out_after_a_reload_if_the_engine_had_no_time(kernel):
    page = opened(LAST_ROLL, kernel).press("Play as White")
    page.host.kernel = None
    assert "Luck …" in words(to_the_end(page).page.html["result"])
    page.host.kernel = kernel
    assert "Without luck +0.056 White against" in words(page.reloaded().page.html["result"])


def test_a_damaged_game_is_refused_and_hinders_nothing(kernel):
    page = opened(LAST_ROLL, kernel).press("Play as Black").send(Back())
    ((identity, text),) = page.texts("playout").items()
    page.put_elsewhere("playout", identity, text.replace('"double"', '"take"'))
    assert "action 1" in page.send(m.OpenGame(identity)).refusal
    assert page.send(Key("Enter")).mode.identity != identity
    assert "2 games" in page.go("playout").markup


@pytest.mark.parametrize(
    ("steps", "why"),
    [
        (lambda page: page.go("playout=standard:1:nonsense"), "nonsense"),
        (lambda page: page.go("playing-out=gone"), "no longer here"),
        (lambda page: page.go("play=standard&dice=manual").send(routes.PlayOut()), "opening roll"),
        (lambda page: page.go("edit").press("Empty", "Play it out"), "checker"),
    ],
)
def test_what_cannot_be_played_out_is_refused(steps, why):
    assert why in steps(Driver()).refusal


def test_a_decision_that_is_open_against_a_friend_gets_no_opinion(kernel):
    def set_open(position):
        text = DECISION.item("match", position).text
        return page.put_elsewhere(DECISION.name, "match", text)

    page = opened(MIDDLE, kernel)
    assert "Equity for White: …" in panel(set_open(MIDDLE))
    assert "with a friend" in page.press("Play as Black").refusal
    assert "with a friend" in Driver(f"playout={MIDDLE}", kernel, after=page).refusal
    # Nor does the computer play it, once a game has led there.
    set_open("standard:6x2:6,2:cube=off").go("playout=standard:6,5:6x2:21:cube=off")
    page.press("Play as White").type("5/2")
    assert page.phase == "thinking"
    assert "with a friend" in page.model.notice.text
