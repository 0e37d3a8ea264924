"""How a position's rollouts are stored, and how two copies merge. See docs/studying.md."""

import json
from dataclasses import replace

from bgcore.analysis.rollouts.rollout import Line, Rollout, leading, start_rollout
from bgcore.analysis.rollouts.settings import USUAL, checked_settings
from bgcore.engine.calls import Chances
from bgcore.engine.trials import TrialSettings
from bgcore.errors import FormatError
from bgcore.formats import format_position, parse_position
from bgcore.formats.documents import Document, checked, clean, member, version
from bgcore.formats.stored_values import natural, number, one_of, row
from bgcore.language import _
from bgcore.rules import Game, Phase

FORMAT = 2
_DIGITS = 6
_LARGEST = 1e30


def rollout_key(game: Game) -> str:
    """The same for a double and for its answer, which one rollout judges."""
    return format_position(replace(game, phase=Phase.ROLL) if game.phase is Phase.DOUBLED else game)


def rollout_document(rollout: Rollout) -> Document:
    lines = [
        [
            line.action,
            line.trials,
            round(line.equities, _DIGITS),
            round(line.squares, _DIGITS),
            [round(each, _DIGITS) for each in line.chances],
        ]
        for line in rollout.lines
    ]
    run = {"engine": rollout.engine, **rollout.settings._asdict(), "lines": lines}
    return {"rollout": FORMAT, "position": rollout_key(rollout.game), "runs": [run]}


def upgraded(document: Document) -> Document:
    """Version 1 held one rollout, which had the usual settings and did not name its engine."""
    if version(checked(document, dict, "rollout"), "rollout", FORMAT) == FORMAT:
        return document
    run = {"engine": "", **USUAL._asdict(), "lines": document.get("lines")}
    return {"rollout": FORMAT, "position": document.get("position"), "runs": [run]}


def read_rollouts(document: Document, game: Game | None = None) -> list[Rollout]:
    """For its own position, or for a game that has that as its key. Raises a BackgammonError."""
    document = mergeable(upgraded(document))
    position = document["position"]
    if game:
        one_of(position, [rollout_key(game)], "position")
    return [_rollout(game or parse_position(position), run) for run in document["runs"]]


def read_rollout(document: Document, game: Game | None = None) -> Rollout:
    """The one that is most to be trusted."""
    return leading(read_rollouts(document, game))


def mergeable(document: Document) -> Document:
    """Checks what a merge reads. The rest takes a list of the legal plays, and so is read later."""
    member(document, "position", str)
    if not member(document, "runs", list):
        raise FormatError("missing", _("“{key}” is missing."), key="runs")
    for run in document["runs"]:
        _method(checked(run, dict, "runs"))
        for line in member(run, "lines", list):
            action, trials, *_sums = row(line, 5, "lines")
            clean(action, "action")
            natural(trials, "trials")
    return document


def merged(first: Document, second: Document) -> Document:
    """Like rollouts become one, and the others stand side by side."""
    runs: dict[tuple[str, TrialSettings], Document] = {}
    for run in (*first["runs"], *second["runs"]):
        method = _method(run)
        runs[method] = _merged_runs(runs[method], run) if method in runs else run
    position = min(first["position"], second["position"])
    return {"rollout": FORMAT, "position": position, "runs": [runs[key] for key in sorted(runs)]}


def _merged_runs(first: Document, second: Document) -> Document:
    """Both have thrown the same dice, so for each choice the longer run holds the shorter."""

    def length(line: list[object]) -> tuple[object, str]:
        return line[1], json.dumps(line)

    def choices(run: Document) -> tuple[int, list[str]]:
        actions = [line[0] for line in run["lines"]]
        return len({*actions}), actions

    fuller, other = sorted((first, second), key=choices, reverse=True)
    lines = {line[0]: line for line in fuller["lines"]}
    for line in other["lines"]:
        lines[line[0]] = max(line, lines.get(line[0], line), key=length)
    return fuller | {"lines": list(lines.values())}


def _method(run: Document) -> tuple[str, TrialSettings]:
    return clean(run.get("engine"), "engine"), checked_settings(*map(run.get, USUAL._fields))


def _rollout(game: Game, run: Document) -> Rollout:
    (engine, settings), rows = _method(run), run["lines"]
    fresh = start_rollout(game, [clean(each[0], "action") for each in rows], settings, engine)
    row(rows, len(fresh.lines), "lines")
    return replace(fresh, lines=tuple(map(_line, fresh.lines, rows)))


def _line(fresh: Line, stored: list[object]) -> Line:
    _action, trials, equities, squares, chances = stored
    return fresh._replace(
        trials=natural(trials, "trials"),
        equities=number(equities, "equities", -_LARGEST, _LARGEST),
        squares=number(squares, "squares", 0, _LARGEST),
        chances=tuple(number(n, "chances") for n in row(chances, len(Chances._fields), "chances")),
    )
