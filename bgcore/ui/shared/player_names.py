"""The names that a player may give to the two sides."""

from collections.abc import Sequence

from bgcore.errors import FormatError
from bgcore.language import _
from bgcore.ui.app.match.session import shown_name


def check_names(players: Sequence[str]) -> None:
    """Nothing on the page or in the statistics could tell two of one name apart."""
    first, second = map(shown_name, players)
    if first.casefold() == second.casefold():
        raise FormatError("same-name", _("The two players cannot both be “{name}”."), name=first)
