import pytest

import bgcore
from bgcore.analysis.dice_check import verify
from bgcore.errors import FormatError, IllegalActionError
from bgcore.formats import read_record, write_record
from bgcore.rules import VARIANTS, Double, Move, Phase, Resign, Roll, Take, plays

pytestmark = pytest.mark.usefixtures("kernel")


def first_play(game):
    if game.phase is Phase.MOVE:
        return Move.of(plays(game.position, game.dice)[0].steps)
    return {Phase.DOUBLED: Take(), Phase.CHOOSE: "choose 6", Phase.RESIGNED: "reject"}.get(
        game.phase
    )


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_match_ends_in_every_rule_set_with_dice_that_can_be_checked(variant):
    match = bgcore.play(bgcore.Engine("advanced"), first_play, seed=1, variant=variant)
    assert match.winner is not None
    assert match.players == ("advanced", "first_play")
    assert read_record(write_record(match)) == match
    assert all(check.checked == check.rolls and not check.mismatches for check in verify(match))


def test_only_the_seed_decides_the_dice():
    def lucky(game):
        return first_play(game) or Roll((6, 6))

    def session(player, seed):
        return bgcore.play(player, player, 0, seed, variant="hypergammon", games=2)

    match = session(first_play, 5)
    assert (len(match.games), match.players) == (2, ("first_play A", "first_play B"))
    assert match.games[0].entries != match.games[1].entries
    assert session(lucky, 5).games == match.games != session(first_play, 6).games
    assert session(lucky, None).games != session(lucky, None).games


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ("24/1", "“24/1” in standard:24x2"),
        (Double(), "“double” in standard:"),
        (None, "Play the dice first"),
        (42, "neither an Action nor its text"),
        ("resing", "is not an action"),
        (Resign(1), "just rejected"),
    ],
)
def test_a_bad_answer_is_named_with_its_player_and_position(answer, message):
    def careless(game):
        return answer

    with pytest.raises(IllegalActionError, match=f"^careless answered .*{message}"):
        bgcore.play(careless, first_play, seed=1, cube=False)


def test_a_functions_own_error_is_raised_as_it_is():
    with pytest.raises(ZeroDivisionError):
        bgcore.play(first_play, lambda game: 1 / 0)


def test_what_cannot_be_played_is_refused():
    with pytest.raises(FormatError, match="goes with length=0"):
        bgcore.play(first_play, first_play, length=3, games=2)
    with pytest.raises(TypeError, match="an Engine or a function"):
        bgcore.play("expert", first_play)


def test_a_function_may_answer_with_an_engines_ranked_play():
    engine = bgcore.Engine("expert")

    def ranked(game):
        return engine.plays(game)[0] if game.dice else engine.choose(game)

    def games(player):
        return bgcore.play(player, first_play, seed=3, variant="hypergammon").games

    assert games(ranked) == games(engine)
