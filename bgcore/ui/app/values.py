"""Small frozen values, for messages, dialogs and effects.

A dataclass writes and compiles its methods when it is defined, which takes Pyodide over a
millisecond each. The page defines about a hundred of these before it is ready.
"""

from typing import TYPE_CHECKING, Any, ClassVar, dataclass_transform

Form = dict[str, str]
"""The fields of a form, or of an address."""

KINDS: dict[str, type["Value"]] = {}
"""All that have been defined so far, by the name that they bear in the DOM."""


@dataclass_transform(frozen_default=True)
class Value:
    """Declare fields as in a frozen dataclass.

    A value belongs to the feature in whose folder it is defined, unless it names another:
    `class Edit(Message, feature="editor")`.
    """

    __match_args__: ClassVar[tuple[str, ...]] = ()
    kind: ClassVar[str]
    feature: ClassVar[str]

    def __init_subclass__(cls, feature: str = "") -> None:
        super().__init_subclass__()
        folder = cls.__module__.removeprefix("bgcore.ui.").partition(".")[0]
        own = (name for name, hint in cls.__annotations__.items() if "ClassVar" not in str(hint))
        cls.__match_args__ = (*cls.__match_args__, *own)  # type: ignore[misc]
        cls.kind = cls.__name__ if folder == "app" else f"{folder}.{cls.__name__}"
        cls.feature = feature or folder
        KINDS[cls.kind] = cls

    def __init__(self, *values: object, **named: object) -> None:
        names = self.__match_args__
        self.__dict__.update(zip(names[: len(values)], values, strict=True), **named)
        for name in names[len(values) :]:
            if not hasattr(self, name):
                raise TypeError(f"{self.kind} lacks its {name}")

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"{self.kind} is frozen")

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and fields_of(other) == fields_of(self)

    def __hash__(self) -> int:
        return hash((self.kind, *fields_of(self)))

    def __repr__(self) -> str:
        return f"{self.kind}({', '.join(map(repr, fields_of(self)))})"


if TYPE_CHECKING:
    # Under this name mypy checks the fields and their types.
    from dataclasses import replace as replace
else:

    def replace(value, /, **changes):
        """A copy of a value or a dataclass, with these fields changed."""
        return type(value)(
            **{name: getattr(value, name) for name in value.__match_args__} | changes
        )


def fields_of(value: Value) -> list[Any]:
    return [getattr(value, name) for name in value.__match_args__]
