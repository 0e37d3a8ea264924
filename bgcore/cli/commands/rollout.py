"""Roll out plays, doubles to name or a cube decision."""

import argparse
import json
from contextlib import suppress
from pathlib import Path

from bgcore.analysis.advice import advise
from bgcore.analysis.rollouts.rollout import (
    STEP,
    Estimate,
    Rollout,
    is_settled,
    outcome,
    roll_contenders,
    roll_on,
    start_rollout,
    with_choices,
)
from bgcore.analysis.rollouts.stored import read_rollout, rollout_document, rollout_key
from bgcore.cli import kernel
from bgcore.cli.figures import cumulative, odds
from bgcore.cli.progress import progress
from bgcore.engine.levels import DEFAULT, LEVELS
from bgcore.errors import FormatError
from bgcore.formats import parse_position
from bgcore.formats.documents import Document, load
from bgcore.rules import Game, Phase

_CANDIDATES = 3
_MOST_TRIALS = 10**7
_OUTCOMES = {
    "open": "The choice is still open.",
    "clear": "The choice is clear.",
    "close": "The difference is too small to matter.",
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("position")
    parser.add_argument(
        "plays",
        nargs="*",
        metavar="PLAY",
        help=f"such as '8/5 6/5' or 'choose 5'; default: the best {_CANDIDATES}",
    )
    parser.add_argument("--trials", type=int, default=360, metavar="N", help="default: %(default)s")
    parser.add_argument(
        "--until-clear", action="store_true", help="stop before --trials once the choice is clear"
    )
    parser.add_argument(
        "--keep",
        type=Path,
        metavar="FILE",
        help="go on from the rollout in FILE, and keep it there",
    )
    parser.add_argument("--json", action="store_true", help="answer in JSON")
    kernel.add_engine_options(parser)


def run(arguments: argparse.Namespace) -> int:
    game, actions, trials = parse_position(arguments.position), arguments.plays, arguments.trials
    if not 0 < trials <= _MOST_TRIALS:
        raise FormatError("bad-trials", "--trials must be from 1 to {most}.", most=_MOST_TRIALS)
    engine, variant = kernel.Engine(arguments.weights, arguments.jobs), game.settings.variant
    has_plays = game.phase in (Phase.MOVE, Phase.CHOOSE)
    kept = _kept(arguments.keep, game)
    if has_plays and not actions and not kept:
        advice = engine.think(variant, advise(game, LEVELS[DEFAULT]))
        actions = [option.action for option in advice.options[:_CANDIDATES]]
    rollout = kept or start_rollout(game, actions)
    if actions and not has_plays:
        raise FormatError("no-dice", "The position has no dice to play. Add them, like :31")
    if actions:
        rollout = with_choices(rollout, actions)
    # A step fills every core. With --until-clear it is fixed, so cores cannot change the result.
    step, most = STEP if arguments.until_clear else 16 * arguments.jobs, rollout.trials + trials
    # Ctrl+C ends a long rollout with what it has found so far.
    with suppress(KeyboardInterrupt):
        for done in progress(
            range(0, most if arguments.until_clear else trials, step), "Rolling out"
        ):
            if not arguments.until_clear:
                rollout = engine.think(variant, roll_on(rollout, min(step, trials - done)))
            elif not is_settled(rollout, most):
                rollout = engine.think(variant, roll_contenders(rollout, most))
    if not all(line.trials for line in rollout.lines):
        raise KeyboardInterrupt
    estimates = rollout.estimates
    ranked = sorted(estimates, key=lambda each: -each.equity) if has_plays else estimates
    report = {
        "trials": rollout.trials,
        "outcome": outcome(rollout),
        "estimates": [_estimate(game, each) for each in ranked],
    }
    print(json.dumps(report) if arguments.json else _for_people(report))
    if arguments.keep:
        arguments.keep.write_text(json.dumps(rollout_document(rollout)), "utf-8")
    return 0


def _kept(file: Path | None, game: Game) -> Rollout | None:
    if file is None or not file.exists():
        return None
    document = load(file.read_bytes())
    if rollout_key(read_rollout(document).game) != rollout_key(game):
        raise FormatError("other-position", "{file} keeps another position's rollout.", file=file)
    return read_rollout(document, game)


def _estimate(game: Game, estimate: Estimate) -> Document:
    assert estimate.chances
    return {
        "action": estimate.action,
        "label": estimate.label,
        "trials": estimate.trials,
        "equity": round(estimate.equity, 4),
        "interval": round(estimate.interval, 4),
        "chances": cumulative(game, estimate.chances),
    }


def _for_people(report: Document) -> str:
    lines = [
        "{label:<26} {equity:+.3f} ±{interval:.3f}  ".format_map(each)
        + odds(each)
        + f", {each['trials']} trials" * (each["trials"] < report["trials"])
        for each in report["estimates"]
    ]
    lines.append(f"Trials of each: {report['trials']}, with 95% intervals")
    if len(report["estimates"]) > 1:
        lines.append(_OUTCOMES[report["outcome"]])
    return "\n".join(lines)
