"""Analyse matches: PR, luck, and each error with its reason."""

import argparse
import json
import sys
from dataclasses import asdict
from functools import partial

from bgcore.analysis.themes import THEMES
from bgcore.api.reviews import PlayerTotals, Review
from bgcore.cli import kernel
from bgcore.cli.decisions import decision_cells, decision_document, decision_table
from bgcore.cli.figures import rounded
from bgcore.cli.folders import Folders
from bgcore.cli.progress import progress
from bgcore.errors import FormatError, printable
from bgcore.formats.documents import Document


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help="a match, a zip or a folder; - for standard input"
    )
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="a line of JSON for each match")
    output.add_argument("--csv", action="store_true", help="a row for each decision")
    kernel.add_level(parser)
    kernel.add_engine_options(parser)


def run(arguments: argparse.Namespace) -> int:
    folders, number = Folders(arguments.files), 0
    table = decision_table(sys.stdout)
    with kernel.engine_for(arguments) as engine:
        for number, (file, match) in enumerate(folders.named_matches(), 1):
            bar = partial(progress, label=f"Reviewing match {number}")
            review = engine.review(match, progress=bar)
            source = {"file": file} if [file] != arguments.files else {}
            if arguments.csv:
                if number == 1:
                    table.writeheader()
                table.writerows(decision_cells(row, file, number) for row in review.rows())
            elif arguments.json:
                print(json.dumps(source | _report(review)))
            else:
                lines = [""] if number > 1 else []
                lines += [*source.values(), *_for_people(_report(review))]
                print("\n".join(map(printable, lines)))
            sys.stdout.flush()
    if not (number or folders.failed):
        raise FormatError("no-matches", "There is no match to review.")
    return int(folders.failed)


def _report(review: Review) -> Document:
    return {
        "level": review.level,
        "players": [_player(each) for each in review.players],
        "decisions": [decision_document(each) for each in review.decisions],
        "skipped": [each._asdict() for each in review.skipped],
    }


def _player(player: PlayerTotals) -> Document:
    return {"name": player.name} | rounded(asdict(player)) | {"themes": rounded(player.themes)}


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
