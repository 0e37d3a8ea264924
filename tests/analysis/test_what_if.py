import pytest

from bgcore.analysis.advice import advise
from bgcore.analysis.cube.score_table import Away
from bgcore.analysis.judging.what_if import Shift, changed, smallest_flips
from bgcore.engine.levels import LEVELS
from bgcore.errors import BackgammonError
from bgcore.formats import format_position, parse_position
from bgcore.rules import Phase
from bgcore.rules.game import Cube

START = "standard:24x2,13x5,8x3,6x5:24x2,13x5,8x3,6x5"
RACE = "standard:10x2,8x3,6x4,5x3,4x3:11x2,9x3,6x4,5x3,4x3"
LEVEL = LEVELS["world-class"]


def flips_of(engine, text):
    game = parse_position(text)
    advice = engine.think(game.settings.variant, advise(game, LEVEL))
    return game, advice, engine.think(game.settings.variant, smallest_flips(game, advice, LEVEL))


@pytest.mark.parametrize(
    "text",
    [
        RACE,
        f"{RACE}:offer=double:length=7:score=1-3",
        f"{START}:43",
        f"{START}:43".replace("standard", "dutch"),
        "acey-deucey:13x2,8,6x4:20,6x6:43",
        "acey-deucey:handx9,22x2,19x2,14x2:handx11,20x2,12x2:choose",
    ],
)
def test_each_change_that_is_offered_does_change_the_hint(engine, text):
    game, advice, flips = flips_of(engine, text)
    assert flips
    for flip in flips:
        hint = engine.think(game.settings.variant, advise(changed(game, flip.change), LEVEL))
        assert hint == flip.advice
        assert (hint.verdict, hint.options[0].label) != (advice.verdict, advice.options[0].label)


def test_no_smaller_shift_changes_a_race_verdict(engine):
    game, advice, flips = flips_of(engine, RACE.replace("11x2,9x3", "11x3,10x2"))
    first = flips[0].change
    size = abs(first.source - first.target)
    assert size > 1
    for player, source in ((0, 10), (0, 8), (0, 6), (1, 11), (1, 10), (1, 6)):
        for target in (source - size + 1, source + size - 1):
            other = changed(game, Shift(player, source, target))
            assert (
                engine.think(game.settings.variant, advise(other, LEVEL)).verdict == advice.verdict
            )


def test_the_score_and_the_cube_are_offered_too(engine):
    _game, advice, flips = flips_of(engine, "standard:1x10:1x10")
    assert advice.verdict == "double-take"
    assert [each.advice.verdict for each in flips if isinstance(each.change, Cube)] == [
        "no-double-take"
    ]
    assert any(isinstance(each.change, Away) for each in flips)


def test_a_checker_that_is_put_on_a_blot_hits_it_and_points_are_refused():
    game = parse_position("standard:13x2:20,19x2")
    assert format_position(changed(game, Shift(0, 13, 5))) == "standard:13,5:bar,19x2"
    assert format_position(changed(game, Shift(1, 20, 21))) == "standard:13x2:21,19x2"
    for shift in (Shift(0, 13, 6), Shift(0, 12, 11), Shift(0, 13, 26)):
        with pytest.raises(BackgammonError):
            changed(game, shift)


def test_an_offer_that_a_change_makes_impossible_is_withdrawn():
    game = parse_position(f"{RACE}:offer=double:cube=2:owner=mover")
    assert changed(game, Away(5, 5)).phase is Phase.DOUBLED
    assert changed(game, Cube(2, 1)).phase is Phase.ROLL
    crawford = changed(game, Away(3, 1, crawford=True))
    assert (crawford.phase, crawford.cube) == (Phase.ROLL, Cube())
