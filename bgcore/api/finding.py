"""Finds the decisions of a match that fit a filter, by the same code as the page's search."""

from collections.abc import Collection, Iterable, Mapping
from functools import partial
from itertools import compress

from bgcore.analysis.review.match_review import moments
from bgcore.analysis.search.filters import FILTERS, NEEDS_REVIEW, Filter
from bgcore.analysis.search.index import IndexColumns, Row, indexing, row_at, rows_of
from bgcore.api.progress import Progress, collected
from bgcore.api.reading import position
from bgcore.api.reviews import Decision, explained
from bgcore.api.runner import Runner
from bgcore.engine.levels import Level
from bgcore.formats import format_position
from bgcore.formats.fields import unknown_field
from bgcore.formats.slices import finish
from bgcore.rules import Game, Match


class Query:
    """Raises a BackgammonError for a filter that it cannot read. None leaves a filter out."""

    def __init__(self, filters: Mapping[str, object]) -> None:
        form = {name: str(value) for name, value in filters.items() if value is not None}
        if unknown := [name for name in form if name not in FILTERS]:
            raise unknown_field(unknown[0], FILTERS)
        if "like" in form:
            like = filters["like"]
            form["like"] = format_position(position(like if isinstance(like, Game) else str(like)))
        self._whole = Filter(form)
        self._unjudged = Filter({name: form[name] for name in form if name not in NEEDS_REVIEW})

    def decisions(
        self,
        match: Match,
        players: Collection[int],
        runner: Runner,
        level: Level,
        progress: Progress = iter,
    ) -> list[Decision]:
        """In the order of play. The engine sees only those that can still fit."""
        rows = (row_at(match, *moment) for moment in moments(match))
        due = _fitting(self._unjudged, (row for row in rows if row.game.decider in players))
        entries = ((match.games[game].entries[index], game, index) for game, index in sorted(due))
        tasks = ((match.settings.variant, partial(explained, *each, level)) for each in entries)
        findings = collected(runner.each(tasks), len(due), progress)
        found = _fitting(self._whole, rows_of(match, findings))
        return [
            Decision.of(match, each, each.judgement)
            for each in findings
            if each.judgement and (each.game, each.index) in found
        ]


def _fitting(wanted: Filter, rows: Iterable[Row]) -> set[tuple[int, int]]:
    columns = IndexColumns(finish(indexing(rows)))
    fitting = wanted.fitting(columns)
    return set(compress(columns.moments(), fitting)) if fitting else set()
