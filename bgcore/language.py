"""Marks players' text for gettext. Sentences are translated whole, then filled in."""

from gettext import GNUTranslations, NullTranslations
from io import BytesIO

ENGLISH = "en"
LANGUAGES = {
    ENGLISH: "English",
    "de": "Deutsch",
    "es": "Español",
    "fr": "Français",
    "tr": "Türkçe",
    "el": "Ελληνικά",
}

_language, _catalogue = ENGLISH, NullTranslations()


def speak(language: str, catalogue: bytes = b"") -> None:
    """From now on all text comes from this .mo file. English needs none."""
    global _language, _catalogue
    _catalogue = GNUTranslations(BytesIO(catalogue)) if catalogue else NullTranslations()
    _language = language


def spoken() -> str:
    return _language


def _(message: str) -> str:
    return _catalogue.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue.ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    """For an English word that means two things."""
    return _catalogue.pgettext(context, message)


def N_(message: str) -> str:  # noqa: N802 (gettext's own name)
    """Marks text in a table, to be translated where it is shown."""
    return message
