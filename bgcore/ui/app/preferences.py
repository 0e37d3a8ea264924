"""How a player likes the page, kept between visits."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, replace

from bgcore.formats.documents import checked
from bgcore.formats.fields import parse_choice
from bgcore.language import LANGUAGES
from bgcore.storage.kinds.profile import Settings
from bgcore.storage.per_device import PerDevice

PACES = {"slow": 1.6, "normal": 1.0, "fast": 0.55, "instant": 0.0}
CHOICES = {
    "pace": tuple(PACES),
    "home": ("right", "left"),
    "theme": ("system", "light", "dark"),
    "board": ("club", "maple", "marine", "contrast"),
    "language": ("system", *LANGUAGES),
}


@dataclass(frozen=True, slots=True)
class Preferences:
    tap_to_select: bool = False
    play_forced: bool = False
    auto_bear_off: bool = False
    tutor: bool = False
    figures: bool = False
    """The engine's figures are unfolded beside its words."""
    match_chances: bool = False
    show_pips: bool = True
    sound: bool = True
    buzz: bool = True
    motion: bool = True
    pace: str = "normal"
    home: str = "right"
    theme: str = "system"
    board: str = "club"
    language: str = "system"
    setup: str = ""
    """The start screen as it was last used, in the form of an address."""

    def __post_init__(self) -> None:
        for name, choices in CHOICES.items():
            object.__setattr__(
                self, name, choices[parse_choice(name, getattr(self, name), choices)]
            )


def read_preferences(settings: Settings, device: str) -> Preferences:
    """A setting that this release cannot use, such as a later one's board, has its default."""
    preferences = Preferences()
    for name, usual in asdict(preferences).items():
        with suppress(KeyError, ValueError):
            value = checked(json.loads(settings[name].on(device)), type(usual), name)
            preferences = replace(preferences, **{name: value})
    return preferences


def changed_settings(
    before: Preferences, after: Preferences, stored: Settings, device: str, time: int
) -> Settings:
    return {
        name: stored.get(name, PerDevice()).set(device, time, json.dumps(value))
        for name, value in asdict(after).items()
        if value != getattr(before, name)
    }
