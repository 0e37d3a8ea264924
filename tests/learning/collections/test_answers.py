from dataclasses import replace

import pytest

from bgcore.analysis.judging.judgement import judge_action
from bgcore.analysis.rollouts.rollout import roll_on, start_rollout
from bgcore.analysis.rollouts.settings import USUAL
from bgcore.analysis.rollouts.stored import rollout_document
from bgcore.engine.levels import DEFAULT, LEVELS
from bgcore.formats import parse_action
from bgcore.learning.collections.answers import answer, marked, with_rollout
from bgcore.learning.collections.kept_position import Figure, KeptPosition
from tests.formats.matches import START

OPENING = KeptPosition(f"{START}:31")
BEST, POOR = "move 8/5 6/5", "move 24/20"


def test_a_rollout_that_was_stopped_early_is_no_answer(kernel):
    stopped = kernel.think(roll_on(start_rollout(OPENING.game, [BEST, POOR]), 18))
    assert with_rollout(OPENING, rollout_document(stopped)) == OPENING
    finished = kernel.think(roll_on(stopped, 54))
    assert with_rollout(OPENING, rollout_document(finished)).trials == 72


@pytest.mark.parametrize(
    ("change", "trials"),
    [
        ({}, 72),
        ({"engine": ""}, 1296),
        ({"engine": "", "settings": USUAL._replace(play_plies=1)}, 72),
        ({"settings": USUAL._replace(cut_off=4)}, 1296),
    ],
    ids=["newer engine", "only shorter", "deeper", "cut off"],
)
def test_kept_figures_give_way_to_a_more_trusted_rollout(kernel, change, trials):
    kept = OPENING._replace(figures=(Figure(POOR, 0.3, 0.01), Figure(BEST, 0.2, 0.01)), trials=1296)
    rollout = replace(
        kernel.think(roll_on(start_rollout(OPENING.game, [BEST, POOR]), 72)), **change
    )
    assert with_rollout(kept, rollout_document(rollout)).trials == trials
    assert with_rollout(OPENING, rollout_document(rollout)).trials == 72


@pytest.mark.parametrize(
    ("trials", "interval", "counts"),
    [(18, 0.01, False), (90, 0.08, False), (90, 0.01, True), (1296, 0.08, True)],
)
def test_figures_already_kept_or_sent_count_only_if_finished(kernel, trials, interval, counts):
    figures = Figure(POOR, 0.3, interval), Figure(BEST, 0.2, interval)
    kept = OPENING._replace(figures=figures, trials=trials)
    assert kernel.think(answer(kept)).options[0].label == ("24/20" if counts else "8/5 6/5")
    assert kernel.think(marked(kept, parse_action(BEST))).right != counts


@pytest.mark.parametrize("roll", ["31", "66"])
def test_each_loss_is_the_reviews(kernel, roll):
    kept = KeptPosition(f"{START}:{roll}")
    printed = kernel.think(answer(kept))
    quizzed = kernel.think(marked(kept, parse_action(printed.options[0].action)))
    for found in (printed, quizzed):
        assert len(found.options) == 4
        for index, option in enumerate(found.options):
            action = parse_action(option.action)
            reviewed = kernel.think(judge_action(kept.game, action, LEVELS[DEFAULT]))
            assert found.loss(index) == pytest.approx(reviewed.loss, abs=1e-6)
