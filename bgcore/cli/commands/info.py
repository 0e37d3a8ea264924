"""Replay a record or a match file, and report its games."""

import argparse
import json

from bgcore.cli.sources import read_matches
from bgcore.errors import printable
from bgcore.formats.documents import Document
from bgcore.formats.files import match_warnings
from bgcore.rules import Match


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", help=".xg, .mat, .txt, .sgf or our record; - for standard input")
    parser.add_argument("--json", action="store_true", help="answer in JSON")


def run(arguments: argparse.Namespace) -> int:
    matches = read_matches(arguments.file)
    if arguments.json:
        print("\n".join(json.dumps(summary(match)) for match in matches))
    else:
        print("\n\n".join(map(_for_people, matches)))
    return 0


def summary(match: Match) -> Document:
    return {
        "match_length": match.settings.length,
        "players": list(match.players),
        "games": [
            {
                "score_before": list(log.start.score),
                "winner": log.game.result.winner if log.game.result else None,
                "points": log.game.result.points if log.game.result else 0,
                "plays": log.plays,
            }
            for log in match.games
        ],
        "final_score": list(match.score),
        "warnings": match_warnings(match),
    }


def _for_people(match: Match) -> str:
    report = summary(match)
    names, length = match.players, match.settings.length
    kind = f"match to {length}" if length else "money session"
    lines = [f"{names[0]} against {names[1]}: {match.settings.variant.name}, {kind}"]
    details = match.details
    if about := ", ".join(filter(None, (details.event, details.round, details.site, details.date))):
        lines.append(about)
    for number, game in enumerate(report["games"], 1):
        winner, (first, second) = game["winner"], game["score_before"]
        outcome = "unfinished" if winner is None else f"{names[winner]} wins {game['points']}"
        lines.append(f"Game {number}, at {first}-{second}: {outcome} (plays: {game['plays']})")
    lines.append(f"Score: {match.score[0]}-{match.score[1]}")
    lines += [f"Warning: {warning}" for warning in report["warnings"]]
    return "\n".join(map(printable, lines))
