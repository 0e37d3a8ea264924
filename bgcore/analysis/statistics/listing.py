"""A match's row in the library, and the search through those rows."""

import unicodedata
from collections.abc import Callable, Iterable
from typing import NamedTuple

from bgcore.analysis.statistics.scoresheet import Scoresheet
from bgcore.formats.matches.dates import day_of
from bgcore.formats.matches.heading import heading
from bgcore.language import N_
from bgcore.rules import Match

RESULTS = {"won": N_("Won"), "lost": N_("Lost"), "unfinished": N_("Unfinished")}
LUCK = {"lucky": N_("With the better dice"), "unlucky": N_("With the worse dice")}


class Listing(NamedTuple):
    id: str
    players: tuple[str, str] = ("", "")
    variant: str = ""
    length: int = 0
    score: tuple[int, int] = (0, 0)
    date: str = ""
    """When it was played, as YYYY-MM-DD. Empty if that is not known."""
    event: str = ""
    site: str = ""
    counts: bool = True
    """Whether statistics count it. They leave out helped matches and set-up positions."""
    own: int | None = None
    """The user's seat, where it is known whatever the names."""
    sheets: tuple[Scoresheet, Scoresheet] | None = None
    imported: bool = False
    picked: bool = False
    """The user has said which seat, if any, is theirs in this very match."""

    @classmethod
    def of(cls, match: Match, identity: str = "") -> "Listing":
        return cls.read(identity, heading(match))

    @classmethod
    def read(cls, identity: str, stored: object) -> "Listing":
        """From a match's `heading`, with any of the last fields added. Raises ValueError."""
        if isinstance(stored, dict):
            get = stored.get
            match get("players"), get("variant"), get("length"), get("score"):
                case [str(white), str(black)], str(variant), int(length), [int(first), int(second)]:
                    date, own = str(get("date", "")), get("own")
                    return cls(
                        identity,
                        (white, black),
                        variant,
                        length,
                        (first, second),
                        date and day_of(date),
                        str(get("event", "")),
                        str(get("site", "")),
                        counts=not (get("helped") or get("set_up")),
                        own=int(own) if own in (0, 1) else None,
                        imported=bool(get("imported")),
                        picked=bool(get("picked")),
                    )
        raise ValueError("no heading")

    def result(self, seat: int) -> str:
        """A key of RESULTS. A money session goes by its points."""
        own, other = self.score[seat], self.score[1 - seat]
        if own == other or max(own, other) < self.length:
            return "unfinished"
        return "won" if own > other else "lost"

    def luck(self, seat: int) -> str:
        """A key of LUCK, or nothing without a review."""
        if not self.sheets:
            return ""
        return "lucky" if self.sheets[seat].luck > self.sheets[1 - seat].luck else "unlucky"

    def pr(self, seat: int) -> float | None:
        return self.sheets[seat].pr if self.sheets else None


class Player(NamedTuple):
    names: frozenset[str]
    is_user: bool = False
    others: frozenset[str] = frozenset()
    """Names that are known not to be this player's."""

    def seat(self, listing: Listing) -> int | None:
        own = listing.own if self.is_user else None
        if self.is_user and listing.picked:
            return own
        if own is not None and not (listing.imported and listing.players[own] in self.others):
            return own
        first, second = listing.players
        if (first in self.names) == (second in self.names):
            return None
        return int(second in self.names)


class Seated(NamedTuple):
    listing: Listing
    seat: int

    @property
    def opponent(self) -> str:
        return self.listing.players[1 - self.seat]


class Search(NamedTuple):
    """What is empty or None leaves all matches in."""

    words: str = ""
    opponent: str = ""
    event: str = ""
    since: str = ""
    until: str = ""
    """Both dates are included, and may be a month or a year alone."""
    length: int | None = None
    variant: str = ""
    result: str = ""
    luck: str = ""
    least_pr: float | None = None
    most_pr: float | None = None
    counted: bool = False
    """Only the matches that statistics sum up."""


def plain(text: str) -> str:
    """For searching: without capitals and accents."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(each for each in letters if not unicodedata.combining(each))


def seated(listings: Iterable[Listing], player: Player) -> list[Seated]:
    """The matches that this player took part in."""
    return [Seated(each, seat) for each in listings if (seat := player.seat(each)) is not None]


def found(matches: Iterable[Seated], search: Search) -> list[Seated]:
    words = plain(search.words).split()

    def has_words(listing: Listing, _seat: int) -> bool:
        text = plain(" ".join((*listing.players, listing.event, listing.site, listing.date)))
        return all(word in text for word in words)

    def has_pr(listing: Listing, seat: int) -> bool:
        pr, most = listing.pr(seat), search.most_pr
        return pr is not None and pr >= (search.least_pr or 0) and (most is None or pr <= most)

    tests: list[tuple[object, Callable[[Listing, int], bool]]] = [
        (search.opponent, lambda each, seat: each.players[1 - seat] == search.opponent),
        (search.event, lambda each, _seat: each.event == search.event),
        (search.since, lambda each, _seat: each.date >= search.since),
        (search.until, lambda each, _seat: "" < each.date[: len(search.until)] <= search.until),
        (search.length is not None, lambda each, _seat: each.length == search.length),
        (search.variant, lambda each, _seat: each.variant == search.variant),
        (search.result, lambda each, seat: each.result(seat) == search.result),
        (search.luck, lambda each, seat: each.luck(seat) == search.luck),
        ((search.least_pr, search.most_pr) != (None, None), has_pr),
        (search.counted, lambda each, _seat: each.counts and bool(each.sheets)),
        (words, has_words),
    ]
    left = list(matches)
    for wanted, passes in tests:
        if wanted:
            left = [each for each in left if passes(*each)]
    return left
