import pytest

from bgcore.api.runner import Runner
from bgcore.engine.checker_play import rank_doubles, rank_plays
from bgcore.engine.levels import LEVELS
from bgcore.formats import format_play, parse_position

strong = pytest.mark.parametrize("level", ["expert", "world-class"])


@pytest.fixture(scope="module")
def best():
    engine = Runner()

    def best(position, level="expert"):
        game = parse_position(position)
        rank = rank_plays if game.dice else rank_doubles
        return engine.think(game.settings.variant, rank(game, LEVELS[level]))[0]

    return best


@strong
def test_the_best_double_to_name_is_not_always_the_largest(best, level):
    # The anchors block 6s and 5s from the 10-point, so naming those moves nothing and loses the
    # extra roll. 4-4 brings all four checkers safely home, and keeps it.
    assert best("acey-deucey:10x4:21x2,20x2,6x11:choose", level).die == 4


@strong
def test_a_one_two_is_judged_with_the_double_that_follows(best, level):
    # A named 6-6 takes the last four off before the other side can roll.
    choice = best("acey-deucey:6x4,2,1:1x4:21", level)
    assert choice.chances.win > 0.98
    assert choice.equity == pytest.approx(4, abs=0.5)


def test_in_a_lost_game_it_saves_checkers(best):
    choice = best("acey-deucey:6x6,4,3:1:43")
    assert format_play(choice.play.steps) == "4/off 3/off"
    assert choice.equity == pytest.approx(-6, abs=0.5)


def test_a_payment_counts_only_up_to_what_the_match_needs(best):
    assert best("acey-deucey:1:6x12:43").equity == pytest.approx(12)
    needs_four = [best(f"acey-deucey:1:6x{left}:43:length=4").equity for left in (1, 5, 12)]
    assert needs_four[0] < needs_four[1] == pytest.approx(needs_four[2])


def test_in_dutch_the_right_to_hit_is_worth_having(best):
    position = "dutch:24x3,22x3,19x3,13x3,10x3{}:24x3,22x3,20x3,19x2,18,17,16,14:21"
    assert best(position.format(",hits")).equity > best(position.format("")).equity
