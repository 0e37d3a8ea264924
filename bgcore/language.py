"""Marks players' text for gettext. Sentences are translated whole, then filled in."""

from gettext import NullTranslations

_catalogue = NullTranslations()


def _(message: str) -> str:
    return _catalogue.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue.ngettext(singular, plural, count)


def N_(message: str) -> str:  # noqa: N802 (gettext's own name)
    """Marks text in a table, to be translated where it is shown."""
    return message
