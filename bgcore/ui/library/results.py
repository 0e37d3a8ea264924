"""Works out what the screen shows for its filters. With thousands of matches that takes slices."""

import json
import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeVar

from bgcore.analysis.search.errors import ErrorColumns
from bgcore.analysis.search.filters import Filter
from bgcore.analysis.search.finder import Finder, Hit
from bgcore.analysis.statistics.listing import Player, Search, Seated, found, plain
from bgcore.analysis.statistics.scoresheet import ERROR_TOPICS, Diagram, place
from bgcore.analysis.statistics.totals import Statistics
from bgcore.errors import BackgammonError
from bgcore.formats.slices import Slices
from bgcore.language import plain_figure
from bgcore.storage.kind import Key
from bgcore.storage.kinds.profile import Names
from bgcore.storage.kinds.reviews import DIAGRAMS
from bgcore.ui.app.host import Host
from bgcore.ui.app.slicing import sliced
from bgcore.ui.app.values import Form
from bgcore.ui.library.state import ERRORS, MATCHES, STATISTICS, Entry
from bgcore.ui.shared.decision_filters import player_named
from bgcore.ui.shared.seating import user as user_of

T = TypeVar("T")

MATCH_FILTERS = ("player", *Search._fields)
ERROR_FILTERS = ("size", *ERROR_TOPICS)
_CHUNK = 100


class Question(NamedTuple):
    version: int
    language: str
    tab: str
    form: tuple[tuple[str, str], ...]
    shown: int
    is_filling: bool = False
    """More matches are on their way in."""


class Results:
    """Compared by identity, so that what is drawn of it can be cached."""

    def __init__(self, question: Question | None = None) -> None:
        self.question = question
        self.queue: Mapping[str, str] = {}
        self.matches: list[Seated] = []
        self.entries: list[Entry] = []
        """Those of the matches that are shown."""
        self.statistics = Statistics()
        self.error_search = Finder(Filter({}), ErrorColumns)
        self.errors: list[tuple[Hit[Seated], Diagram]] = []
        self.dates: dict[str, str] = {}
        """Days and months in the page's language."""
        self.names: Counter[str] = Counter()
        self.unclaimed: Counter[str] = Counter()
        """Names that may be the user's, in imported matches that have no seat."""
        self.opponents: Counter[str] = Counter()
        self.events: Counter[str] = Counter()
        self.lengths: set[int] = set()
        self.variants: set[str] = set()


async def work_out(
    host: Host,
    entries: Mapping[str, Entry],
    deleted: Iterable[Entry],
    names: Names,
    question: Question,
) -> Results:
    results = await sliced(host, _results(entries, user_of(names), question))
    results.errors = await worst_errors(host, results, question.shown)
    days = {each.day for each in (*results.entries, *deleted)}
    days |= {error.source.listing.date for error, _diagram in results.errors}
    days |= {*results.statistics.months, *(v for k, v in question.form if k in ("since", "until"))}
    script = await host.script("library")
    results.dates = json.loads(script.dates(question.language, json.dumps(list(days))))
    return results


async def worst_errors(
    host: Host, results: Results, count: int
) -> list[tuple[Hit[Seated], Diagram]]:
    errors = await sliced(host, results.error_search.first(count))
    ids, diagrams = list(dict.fromkeys(each.source.listing.id for each in errors)), {}
    texts = await host.store.texts([Key(each, DIAGRAMS.name) for each in ids]) if ids else []
    for identity, text in zip(ids, texts, strict=True):
        with suppress(BackgammonError):
            diagrams[identity] = DIAGRAMS.parse(text)
    rows = (diagrams.get(e.source.listing.id, {}).get(place(*e.moment)) for e in errors)
    return [
        (error, Diagram(*map(str, row)))
        for error, row in zip(errors, rows, strict=True)
        if isinstance(row, list) and len(row) == len(Diagram._fields)
    ]


def _searching_errors(matches: Sequence[Seated], form: Form) -> Slices[Finder[Seated]]:
    try:
        wanted = Filter({name: form.get(name, "") for name in ERROR_FILTERS})
    except BackgammonError:
        # Nothing has the key that this address names.
        wanted, matches = Filter({}), ()
    error_search = Finder(wanted, ErrorColumns)
    for some in _chunks(matches):
        for match in some:
            error_search.add(match)
        yield
    return error_search


def _results(entries: Mapping[str, Entry], user: Player, question: Question) -> Slices[Results]:
    results, form = Results(question), dict(question.form)
    name, search = form.get("player", ""), _search(form)
    player = player_named(name, user)
    # These filters speak of one side, and so leave out the matches that the user was not in.
    sided = form.keys() & {"opponent", "result", "luck", "least_pr", "most_pr", "counted"}
    takes_all = question.tab == MATCHES and not name and not sided
    for some in _chunks(list(entries.values())):
        seats = [(entry.listing, player.seat(entry.listing)) for entry in some]
        own = [Seated(each, seat or 0) for each, seat in seats if takes_all or seat is not None]
        results.matches += found(own, search)
        results.opponents.update(each.players[1 - at] for each, at in seats if at is not None)
        _offer(results, some, user)
        yield
    if question.tab == MATCHES:
        _sort(results.matches, form.get("order", ""), entries)
        results.entries = [entries[each.listing.id] for each in results.matches[: question.shown]]
    for matches in _chunks(results.matches if question.tab == STATISTICS else ()):
        for match in matches:
            results.statistics.add(match)
        yield
    if question.tab == ERRORS:
        results.error_search = yield from _searching_errors(results.matches, form)
    return results


def _offer(results: Results, entries: Sequence[Entry], user: Player) -> None:
    """Gathers what the filters can be set to."""
    listings = [entry.listing for entry in entries if entry.listing.variant]
    results.names.update(name for each in listings for name in each.players)
    results.events.update(each.event for each in listings if each.event)
    results.lengths.update(each.length for each in listings)
    results.variants.update(each.variant for each in listings)
    unseated = (
        each for each in listings if each.imported and not each.picked and user.seat(each) is None
    )
    names = (name for each in unseated for name in each.players)
    results.unclaimed.update(n for n in names if n not in user.others and n not in user.names)


def _sort(matches: list[Seated], order: str, entries: Mapping[str, Entry]) -> None:
    def newest(match: Seated) -> tuple[bool, str, int]:
        entry = entries[match.listing.id]
        return entry.turn == "yours" and not order, entry.day, entry.updated

    def pr(match: Seated, sign: int) -> float:
        figure = match.listing.pr(match.seat)
        return math.inf if figure is None else sign * figure

    matches.sort(key=newest, reverse=order != "oldest")
    match order:
        case "best" | "worst":
            matches.sort(key=lambda match: pr(match, 1 if order == "best" else -1))
        case "opponent":
            matches.sort(key=lambda match: plain(match.opponent))
        case "event":
            matches.sort(key=lambda match: (not match.listing.event, plain(match.listing.event)))
        case "length":
            matches.sort(key=lambda match: -match.listing.length)
        case "variant":
            matches.sort(key=lambda match: match.listing.variant)
        case "result":
            matches.sort(key=lambda match: match.listing.result(match.seat), reverse=True)


def _search(form: Form) -> Search:
    words, opponent, event, since, until, variant, result, luck = (
        form.get(key, "")
        for key in ("words", "opponent", "event", "since", "until", "variant", "result", "luck")
    )
    length, least, most = (_number(form.get(key, "")) for key in ("length", "least_pr", "most_pr"))
    whole = None if length is None else int(length)
    search = Search(words, opponent, event, since, until, whole, variant, result, luck, least, most)
    return search._replace(counted="counted" in form)


def _number(text: str) -> float | None:
    try:
        number = float(plain_figure(text))
    except ValueError:
        return None
    return number if math.isfinite(number) else None


def _chunks(items: Sequence[T]) -> Iterator[Sequence[T]]:
    return (items[first : first + _CHUNK] for first in range(0, len(items), _CHUNK))
