import pytest

from bgcore.analysis.cube.race_counts import by_effective_pips, race_counts
from bgcore.formats import parse_position


def counted(engine, text):
    game = parse_position(text)
    return engine.think(game.settings.variant, race_counts(game))


@pytest.mark.parametrize(
    ("sides", "expected"),
    [
        # 70 pips and nothing to add, plus a seventh, against 77 with nothing to add.
        ("6x5,5x4,4x3,3x2,2:7,6x6,5x4,4x2,3x2", (80, 77, True, True)),
        # 30 + 4 (aces) + 2 (deuces) + 1 (treys) + 3 (gaps) + 5, against 38 + 2 (aces) + 1 (gap).
        ("9,3x4,2x3,1x3:6x3,5x2,3x2,2,1x2", (45, 41, True, True)),
        # 21 + 3 against 24: the count exceeds by none, so it is a pass.
        ("6,5,4,3,2,1:6,5,4,3x2,2,1", (24, 24, True, False)),
        ("6x2,5x2,4x2:6x2,5x2,4,3", (34, 29, False, True)),
    ],
)
def test_keith_counts_agree_with_worked_examples(engine, sides, expected):
    assert counted(engine, f"standard:{sides}")["keith"][:4] == expected


def test_a_redouble_needs_a_pip_more(engine):
    sides = "standard:6x2,5x2,4x2:6x2,5x2,4x2"
    assert counted(engine, sides)["keith"].double
    assert not counted(engine, f"{sides}:cube=2:owner=mover")["keith"].double


@pytest.mark.parametrize(
    ("theirs", "verdict"),
    [("7", (False, True)), ("8", (True, True)), ("12", (True, True)), ("13", (True, False))],
)
def test_pips_double_at_8_and_pass_beyond_12_percent(engine, theirs, verdict):
    assert counted(engine, f"standard:10x10:10x10,{theirs}")["pips"][2:4] == verdict


def test_effective_pips_are_the_known_ones(engine):
    # Seven times the rolls plus one for a stack, and 7.07 wasted by the best-placed home.
    count = counted(engine, "standard:1x10:6x7,5x5,4x3")["epc"]
    assert (count.mover, count.opponent, count.estimated) == (36, 86.1, False)
    outside = counted(engine, "standard:13x2,8x3,6x4,5x3,4x3:6")["epc"]
    assert outside.estimated
    assert outside.mover == pytest.approx(101 + 7.5, abs=0.7)


@pytest.mark.parametrize(
    ("rolls", "double", "redouble", "take"),
    [
        (3, True, True, False),
        (4, True, True, True),
        (5, True, False, True),
        (6, False, False, True),
    ],
)
def test_effective_pips_judge_roll_positions_as_the_books_do(rolls, double, redouble, take):
    count = 7 * rolls + 1
    assert by_effective_pips(count, count, redouble=False)[2:4] == (double, take)
    assert by_effective_pips(count, count, redouble=True).double == redouble


def test_counts_are_given_only_where_they_have_a_meaning(engine):
    assert counted(engine, "standard:24:24") == {}
    assert counted(engine, "acey-deucey:6x2:5x3") == {"pips": (12, 15, None, None, False)}
    assert counted(engine, "dutch:6x2:5x3").keys() == {"pips", "keith", "epc"}
