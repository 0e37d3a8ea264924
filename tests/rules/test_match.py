import pytest

from bgcore.errors import FormatError, IllegalActionError
from bgcore.formats import parse_action, parse_position
from bgcore.rules import VARIANTS, Match, Phase, Settings, scoring
from bgcore.rules.cube import against_offering

OPENED = ("roll 3 1", "8/5 6/5")
"""Player 1 is then to roll."""


def played(settings, *actions):
    match = settings if isinstance(settings, Match) else Match(settings)
    for action in actions:
        match = match.apply(parse_action(action))
    return match


def won(match, winner, level):
    opening = "roll 1 2" if winner == 0 else "roll 2 1"
    return played(match.next_game(), opening, f"resign {level}", "accept")


def refusal(settings, *actions):
    with pytest.raises(IllegalActionError) as error:
        played(settings, *actions)
    return error.value.code


def test_the_higher_die_starts():
    assert played(Settings(), "roll 4 4", "roll 2 5").game.turn == 1


def test_there_is_one_crawford_game():
    match = won(won(won(Match(Settings(length=5)), 1, 2), 0, 2), 0, 2)
    assert match.score == (4, 2)
    assert refusal(match.next_game(), *OPENED, "double") == "crawford"
    match = won(match, 1, 1)
    match = played(match.next_game(), *OPENED, "double", "pass")
    assert match.score == (4, 4)
    assert not match.next_game().game.crawford


def test_crawford_can_be_switched_off():
    match = won(Match(Settings(length=3, crawford=False)), 0, 2).next_game()
    assert played(match, *OPENED, "double").game.phase is Phase.DOUBLED


def test_a_score_is_not_capped_and_ends_the_match():
    match = won(Match(Settings(length=2)), 1, 3)
    assert (match.score, match.winner) == ((0, 3), 1)
    with pytest.raises(IllegalActionError, match="match is over"):
        match.next_game()


def test_a_dead_cube_is_legal_but_not_offered():
    match = played(Settings(length=1), *OPENED)
    assert against_offering(match.game).code == "dead-cube"
    assert played(match, "double", "take").game.cube.value == 2


def test_only_the_owner_redoubles():
    taken = (*OPENED, "double", "take", "roll 3 1", "8/5 6/5")
    assert played(Settings(), *taken, "double", "take").game.cube == (4, 1)
    assert refusal(Settings(), *taken, "roll 6 5", "24/13", "double") == "not-your-cube"


def test_a_beaver_keeps_the_cube():
    beavered = played(Settings(beavers=True), *OPENED, "double", "beaver")
    assert played(beavered, "take").game.cube == (4, 0)
    assert played(beavered, "pass").score == (2, 0)


def test_automatic_doubles_stop_at_their_limit_and_leave_jacoby_in_force():
    settings = Settings(jacoby=True, automatic_doubles=1)
    match = played(settings, "roll 2 2", "roll 5 5", "roll 3 1", "resign 2", "accept")
    assert match.score == (0, 2)


def test_a_rejected_resignation_goes_back_to_the_decision():
    doubled = played(Settings(), *OPENED, "double")
    assert played(doubled, "resign 1", "reject").game == doubled.game


def test_every_one_two_doubles_the_stake():
    settings = Settings(VARIANTS["acey-deucey"], stake_doubles=True)
    turn = ("roll 2 1", "hand/24 hand/23", "choose 6", "hand/19(4)")
    assert played(settings, *turn, "roll 1 2", "resign", "accept").score == (0, 60)


@pytest.mark.parametrize(
    ("settings", "actions", "code"),
    [
        (Settings(), ["double"], "too-early"),
        (Settings(), ["roll 3 1", "double"], "too-late"),
        (Settings(), ["roll 7 1"], "bad-die"),
        (Settings(), ["roll 3 1", "roll 3 1"], "wrong-phase"),
        (Settings(), ["roll 2 1", "24/21", "choose 3"], "wrong-phase"),
        (Settings(), [*OPENED, "take"], "no-double"),
        (Settings(), [*OPENED, "accept"], "no-resignation"),
        (Settings(), [*OPENED, "resign 4"], "bad-level"),
        (Settings(cube=False), [*OPENED, "double"], "no-cube"),
        (Settings(length=5, beavers=True), [*OPENED, "double", "beaver"], "no-beavers"),
        (Settings(VARIANTS["acey-deucey"]), ["roll 3 1", "resign 2"], "no-levels"),
    ],
)
def test_refusals(settings, actions, code):
    assert refusal(settings, *actions) == code


@pytest.mark.parametrize(
    ("position", "levels"),
    [
        ("standard:13,6x14:13,6x14", (1, 2, 3)),
        ("standard:13,6x14:6x15", (1, 2)),
        ("standard:19,6x14:1x2", (1, 2, 3)),
        ("standard:bar,6x13:13,6x14", (1,)),
        ("standard:13,6x14:13,6x14:jacoby=on", (1,)),
    ],
)
def test_only_what_can_still_be_lost_is_offered(position, levels):
    assert scoring.resignations(parse_position(position)) == levels


@pytest.mark.parametrize("wrong", [{"length": -1}, {"cube": "no"}, {"stake": float("nan")}])
def test_bad_settings_are_named(wrong):
    with pytest.raises(FormatError, match=next(iter(wrong))):
        Settings(**wrong)
