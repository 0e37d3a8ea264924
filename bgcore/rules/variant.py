"""The rule sets. Code asks about a rule, such as `has_cube`, and never about a name."""

from dataclasses import dataclass, replace
from typing import Any, SupportsIndex

from bgcore.errors import FormatError, excerpt
from bgcore.language import N_, _


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Variant:
    name: str
    checkers: int = 15
    start: tuple[tuple[int, int], ...] = ()
    """The points of a side's set-up, each with its count. Without any, all start in hand."""
    bar_enters_first: bool = True
    hand_enters_first: bool = True
    hitting_is_earned: bool = False
    """No hitting until a checker has reached home."""
    has_acey_deucey: bool = False
    """A 1-2 earns a named double and another roll."""
    has_cube: bool = True
    pays_by_checker: bool = False
    """The loser pays for each checker left, and there are no gammons."""
    starter_picks_table: bool = False
    title: str = N_("Backgammon")
    """What players call it, in English."""

    @property
    def starts_in_hand(self) -> bool:
        return not self.start

    def __repr__(self) -> str:
        return f"VARIANTS[{self.name!r}]"

    def __reduce_ex__(self, protocol: SupportsIndex) -> str | tuple[Any, ...]:
        """Rule sets are told apart by identity, which a known one keeps through a pickle."""
        if VARIANTS.get(self.name) is self:
            return variant_named, (self.name,)
        return object.__reduce_ex__(self, protocol)


STANDARD = Variant("standard", start=((24, 2), (13, 5), (8, 3), (6, 5)))
NACKGAMMON = Variant(
    "nackgammon", start=((24, 2), (23, 2), (13, 4), (8, 3), (6, 4)), title=N_("Nackgammon")
)
HYPERGAMMON = Variant(
    "hypergammon", checkers=3, start=((24, 1), (23, 1), (22, 1)), title=N_("Hypergammon")
)
DUTCH = Variant("dutch", hitting_is_earned=True, title=N_("Dutch"))
ACEY_DEUCEY = Variant(
    "acey-deucey",
    bar_enters_first=False,
    hand_enters_first=False,
    has_acey_deucey=True,
    has_cube=False,
    pays_by_checker=True,
    starter_picks_table=True,
    title=N_("Acey-Deucey"),
)
ACEY_DEUCEY_BAR_FIRST = replace(
    ACEY_DEUCEY,
    name="acey-deucey-bar-first",
    bar_enters_first=True,
    title=N_("Acey-Deucey, bar first"),
)

VARIANTS = {
    each.name: each
    for each in (STANDARD, NACKGAMMON, HYPERGAMMON, DUTCH, ACEY_DEUCEY, ACEY_DEUCEY_BAR_FIRST)
}


def variant_named(name: str) -> Variant:
    try:
        return VARIANTS[name.strip().lower()]
    except KeyError:
        raise FormatError(
            "unknown-variant",
            _("There is no rule set “{name}”. Choose from: {known}."),
            name=excerpt(name),
            known=", ".join(VARIANTS),
        ) from None
