import random
import re
from dataclasses import replace
from pathlib import Path

import pytest

from bgcore.analysis.ladder import MEASURED_PR, RATINGS, Outcome, Standing, standings
from bgcore.analysis.review.match_review import Totals
from bgcore.analysis.statistics import chance
from bgcore.analysis.statistics.grades import grade
from bgcore.analysis.statistics.rolls import Thrown, both_sides, tally
from bgcore.engine.levels import LEVELS
from bgcore.formats import parse_action, parse_position
from bgcore.rules import VARIANTS, Game, Settings
from bgcore.rules.dice import Seed
from bgcore.rules.match import GameLog
from tests.games import random_match

DOCS = Path(__file__).parents[2] / "docs"


def test_the_levels_ratings_rise_and_are_those_of_the_docs():
    assert list(RATINGS) == list(LEVELS)
    assert list(RATINGS.values()) == sorted(set(RATINGS.values()))
    figures, manual = (
        (DOCS / f"{name}.md").read_text("utf-8") for name in ("figures", "statistics")
    )
    assert all(f"| {pr} ± " in figures for pr in MEASURED_PR.values())
    assert re.search(" . ".join(map(str, RATINGS.values())), manual)


@pytest.mark.parametrize(
    ("lead", "experience", "length", "won", "change"),
    [
        (0, 400, 1, True, 2),
        (0, 400, 9, False, -6),
        (0, 99, 1, True, 8),
        # 1 / (1 + 10 ** (1000 * 2 / 2000)) is 1 in 11.
        (-1000, 400, 4, True, 8 * 10 / 11),
        (-1000, 400, 4, False, -8 / 11),
    ],
)
def test_a_result_moves_the_rating_by_fibss_formula(lead, experience, length, won, change):
    rating = RATINGS["casual"] + lead
    after = Standing(rating, experience).after("id", Outcome(0, length, "casual", won))
    assert (after.rating - rating, after.change) == pytest.approx((change, change))


def test_results_count_in_the_order_in_which_they_ended_and_struck_ones_not_at_all():
    outcomes = {"a": Outcome(3, 1, "casual", True), "b": Outcome(2), "c": Outcome(1, 5, "expert")}
    assert [each.last for each in standings(outcomes)] == ["", "c", "a"]


@pytest.mark.parametrize(
    ("wins", "level"),
    [
        ({"beginner": 2}, "beginner"),
        ({"beginner": 3}, "casual"),
        ({"advanced": 4, "deepest": 1}, "expert"),
        ({"deepest": 3}, "deepest"),
    ],
)
def test_the_next_rung_is_above_the_highest_with_three_wins(wins, level):
    assert Standing(wins=wins).next_level == level


@pytest.mark.parametrize(
    ("pr", "name"),
    [
        (0, "World champion level"),
        (5, "Expert level"),
        (12.4, "Advanced level"),
        (40, "Beginner level"),
    ],
)
def test_a_pr_has_a_name(pr, name):
    totals = Totals(pr, pr, None, 0, 0, 10, 0, 0, {})
    assert (grade(totals).name, grade(replace(totals, decisions=9))) == (name, None)


def logged(start, *actions):
    log = GameLog(start, seed=Seed("secret"))
    for action in actions:
        log = log.apply(parse_action(action))
    return log


def test_rolls_are_counted_for_the_side_that_threw_them():
    actions = "roll 2 2", "roll 1 3", "8/5 6/5", "roll 4 4", "8/4(2) 13/9(2)", "roll 6 5"
    log = logged(Game.start(Settings()), *actions)
    first, second = (
        Thrown(rolls=1, doubles=1, pips=16, games=1),
        Thrown(starts=1, rolls=1, pips=11, games=1),
    )
    assert both_sides([tally(log, 1)]) == (first, second)
    assert both_sides([tally(log, 0)]) == (second, first)
    assert not any(tally(replace(log, seed=None), 1))
    later = both_sides([tally(replace(log, seed=Seed("", 3)), 1)])
    assert later == (Thrown(games=1), second._replace(starts=0))


def test_a_starter_who_rolls_again_has_a_start_and_a_roll():
    log = logged(Game.start(Settings(reroll_opening=True)), "roll 1 3", "roll 5 5")
    assert both_sides([tally(log, 1)]) == (Thrown(games=1), Thrown(1, 1, 1, 20, games=1))


@pytest.mark.parametrize(("roll", "entered"), [("6 5", 0), ("6 4", 1)])
def test_entering_is_measured_against_the_points_that_were_closed(roll, entered):
    log = logged(parse_position("standard:bar,6x14:6x7,5x7,4"), f"roll {roll}")
    assert chance.entries(*both_sides([tally(log, 1)]))[:3] == (entered, 1, 32 / 36)


def test_fair_dice_are_usual_in_every_rule_set_and_loaded_ones_are_not():
    logs = [random_match(Settings(each), n).games[0] for n, each in enumerate(VARIANTS.values())]
    yours, its = both_sides(tally(replace(log, seed=Seed("")), 1) for log in logs)
    for measure in (chance.doubles, chance.pips, chance.entries):
        assert all(
            each.tries > 40 and each.is_usual for each in (measure(yours, its), measure(its, yours))
        )
    assert not chance.doubles(its._replace(doubles=its.rolls // 3), yours).is_usual
    assert not chance.starts(yours, its).is_telling


def test_the_spread_of_the_pips_is_that_of_real_rolls():
    dice, measure = random.Random(0), chance.pips(Thrown(rolls=1), Thrown())
    rolls = [(dice.randint(1, 6), dice.randint(1, 6)) for _ in range(5000)]
    squares = [((a + b) * (1 + (a == b)) - measure.expected) ** 2 for a, b in rolls]
    assert measure.expected == pytest.approx(49 / 6)
    assert sum(squares) / len(squares) == pytest.approx(measure.variance, rel=0.05)
