"""Roll out plays, doubles to name or a cube decision."""

import argparse
import json
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path

from bgcore.analysis.rollouts import stored
from bgcore.analysis.rollouts.rollout import Rollout
from bgcore.analysis.rollouts.settings import USUAL, checked_settings
from bgcore.api import rollouts
from bgcore.api.rollouts import CANDIDATES, TRIALS, Estimate, Estimates
from bgcore.cli import kernel
from bgcore.cli.figures import rounded
from bgcore.cli.progress import progress
from bgcore.errors import FormatError
from bgcore.formats import parse_position
from bgcore.formats.documents import Document, load
from bgcore.rules import Game

_SETTINGS = {
    "--play-plies": "how deep the plays in a trial are searched, from 0 to 2",
    "--cube-plies": "the same for its cube decisions",
    "--cut-off": "stop each trial after N turns, or with 0 play it to the end",
    "--seed": "of the dice",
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
    for (flag, words), usual in zip(_SETTINGS.items(), USUAL, strict=True):
        parser.add_argument(
            flag, type=int, default=usual, metavar="N", help=f"{words}; default: {usual}"
        )
    parser.add_argument(
        "--keep",
        type=Path,
        metavar="FILE",
        help="go on from a like rollout in FILE, and keep it there",
    )
    parser.add_argument("--json", action="store_true", help="answer in JSON")
    kernel.add_engine_options(parser)


def run(arguments: argparse.Namespace) -> int:
    game = parse_position(arguments.position)
    given = (getattr(arguments, name) for name in USUAL._fields)
    settings = checked_settings(*given, names=tuple(_SETTINGS))
    kept, bar = _kept(arguments.keep, game), partial(progress, label="Rolling out")
    with kernel.engine_for(arguments) as engine:
        if arguments.trials >= TRIALS:
            engine.runner.expect_long_work(game.settings.variant)
        rollout = rollouts.begin(engine.runner, game, arguments.plays, settings, kept)
        replayed = _to_replay(rollout, kept)
        # Ctrl+C ends a long rollout with what it has found so far.
        with suppress(KeyboardInterrupt):
            for step in rollouts.steps(
                engine.runner, rollout, arguments.trials, arguments.until_clear, bar, replayed
            ):
                rollout = step
    if not all(line.trials for line in rollout.lines):
        raise KeyboardInterrupt
    found = Estimates.of(rollout)
    report = {
        "trials": found.trials,
        "outcome": found.outcome,
        "estimates": [_estimate(each) for each in found],
        "settings": found.settings._asdict(),
        "engine": found.engine,
    }
    print(json.dumps(report) if arguments.json else found.text)
    if arguments.keep:
        _keep(arguments.keep, rollout)
    return 0


def _kept(file: Path | None, game: Game) -> list[Rollout]:
    if file is None or not file.exists():
        return []
    document = load(file.read_bytes())
    if stored.rollout_key(stored.read_rollout(document).game) != stored.rollout_key(game):
        raise FormatError("other-position", "{file} keeps another position's rollout.", file=file)
    return stored.read_rollouts(document, game)


def _to_replay(rollout: Rollout, kept: list[Rollout]) -> int:
    """How many kept trials have these settings, but cannot be added since their engine differs."""
    if rollout.trials or not kept:
        return 0
    trials = max((each.trials for each in kept if each.settings == rollout.settings), default=0)
    note = (
        "Another engine played the kept trials. They stay in the file, and are played again."
        if trials
        else "The kept trials have other settings. They stay in the file, and are not added."
    )
    print(note, file=sys.stderr)
    return trials


def _keep(file: Path, rollout: Rollout) -> None:
    """Beside all that the file holds by now, since another run may have written to it."""
    document = stored.rollout_document(rollout)
    for other in _kept(file, rollout.game):
        document = stored.merged(document, stored.rollout_document(other))
    file.write_text(json.dumps(document), "utf-8")


def _estimate(estimate: Estimate) -> Document:
    return {
        "action": estimate.action,
        "label": estimate.label,
        "trials": estimate.trials,
        "equity": round(estimate.equity, 4),
        "interval": round(estimate.interval, 4),
        "chances": rounded(estimate.chances.known()),
    }
