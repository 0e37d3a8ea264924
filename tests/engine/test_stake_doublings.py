"""Where every 1-2 doubles the stake, a long game is worth more to its winner."""

import pytest

from bgcore.engine.checker_play import rank_doubles, rank_plays
from bgcore.engine.levels import LEVELS
from bgcore.formats import parse_position
from bgcore.rules import BAR
from tests.fixed_evaluator import FixedEvaluator

WON = "acey-deucey:6x3,5x3,4x2:13x3,10x3,8x4,6x5"
ON = ":stake_doubles=on"


@pytest.fixture(scope="module")
def ranked():
    kernel = FixedEvaluator()
    return lambda rank, text: kernel.think(rank(parse_position(text), LEVELS["expert"]))


def test_a_sure_winner_gains_by_taking_its_time(ranked):
    plain, growing = (
        {each.die: each.equity for each in ranked(rank_doubles, f"{WON}:choose{options}")}
        for options in ("", ON)
    )
    assert growing[1] - growing[6] > plain[1] - plain[6] + 0.15


def test_the_winning_play_gets_what_is_paid(ranked):
    assert ranked(rank_plays, f"acey-deucey:2:6x9:43{ON}")[0].equity == pytest.approx(9)


def test_a_hit_gains_less_since_a_loss_after_it_comes_later(ranked):
    def gain(options):
        choices = ranked(
            rank_plays, f"acey-deucey:24x2,13x5,8x3,6x5:24x2,13x4,7,8x3,6x5:65{options}"
        )
        hit, other = (
            max(each.equity for each in choices if each.play.position.opponent[BAR] == hits)
            for hits in (1, 0)
        )
        return hit - other

    assert gain(ON) < gain("") - 0.05
