"""The menus that the library's filter and the search share."""

from collections import Counter
from collections.abc import Mapping

from bgcore.analysis.search.filters import SIZES
from bgcore.analysis.statistics.listing import Player
from bgcore.analysis.statistics.topics import TOPICS, Topic
from bgcore.language import N_, _
from bgcore.ui.app.html import Markup
from bgcore.ui.app.markup import select
from bgcore.ui.app.match.session import shown_name
from bgcore.ui.app.values import Form

ME, NAMED = "me", "name:"
"""The filter `player` is empty, the user, or a name after this mark."""
PRACTISED = 50
"""A set to practise has no more positions than these."""
_MOST = 100
"""A menu offers no more names or events than these."""
_TOPICS: dict[Topic, str] = {
    "choice": N_("Decision"),
    "fault": N_("Cube error"),
    "kind": N_("Kind of position"),
    "theme": N_("Theme"),
    "score": N_("Score"),
    "cube": N_("Cube"),
}

Choices = dict[str, tuple[str, Mapping[str, str]]]
"""By a filter's name: its label, and the words for each value."""


def player_named(value: str, user: Player) -> Player:
    return Player(frozenset({value.removeprefix(NAMED)})) if value.startswith(NAMED) else user


def error_choices() -> Choices:
    """Those that a scoresheet can answer."""
    topics = {str(topic): (_(label), said(TOPICS[topic])) for topic, label in _TOPICS.items()}
    return {"size": (_("Loss"), at_least("blunder", "huge")), **topics}


def at_least(*sizes: str) -> dict[str, str]:
    return {key: _("At least {loss:.2f}").format(loss=SIZES[key][0]) for key in sizes}


def menu(name: str, choices: Choices, now: Form) -> Markup:
    """A value from an address may be none of the usual ones."""
    (label, words), value = choices[name], now.get(name, "")
    unusual = {} if value in ("", *words) else {value: value}
    return select(name, label, {"": _("Any"), **words} | unusual, value)


def player_menu(first: Mapping[str, str], names: Counter[str], value: str) -> Markup:
    named = {value: value.removeprefix(NAMED)} if value.startswith(NAMED) else {}
    return select("player", _("Player"), {**first, **named, **frequent(names, NAMED)}, value)


def said(table: Mapping[str, str]) -> dict[str, str]:
    return {key: _(words) for key, words in table.items()}


def frequent(counts: Counter[str], mark: str = "") -> dict[str, str]:
    names = sorted((name for name, _count in counts.most_common(_MOST)), key=str.casefold)
    return {mark + name: shown_name(name) for name in names if name}
