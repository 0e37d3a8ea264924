from dataclasses import replace

import pytest
from hypothesis import given, strategies

from bgcore.errors import BackgammonError
from bgcore.formats import format_position, parse_position
from bgcore.rules import VARIANTS, Phase
from tests.formats.matches import START, fewer_examples, matches


@pytest.mark.parametrize("variant", VARIANTS)
@fewer_examples
@given(data=strategies.data())
def test_every_decision_of_a_game_round_trips(variant, data):
    for entry in data.draw(matches(variant)).games[-1].entries[::3]:
        game = entry.before
        if game.phase not in (Phase.OPENING, Phase.RESIGNED):
            # Neither bears on a decision, so the text holds neither.
            settings = replace(game.settings, automatic_doubles=0)
            game = replace(game, settings=settings, score=game.score if settings.length else (0, 0))
            assert parse_position(format_position(game), game.turn) == game


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        ("standard:6,24,6,bar:2x1:13", "standard:bar,24,6x2:2:31"),
        (" Dutch : 21, 22, BAR, hand×12 : hits,19x4 ", "dutch:handx12,bar,22,21:19x4,hits"),
        ("dutch:handx14,6:handx15", "dutch:handx14,6,hits:handx15"),
        ("acey-deucey:handx15:handx15:choose", None),
        ("acey-deucey-bar-first:bar:hand:55n:stakes=4:stake_doubles=on", None),
        ("standard::6x5", None),
        (f"{START}:cube=1:jacoby=off", START),
        (f"{START}:cube=4:owner=mover:offer=double:length=9:score=2-0:crawford=off", None),
        (f"{START}:cube=off:length=3", None),
    ],
)
def test_output_is_canonical(typed, canonical):
    assert format_position(parse_position(typed)) == (canonical or typed)


def test_a_position_with_a_side_borne_off_is_over():
    assert parse_position("standard::6x14,bar").result.points == 3


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("standard:6x5", "bad-position"),
        ("chess:6:6", "unknown-variant"),
        ("standard:27:6", "bad-checkers"),
        ("standard:6x16:6", "too-many-checkers"),
        ("standard:6:19", "shared-point"),
        ("standard::", "no-checkers"),
        ("standard:hand:6", "no-hand"),
        ("standard:bar,6x2,5x2,4x2,3x2,2x2,1x2:bar,6x2,5x2,4x2,3x2,2x2,1x2", "both-shut-out"),
        (f"{START}:71", "bad-dice"),
        (f"{START}:55n", "bad-dice"),
        (f"{START}:31:offer=double", "bad-dice"),
        (f"{START}:cube=3", "bad-field"),
        (f"{START}:length=3:score=3-0", "bad-field"),
        (f"{START}:length=5:crawford=game", "bad-field"),
        ("acey-deucey:6:6:cube=2", "bad-field"),
        (f"{START}:colour=red", "unknown-field"),
    ],
)
def test_a_bad_position_is_refused_with_its_cause(text, code):
    with pytest.raises(BackgammonError) as refusal:
        parse_position(text)
    assert refusal.value.code == code
