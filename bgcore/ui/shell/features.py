"""The features, and which of them handles a message. Add a new feature here."""

from importlib import import_module

from bgcore.ui.app.feature import Feature
from bgcore.ui.app.inputs import Input
from bgcore.ui.app.messages import Message
from bgcore.ui.app.model import Model
from bgcore.ui.app.routes import FILES, OGXM, STORAGE, XG, Follow
from bgcore.ui.app.values import Form

AT_START = ("play", "settings")
FEATURES = (
    *AT_START,
    *("desk", "review", "tutor", "exercise", "learn", "openings", "drills"),
    *("editor", "transcription", "library", "collections", "search"),
    *("friend", "ladder", "playout", "rulebook", "sharing"),
)
"""Each is a folder with a feature.py."""

_WITH_EXERCISES = ("learn", "collections", "openings", "drills")
"""These open exercises, so they need that feature too."""

_ENCODINGS = """utf_16 utf_16_le utf_16_be cp1250 cp1251 cp1252 cp1253 cp1254 iso8859_2 iso8859_7
iso8859_9 iso8859_15 koi8_r shift_jis cp932"""
BUNDLES = {
    **{name: (f"bgcore.ui.{name}.feature",) for name in FEATURES if name not in AT_START},
    "computer": ("bgcore.engine.player",),
    FILES: (
        *(f"bgcore.formats.{name}" for name in ("files", "archives", "matches.dates")),
        *(f"encodings.{name}" for name in _ENCODINGS.split()),
    ),
    STORAGE: ("bgcore.storage.restore", "bgcore.storage.migrations.review_1"),
    XG: ("bgcore.formats.matches.xg.reader",),
    OGXM: ("bgcore.formats.matches.ogxm",),
}
"""What is fetched when first needed: these modules, and all that they import."""

_ADDRESS_KEYS = {
    "desk": ("replay",),
    "collections": ("collections", "collection", "print", "quiz"),
    "drills": ("drills", "equities"),
    "editor": ("edit",),
    "friend": ("friend",),
    "ladder": ("ladder",),
    "learn": ("learn", "lesson", "practise", "problem", "daily"),
    "library": ("library",),
    "openings": ("openings",),
    "search": ("find",),
    "sharing": ("match",),
    "playout": ("playout", "playing-out"),
    "shell": ("study",),
    "transcription": ("transcribe",),
}
_ADDRESSES = {key: name for name, keys in _ADDRESS_KEYS.items() for key in keys}
"""The feature for each key of an address. Any other address goes to play."""


def feature(name: str) -> Feature:
    found: Feature = import_module(f"bgcore.ui.{name}.feature").FEATURE
    return found


def owner(model: Model, message: Message) -> str:
    if isinstance(message, Input):
        return model.mode.feature
    return _addressed(message.form) if isinstance(message, Follow) else message.feature


def needed(model: Model, message: Message) -> list[str]:
    """The features and other bundles that must be loaded before this message is handled."""
    names = [owner(model, message), *message.needs()]
    if names[0] in _WITH_EXERCISES:
        names.append("exercise")
    return [name for name in names if name in BUNDLES]


def _addressed(form: Form) -> str:
    return next((_ADDRESSES[key] for key in form if key in _ADDRESSES), "play")
