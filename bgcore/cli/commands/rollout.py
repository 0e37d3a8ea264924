"""Roll out plays, doubles to name or a cube decision."""

import argparse
import json
from contextlib import suppress
from functools import partial
from pathlib import Path

from bgcore.analysis.rollouts.rollout import Rollout
from bgcore.analysis.rollouts.stored import read_rollout, rollout_document, rollout_key
from bgcore.api import rollouts
from bgcore.api.rollouts import (
    CANDIDATES,
    MOST_TRIALS,
    TRIALS,
    Estimate,
    Estimates,
    trials_in_words,
)
from bgcore.cli import kernel
from bgcore.cli.figures import odds, rounded
from bgcore.cli.progress import progress
from bgcore.errors import FormatError
from bgcore.formats import parse_position
from bgcore.formats.documents import Document, load
from bgcore.rules import Game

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
        help=f"such as '8/5 6/5' or 'choose 5'; default: the best {CANDIDATES}",
    )
    parser.add_argument(
        "--trials", type=int, default=TRIALS, metavar="N", help="default: %(default)s"
    )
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
    game, trials = parse_position(arguments.position), arguments.trials
    if not 0 < trials <= MOST_TRIALS:
        raise FormatError("bad-trials", "--trials must be from 1 to {most}.", most=MOST_TRIALS)
    bar = partial(progress, label="Rolling out")
    with kernel.engine_for(arguments) as engine:
        rollout = rollouts.begin(engine.runner, game, arguments.plays, _kept(arguments.keep, game))
        # Ctrl+C ends a long rollout with what it has found so far.
        with suppress(KeyboardInterrupt):
            for step in rollouts.steps(engine.runner, rollout, trials, arguments.until_clear, bar):
                rollout = step
    if not all(line.trials for line in rollout.lines):
        raise KeyboardInterrupt
    found = Estimates.of(rollout)
    report = {
        "trials": found.trials,
        "outcome": found.outcome,
        "estimates": [_estimate(each) for each in found],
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


def _estimate(estimate: Estimate) -> Document:
    return {
        "action": estimate.action,
        "label": estimate.label,
        "trials": estimate.trials,
        "equity": round(estimate.equity, 4),
        "interval": round(estimate.interval, 4),
        "chances": rounded(estimate.chances.known()),
    }


def _for_people(report: Document) -> str:
    lines = [
        "{label:<26} {equity:+.3f} ±{interval:.3f}  ".format_map(each)
        + odds(each)
        + (f", {trials_in_words(each['trials'])}" if each["trials"] < report["trials"] else "")
        for each in report["estimates"]
    ]
    lines.append(f"Trials of each: {report['trials']}, with 95% intervals")
    if len(report["estimates"]) > 1:
        lines.append(_OUTCOMES[report["outcome"]])
    return "\n".join(lines)
