"""Marks players' text for gettext. Sentences are translated whole, then filled in."""

import re
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from typing import Any

ENGLISH = "en"
LANGUAGES = {
    ENGLISH: "English",
    "de": "Deutsch",
    "es": "Español",
    "fr": "Français",
    "tr": "Türkçe",
    "el": "Ελληνικά",
}

_MINUS = "\N{MINUS SIGN}"
_COMMA = str.maketrans(".,", ",.")
_SEPARATORS = {"de": _COMMA, "es": _COMMA, "tr": _COMMA, "el": _COMMA}
_SEPARATORS["fr"] = str.maketrans(".,", ",\N{NARROW NO-BREAK SPACE}")
_PERCENT = dict.fromkeys(("de", "es", "fr"), "{sign}{digits}\N{NO-BREAK SPACE}%")
_PERCENT["tr"] = "{sign}%{digits}"

_language, _catalogue = ENGLISH, NullTranslations()


class _Figure:
    def __init__(self, value: float) -> None:
        self.value = value

    def __format__(self, spec: str) -> str:
        return figure(self.value, spec)


class _Sentence(str):
    """Its numbers are filled in with the language's separators and signs."""

    def format(self, *values: Any, **named: Any) -> str:
        figures = {key: _Figure(v) for key, v in named.items() if isinstance(v, int | float)}
        return super().format(*values, **named | figures)


def speak(language: str, catalogue: bytes = b"") -> None:
    """From now on all text comes from this .mo file. English needs none."""
    global _language, _catalogue
    _catalogue = GNUTranslations(BytesIO(catalogue)) if catalogue else NullTranslations()
    _language = language


def spoken() -> str:
    return _language


def figure(value: float, spec: str = "") -> str:
    """Like `format`, for a number that stands outside a sentence. The minus is a true one."""
    written = format(value, spec).translate(_SEPARATORS.get(_language, {})).replace("-", _MINUS)
    if spec.endswith("%") and _language in _PERCENT:
        unsigned = written.lstrip(f"+{_MINUS}")
        sign, digits = written.removesuffix(unsigned), unsigned.removesuffix("%")
        return _PERCENT[_language].format(sign=sign, digits=digits)
    return written


def signed(equity: float, digits: int = 3) -> str:
    """With a plus or a minus, but never a minus before what rounds to zero."""
    return figure(round(equity, digits) + 0.0, f"+.{digits}f")


def plain_figure(typed: str) -> str:
    """A typed number as `float` reads it. What is no number comes back as it is.

    Keyboards have either decimal sign, so the language decides only a case like 1,000.
    """
    own, other = ("[.]", ",") if figure(0.5) == "0.5" else (",", "[.]")
    for group, decimal in ((other, own), (r"[\s'’]", "[.,]"), ("", "[.,]"), (own, other)):
        whole = rf"[1-9]\d{{0,2}}(?:{group}\d{{3}})+" if group else r"\d*"
        if found := re.fullmatch(rf"({whole})(?:{decimal}(\d*))?", typed.strip()):
            return re.sub(r"\D", "", found[1]) + ("" if found[2] is None else f".{found[2]}")
    return typed


def typed_figure(plain: str) -> str:
    """The other way: for a field that is filled in already."""
    return plain.replace(".", figure(0.5)[1])


def _(message: str) -> str:
    return _sentence(_catalogue.gettext(message))


def ngettext(singular: str, plural: str, count: int) -> str:
    return _sentence(_catalogue.ngettext(singular, plural, count))


def pgettext(context: str, message: str) -> str:
    """For an English word that means two things."""
    return _sentence(_catalogue.pgettext(context, message))


def N_(message: str) -> str:  # noqa: N802 (gettext's own name)
    """Marks text in a table, to be translated where it is shown."""
    return message


def _sentence(text: str) -> str:
    # English needs it only for a number with a sign.
    return _Sentence(text) if _language in _SEPARATORS or ":+" in text else text
