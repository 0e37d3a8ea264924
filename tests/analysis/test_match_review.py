import json
from itertools import product
from pathlib import Path

import pytest

from bgcore.analysis.advice import Advice
from bgcore.analysis.judging.judgement import Judgement
from bgcore.analysis.judging.luck import luck_of
from bgcore.analysis.review.finding import Finding, findings_document, read_review
from bgcore.analysis.review.match_review import examine, moments, totals
from bgcore.engine.levels import LEVELS
from bgcore.formats import parse_position
from bgcore.formats.files import read_match
from bgcore.rules import VARIANTS, Game, Match, Roll, Settings, apply
from bgcore.storage.kinds.reviews import REVIEW
from tests.formats.matches import CLUB, RECORD
from tests.games import random_match

SAMPLE = Path(__file__).parents[1] / "samples" / "review-1.json"
ROLLS = list(product(range(1, 7), repeat=2))


def reviewed(engine, match):
    return [
        engine.think(match.settings.variant, examine(match, *moment, LEVELS["expert"]))
        for moment in moments(match)
    ]


@pytest.mark.parametrize(
    "position",
    [
        "standard:24x2,13x5,8x3,6x5:24x2,13x4,9,8x3,6x5",
        "standard:bar,15,13x3,8x4,6x4,5x2:23,22x2,13x2,8x5,6x4,2:length=7:score=3-1",
        "standard:6x3,5x2,3x3:6x4,5x4:cube=2:owner=opponent",
        "dutch:22x3,20x2,19x2,18,16x2,13x2,12x3:20x3,19x4,18x2,17,14x2,11x3",
        "acey-deucey:handx8,23x2,20,19,18,17,13:handx8,22,21,20x2,19x3",
        "dutch:handx12,22,20x2:handx13,21x2",
        "acey-deucey:bar,9,3x2:20,6x2:stake_doubles=on:length=9",
    ],
)
def test_luck_averages_zero_over_the_36_rolls(engine, position):
    game = parse_position(position)
    luck = [engine.think(game.settings.variant, luck_of(game, dice)).luck for dice in ROLLS]
    assert sum(luck) / 36 == pytest.approx(0, abs=1e-5)
    assert min(luck) < -0.02 < 0.02 < max(luck)


def test_luck_averages_zero_over_the_opening_rolls_at_an_uneven_score(kernel):
    game = Game.start(Settings(length=5), (3, 0))
    luck = [
        kernel.think(luck_of(game, dice)).luck * (-1) ** apply(game, Roll(dice)).turn
        for dice in ROLLS
        if dice[0] != dice[1]
    ]
    assert sum(luck) == pytest.approx(0, abs=1e-4)


@pytest.mark.parametrize(
    "settings",
    [
        Settings(length=1),
        Settings(beavers=True, jacoby=True),
        Settings(VARIANTS["dutch"]),
        Settings(VARIANTS["acey-deucey"], 40, stake_doubles=True),
        pytest.param(Settings(VARIANTS["acey-deucey-bar-first"]), marks=pytest.mark.full),
    ],
    ids=lambda settings: f"{settings.variant.name}-{settings.length}",
)
def test_a_game_of_any_rule_set(engine, settings):
    match = random_match(settings, 4)
    findings = reviewed(engine, match)
    assert all(0 <= each.chance <= 1 for each in findings if each.chance is not None)
    assert (findings[-1].chance > 0.5) == (match.game.result.winner == 0)
    for player in (0, 1):
        total = totals(findings, match, player)
        assert total.pr > 5  # Random play is far from expert, even in a short game.
        assert 0 < sum(total.themes.values()) <= total.error_total + 1e-9
    level, _engine, again = read_review(
        json.loads(json.dumps(findings_document(findings, "expert")))
    )
    assert (level, [(each.game, each.index) for each in again]) == ("expert", moments(match))
    assert totals(again, match, 0).pr == pytest.approx(totals(findings, match, 0).pr, abs=0.01)


def test_luck_and_errors_account_for_the_result(engine):
    record = {"format": 1, "variant": "standard", "length": 0, "options": {"cube": False}}
    actions = ["roll 2 1", "move 5/2", "roll 6 6", "move 1/off"]
    game = {"position": "standard:5,2:1", "turn": 1, "actions": actions}
    match = read_match(json.dumps(record | {"games": [game]}))
    findings = reviewed(engine, match)
    assert totals(findings, match, 1).luck == pytest.approx(-1 - 2 / 36, abs=1e-4)
    assert totals(findings, match, 0).luck == pytest.approx(0, abs=1e-4)
    assert findings[0].chance == findings[-1].chance == 1


def test_what_cannot_be_analysed_is_marked_and_the_rest_goes_on(engine):
    match = read_match(RECORD)
    findings = reviewed(engine, match)
    skipped = [each for each in findings if each.skipped]
    assert any("illegal" in each.skipped for each in skipped)
    assert not any(each.judgement for each in skipped)
    assert any(each.judgement for each in findings[findings.index(skipped[0]) :])


@pytest.mark.parametrize(("variant", "scale"), [("standard", 500), ("acey-deucey", 100)])
def test_pr_counts_every_loss_but_only_real_decisions(variant, scale):
    play, cube = Advice("play", ()), Advice("double", (), "", (0, 0, 1))
    judgements = [
        Judgement(0, play, 0, 0.1, True, "blunder", "shots"),
        Judgement(0, play, 0, 0.03, True, "error", "race"),
        Judgement(0, play, 0, 0.0005, False),
        Judgement(0, cube, 0, 0.01, True),
        Judgement(1, play, 0, 0, False),
    ]
    findings, match = (
        [Finding(0, 0, each) for each in judgements],
        Match(Settings(VARIANTS[variant])),
    )
    total = totals(findings, match, 0)
    expected = [scale * loss for loss in (0.1405 / 3, 0.1305 / 2, 0.01)]
    assert [total.pr, total.checker_pr, total.cube_pr] == pytest.approx(expected)
    assert (total.decisions, total.errors, total.blunders) == (3, 1, 1)
    assert total.themes == {"shots": 0.1, "race": 0.03}
    assert totals(findings, match, 1).pr is None


def test_a_review_stored_in_format_1_is_read():
    document = REVIEW.parse(SAMPLE.read_text("utf-8"))
    findings = read_review(document).findings
    assert findings
    assert [(each.game, each.index) for each in findings] == moments(read_match(CLUB))[
        : len(findings)
    ]
