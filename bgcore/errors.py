"""Everything that bgcore refuses is refused with one of these."""

from typing import Self

from bgcore.language import _


class BackgammonError(ValueError):
    """`str()` is a sentence for players; `code` and `values` say the same to programs."""

    def __init__(self, code: str, message: str, /, **values: object) -> None:
        super().__init__(code, message)
        self.code = code
        self.values = values
        self._text = message.format(**values)

    def __str__(self) -> str:
        return self._text

    def __reduce__(self) -> tuple[object, ...]:
        """It can be pickled, although its message cannot be filled in a second time."""
        return type(self), (self.code, ""), vars(self) | {"args": self.args}

    def at(self, place: str) -> Self:
        """The same error, led by where in a file it happened."""
        self._text = _("{place}: {cause}").format(place=place, cause=self._text)
        return self


class IllegalActionError(BackgammonError):
    """The rules do not allow this action now."""


class ImpossiblePositionError(BackgammonError):
    """No game can be played from this position."""


class FormatError(BackgammonError):
    """Text, a file or a setting cannot be understood."""


def excerpt(value: object, limit: int = 40) -> str:
    """Bad input, short enough to quote in a message, and on one line."""
    text = str(value)
    return printable(text[:limit]) + "…" * (len(text) > limit)


def printable(text: str) -> str:
    """Text that can neither break a line nor steer a terminal."""
    return "".join(each if each.isprintable() else " " for each in text)
