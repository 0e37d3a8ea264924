"""The sentences that name what an import leaves out."""

from collections.abc import Iterable
from itertools import islice

from bgcore.errors import excerpt
from bgcore.language import N_, _

ANALYSIS = N_("The other program's analysis is left out.")
ANALYSIS_BUT_ROLLOUTS = N_("Of the other program's analysis, only the rollouts are kept.")
CLOCKS = N_("The clock times are left out.")
NOTES = N_("Some notes could not be read, and are left out.")
RATINGS = N_("The players' ratings are left out.")
REFUSED_RESIGNATIONS = N_("Resignations that were not accepted are left out.")
ROLLOUTS = N_("Some rollouts could not be read, and are left out.")
VARIATIONS = N_("Variations are left out. Only the main line is read.")
_MOST_NAMED = 12


def other_fields(names: Iterable[str]) -> tuple[str, ...]:
    """For headers and properties that mean nothing to us."""
    listed = _listed(dict.fromkeys(names))
    sentence = _("These fields of the file are left out: {names}.")
    return (sentence.format(names=listed),) if listed else ()


def other_lines(numbers: Iterable[int]) -> tuple[str, ...]:
    """For the text among a list's positions."""
    listed = _listed(map(str, numbers))
    sentence = _("These lines hold no position, and are left out: {lines}.")
    return (sentence.format(lines=listed),) if listed else ()


def _listed(names: Iterable[str]) -> str:
    first = list(map(excerpt, islice(names, _MOST_NAMED + 1)))
    return ", ".join(first[:_MOST_NAMED] + ["…"] * (len(first) > _MOST_NAMED))
