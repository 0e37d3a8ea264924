"""The sentences that name what an import leaves out."""

from collections.abc import Iterable

from bgcore.errors import excerpt
from bgcore.language import N_, _

ANALYSIS = N_("The other program's analysis is left out.")
CLOCKS = N_("The clock times are left out.")
NOTES = N_("Some notes could not be read, and are left out.")
RATINGS = N_("The players' ratings are left out.")
REFUSED_RESIGNATIONS = N_("Resignations that were not accepted are left out.")
VARIATIONS = N_("Variations are left out. Only the main line is read.")
_MOST_NAMED = 12


def other_fields(names: Iterable[str]) -> tuple[str, ...]:
    """For headers and properties that mean nothing to us."""
    listed = [excerpt(name) for name in dict.fromkeys(names)]
    listed[_MOST_NAMED:] = ["…"] * (len(listed) > _MOST_NAMED)
    sentence = _("These fields of the file are left out: {names}.")
    return (sentence.format(names=", ".join(listed)),) if listed else ()
