"""List the decisions that fit a pattern, a score or other filters, right or wrong."""

import argparse
import json
import sys
from collections.abc import Iterator

from bgcore.analysis.position_kinds import KINDS
from bgcore.analysis.search.filters import FILTERS, SIZES, WITHIN
from bgcore.analysis.statistics.rating import Rating
from bgcore.analysis.statistics.topics import ACTIONS, CHOICES, CUBES, DECISIONS, SCORES
from bgcore.analysis.themes import THEMES
from bgcore.api.finding import Query
from bgcore.api.reviews import Decision
from bgcore.cli import kernel
from bgcore.cli.decisions import decision_cells, decision_document, decision_table
from bgcore.cli.figures import rounded
from bgcore.cli.folders import Folders, MatchFile, names_meant
from bgcore.cli.progress import progress
from bgcore.engine.levels import LEVELS
from bgcore.engine.stakes import unit
from bgcore.errors import FormatError, printable
from bgcore.formats.fields import bad_field
from bgcore.rules import VARIANTS


def configure(parser: argparse.ArgumentParser) -> None:
    def choice(flag: str, keys: tuple[str, ...], action: str = "store") -> None:
        add(flag, action=action, choices=keys, metavar=flag[2:].upper(), help=", ".join(keys))

    add = parser.add_argument
    add("files", nargs="+", metavar="FILE", help="a match, a zip or a folder; - for standard input")
    add("--player", action="append", metavar="NAME", help="who decides; repeat for other names")
    add("--pattern", metavar="MOVER:OPPONENT", help="at least these checkers, like 20x2:6x0")
    add("--like", metavar="POSITION", help="positions like this one")
    add("--within", metavar="N", help=f"checkers that may stand elsewhere; default: {WITHIN}")
    choice("--kind", (*DECISIONS, *CHOICES, *KINDS), action="append")
    add("--away", metavar="A-B", help="the points that the mover and the other need, or any")
    choice("--score", (*SCORES,))
    choice("--cube", (*CUBES,))
    add("--cube-value", metavar="N", help="1, 2, 4, …, before any double that is on offer")
    add("--dice", metavar="31")
    add("--min-lead", metavar="PIPS", help="the mover's lead, negative if behind")
    add("--max-lead", metavar="PIPS")
    add("--min-loss", metavar="X")
    choice("--size", (*SIZES,))
    choice("--theme", (*THEMES,))
    choice("--made", ACTIONS)
    choice("--variant", (*VARIANTS,))
    add("--notes", metavar="WORDS", help="all of these are in the decision's note")
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="answer in JSON")
    output.add_argument("--csv", action="store_true", help="a row for each decision")
    kernel.add_level(parser)
    kernel.add_engine_options(parser)


def run(arguments: argparse.Namespace) -> int:
    query, folders = Query(_filters(arguments)), Folders(arguments.files)
    files = [(name, MatchFile.of(match)) for name, match in folders.named_matches()]
    if not files and not folders.failed:
        raise FormatError("no-matches", "There is no match to review.")
    listings = [file.listing for _name, file in files]
    names = names_meant(arguments.player, listings) if arguments.player and files else None
    table, documents, rating, count = decision_table(sys.stdout), [], Rating(), 0
    if arguments.csv:
        table.writeheader()
    with kernel.engine_for(arguments) as engine:
        for number, (name, file) in enumerate(progress(files, "Searching"), 1):
            seats = [n for n in (0, 1) if names is None or file.listing.players[n] in names]
            level = LEVELS[engine.level]
            found = query.decisions(file.match(), seats, engine.runner, level) if seats else []
            count += len(found)
            _add(rating, found)
            if arguments.csv:
                table.writerows(decision_cells(each.row(), name, number) for each in found)
            elif arguments.json:
                documents += [{"file": name} | decision_document(each) for each in found]
            elif found:
                print("\n".join(map(printable, (name, *_for_people(found), ""))))
    if arguments.json:
        totals = {"level": arguments.level, "pr": rating.pr, "interval": rating.interval}
        print(json.dumps(rounded(totals) | {"decisions": documents}))
    elif not arguments.csv:
        pr = f". PR {rating.pr:.1f} ±{rating.interval:.1f}" if rating.is_telling else ""
        print(f"Decisions found: {count}{pr}")
    return int(folders.failed)


def _filters(arguments: argparse.Namespace) -> dict[str, object]:
    """`--kind` names a kind of decision, as `review` does, or of position, as `stats` does."""
    filters = {name: getattr(arguments, name, None) for name in FILTERS if name != "kind"}
    for key in arguments.kind or ():
        name = "kind" if key in KINDS else "choice"
        if filters.get(name) not in (None, key):
            raise bad_field("kind", key, "one kind of decision, and one of position")
        filters[name] = key
    if arguments.away is not None:
        sides = arguments.away.lower().split("-")
        if len(sides) != 2:
            raise bad_field("away", arguments.away, "two numbers like 4-2, or 4-any")
        filters["mover_away"], filters["opponent_away"] = (None if s == "any" else s for s in sides)
    return filters


def _add(rating: Rating, found: list[Decision]) -> None:
    if losses := [each.loss / unit(each.before.settings.variant) for each in found]:
        counted = sum(each.counts for each in found)
        rating.add(counted, sum(losses), sum(loss * loss for loss in losses))


def _for_people(found: list[Decision]) -> Iterator[str]:
    for each in found:
        told = f"  Game {each.game}, move {each.move}, {each.name}: {each.made}"
        if each.made != each.best:
            told += f" ({each.grade or 'lost'} {each.loss:.3f}). Best: {each.best}"
        yield from (told, f"    {each.position}")
