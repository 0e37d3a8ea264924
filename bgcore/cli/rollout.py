"""Roll out plays, doubles to name or a cube decision."""

import argparse
import json
from contextlib import suppress

from bgcore.analysis.advice import advise
from bgcore.analysis.rollout import Estimate, roll_on, start_rollout
from bgcore.cli import kernel
from bgcore.cli.hint import cumulative, odds
from bgcore.cli.progress import progress
from bgcore.engine.levels import DEFAULT, LEVELS
from bgcore.errors import FormatError
from bgcore.formats import parse_position
from bgcore.formats.documents import Document
from bgcore.rules import Game, Phase

_CANDIDATES = 3
_STEP = 4
_MOST_TRIALS = 10**7


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("position")
    parser.add_argument(
        "plays",
        nargs="*",
        metavar="PLAY",
        help=f"such as '8/5 6/5' or 'choose 5'; default: the best {_CANDIDATES}",
    )
    parser.add_argument("--trials", type=int, default=360, metavar="N", help="default: %(default)s")
    parser.add_argument("--json", action="store_true", help="answer in JSON")
    kernel.add_weights(parser)


def run(arguments: argparse.Namespace) -> int:
    game, actions, trials = parse_position(arguments.position), arguments.plays, arguments.trials
    if not 0 < trials <= _MOST_TRIALS:
        raise FormatError("bad-trials", "--trials must be from 1 to {most}.", most=_MOST_TRIALS)
    thinker, variant = kernel.Thinker(arguments.weights), game.settings.variant
    has_plays = game.phase in (Phase.MOVE, Phase.CHOOSE)
    if has_plays and not actions:
        advice = thinker.think(variant, advise(game, LEVELS[DEFAULT]))
        actions = [option.action for option in advice.options[:_CANDIDATES]]
    rollout = start_rollout(game, actions)
    if actions and not has_plays:
        raise FormatError("no-dice", "The position has no dice to play. Add them, like :31")
    # Ctrl+C ends a long rollout with what it has found so far.
    with suppress(KeyboardInterrupt):
        for done in progress(range(0, trials, _STEP), "Rolling out"):
            rollout = thinker.think(variant, roll_on(rollout, min(_STEP, trials - done)))
    if not rollout.trials:
        raise KeyboardInterrupt
    estimates = rollout.estimates
    ranked = sorted(estimates, key=lambda each: -each.equity) if has_plays else estimates
    report = {"trials": rollout.trials, "estimates": [_estimate(game, each) for each in ranked]}
    print(json.dumps(report) if arguments.json else _for_people(report))
    return 0


def _estimate(game: Game, estimate: Estimate) -> Document:
    assert estimate.chances
    return {
        "action": estimate.action,
        "label": estimate.label,
        "equity": round(estimate.equity, 4),
        "interval": round(estimate.interval, 4),
        "chances": cumulative(game, estimate.chances),
    }


def _for_people(report: Document) -> str:
    lines = [
        "{label:<26} {equity:+.3f} ±{interval:.3f}  ".format_map(each) + odds(each)
        for each in report["estimates"]
    ]
    return "\n".join([*lines, f"Trials of each: {report['trials']}, with 95% intervals"])
