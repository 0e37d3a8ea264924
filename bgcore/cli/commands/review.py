"""Analyse a match: PR, luck, and each error with its reason."""

import argparse
import json
from collections.abc import Callable, Iterator
from dataclasses import asdict, replace
from functools import partial

from bgcore.analysis.judging.explanation import explain
from bgcore.analysis.review.finding import Finding
from bgcore.analysis.review.match_review import examine_entry, moments, totals
from bgcore.analysis.themes import THEMES
from bgcore.cli import kernel, sources
from bgcore.cli.figures import rounded
from bgcore.cli.progress import progress
from bgcore.engine.calls import EngineTask
from bgcore.engine.levels import LEVELS, Level
from bgcore.errors import printable
from bgcore.formats import format_position
from bgcore.formats.documents import Document
from bgcore.rules import Match
from bgcore.rules.referee import Entry


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", help=".xg, .mat, .txt, .sgf or our record; - for standard input")
    parser.add_argument("--json", action="store_true", help="answer in JSON")
    kernel.add_level(parser)
    kernel.add_engine_options(parser)


def run(arguments: argparse.Namespace) -> int:
    matches = sources.read_matches(arguments.file)
    engine, level = kernel.Engine(arguments.weights, arguments.jobs), LEVELS[arguments.level]
    for number, match in enumerate(matches):
        report = _report(match, engine, level)
        if arguments.json:
            print(json.dumps(report))
        else:
            print("\n" * bool(number) + "\n".join(map(printable, _for_people(report))))
    return 0


def _report(match: Match, engine: kernel.Engine, level: Level) -> Document:
    todo, found = moments(match), engine.each(tasks(match, level, _explained))
    findings = [each for _moment, each in zip(progress(todo, "Reviewing"), found, strict=True)]
    return {
        "level": level.name,
        "players": [_player(match, findings, player) for player in (0, 1)],
        "decisions": [_decision(match, each) for each in findings if each.judgement],
        "skipped": [
            _place(match, each) | {"why": each.skipped} for each in findings if each.skipped
        ],
    }


def tasks(
    match: Match, level: Level, examine: Callable[[Entry, int, int, Level], EngineTask[Finding]]
) -> Iterator[kernel.PendingTask[Finding]]:
    for game, index in moments(match):
        entry = match.games[game].entries[index]
        yield match.settings.variant, partial(examine, entry, game, index, level)


def _explained(entry: Entry, game: int, index: int, level: Level) -> EngineTask[Finding]:
    """A finding with the full explanation of its error, which the page makes only when asked."""
    finding = yield from examine_entry(entry, game, index, level)
    judged = finding.judgement
    if not (judged and judged.grade):
        return finding
    full = yield from explain(entry.before, judged, level)
    return replace(finding, judgement=replace(judged, reasons=full.reasons))


def _player(match: Match, findings: list[Finding], player: int) -> Document:
    figures = asdict(totals(findings, match, player))
    return {
        "name": match.players[player],
        **rounded(figures),
        "themes": rounded(figures["themes"]),
    }


def _place(match: Match, finding: Finding) -> Document:
    entries = match.games[finding.game].entries
    entry = entries[finding.index]
    return {
        "game": finding.game + 1,
        "move": 1 + sum(each.is_play for each in entries[: finding.index]),
        "player": entry.player,
        "position": format_position(entry.before),
    }


def _decision(match: Match, finding: Finding) -> Document:
    judged = finding.judgement
    assert judged
    return _place(match, finding) | {
        "kind": judged.advice.kind,
        "made": judged.advice.options[judged.made].label,
        "best": judged.advice.options[0].label,
        "loss": round(judged.loss, 4),
        "counts": judged.counts,
        "grade": judged.grade,
        "theme": judged.theme if judged.grade else "",
        "reason": judged.reason,
    }


def _for_people(report: Document) -> list[str]:
    names = [player["name"] for player in report["players"]]
    marked = [each for each in report["decisions"] if each["grade"]] + report["skipped"]
    lines = []
    for each in sorted(marked, key=lambda each: (each["game"], each["move"])):
        place = f"Game {each['game']}, move {each['move']}, {names[each['player']]}"
        if "why" in each:
            lines.append(f"{place}: {each['why']}")
            continue
        lines.append(f"{place}: " + "{made} ({grade}, {loss:.3f}). Best: {best}".format_map(each))
        lines += [f"  {each['reason']}", f"  {each['position']}"]
    lines += [""] * bool(lines)
    for player in report["players"]:
        overall, checkers, cube = (
            "-" if player[key] is None else f"{player[key]:.1f}"
            for key in ("pr", "checker_pr", "cube_pr")
        )
        lines.append(f"{player['name']}: PR {overall} (checkers {checkers}, cube {cube})")
        counts = "Decisions {decisions}, errors {errors}, blunders {blunders}, "
        lines.append(
            ("  " + counts + "lost {error_total:.3f}, luck {luck:+.3f}").format_map(player)
        )
        lines += [f"  {loss:.3f}  {THEMES[theme]}" for theme, loss in player["themes"].items()]
    return lines
