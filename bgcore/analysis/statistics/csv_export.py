"""A player's matches as CSV, for a spreadsheet."""

import csv
import re
from collections.abc import Iterable
from io import StringIO

from bgcore.analysis.statistics.listing import Seated
from bgcore.analysis.statistics.totals import Statistics

_COLUMNS = (
    *("date", "player", "opponent", "event", "site", "rule_set", "length", "points"),
    *("opponent_points", "result", "decisions", "pr", "checker_pr", "cube_pr", "opponent_pr"),
    *("luck", "opponent_luck"),
)
_NOT_TEXT = re.compile(r"\s*[-=+@.\d]|[\t\r]|(?i:true|false)$")
"""How a cell begins that a spreadsheet would take for a formula, a number or a date."""


def as_csv(matches: Iterable[Seated]) -> str:
    """A row for each match, the oldest first."""
    text = StringIO()
    rows = map(_row, sorted(matches, key=lambda match: match.listing.date))
    csv.writer(text).writerows([_COLUMNS, *rows])
    return text.getvalue()


def _row(match: Seated) -> list[object]:
    listing, seat = match
    names = listing.players[seat], match.opponent, listing.event, listing.site
    row: list[object] = [listing.date, *map(as_cell, names), listing.variant, listing.length]
    row += [listing.score[seat], listing.score[1 - seat], listing.result(seat)]
    if not listing.sheets:
        return row + [""] * (len(_COLUMNS) - len(row))
    own, other = listing.sheets[seat], listing.sheets[1 - seat]
    alone = Statistics([Seated(listing._replace(counts=True), seat)])
    checkers, cube = (alone.of("choice", key).pr for key in ("checkers", "cube"))
    figures = own.pr, checkers, cube, other.pr, own.luck, other.luck
    return [*row, own.decisions, *("" if each is None else f"{each:.3f}" for each in figures)]


def as_cell(cell: str) -> str:
    return f"'{cell}" if _NOT_TEXT.match(cell) else cell
