"""What the players agree on before a match or a money session."""

from dataclasses import dataclass

from bgcore.errors import FormatError, excerpt
from bgcore.language import _
from bgcore.rules.variant import STANDARD, Variant

TAVLA = {"cube": False, "backgammons": False, "reroll_opening": True, "winner_starts": True}
"""The options that make Tavla, in Greek Portes, of the standard game."""
SWITCHES = (
    *("cube", "crawford", "jacoby", "beavers", "stake_doubles", "touch_move"),
    *("backgammons", "reroll_opening", "winner_starts"),
)
OPTIONS = (*SWITCHES, "automatic_doubles", "cube_limit")
LIMITS = {"length": 32767, "automatic_doubles": 16, "cube_limit": 2**29}
"""The length is the most that a GNU match ID holds."""
_MAX_STAKE = 10**9


@dataclass(frozen=True, slots=True)
class Settings:
    """An option that does not apply (Jacoby in a match) is switched off. Raises FormatError."""

    variant: Variant = STANDARD
    length: int = 0
    """0 is a money session."""
    cube: bool = True
    crawford: bool = True
    jacoby: bool = False
    beavers: bool = False
    automatic_doubles: int = 0
    stake_doubles: bool = False
    touch_move: bool = False
    stake: float | None = None
    """What a point is worth in a money session."""
    cube_limit: int = 0
    """No double or beaver takes the cube past this value. 0 is no limit."""
    backgammons: bool = True
    """Off: a backgammon counts as a gammon."""
    reroll_opening: bool = False
    """The opening throw only decides who starts, and that side rolls both dice."""
    winner_starts: bool = False
    """The winner of a game starts the next, and rolls both dice."""

    def __post_init__(self) -> None:
        self._check()
        for option in OPTIONS:
            if not self.applies(option):
                object.__setattr__(self, option, type(getattr(self, option))())

    def applies(self, option: str) -> bool:
        """Whether this option means anything with the other settings."""
        cube = self.variant.has_cube and self.cube
        match option:
            case "cube":
                return self.variant.has_cube
            case "crawford":
                return cube and self.length > 0
            case "jacoby" | "beavers" | "automatic_doubles" | "cube_limit":
                return cube and self.length == 0
            case "stake_doubles":
                return self.variant.has_acey_deucey
            case "backgammons":
                return not self.variant.pays_by_checker
        return True

    def turns_off(self, option: str) -> bool:
        """Whether a switch is off where it could be on."""
        return self.applies(option) and not getattr(self, option)

    @property
    def is_tavla(self) -> bool:
        options = {name: getattr(self, name) for name in TAVLA}
        return self.variant is STANDARD and options == TAVLA

    def allows_cube(self, value: int) -> bool:
        return not self.cube_limit or value <= self.cube_limit

    def _check(self) -> None:
        for name in SWITCHES:
            if not isinstance(value := getattr(self, name), bool):
                raise FormatError(
                    "bad-setting",
                    _("“{name}” must be true or false, not “{value}”."),
                    name=name,
                    value=excerpt(value),
                )
        for name, limit in LIMITS.items():
            if type(value := getattr(self, name)) is not int or not 0 <= value <= limit:
                raise FormatError(
                    "bad-setting",
                    _("“{name}” must be a whole number from 0 to {limit}, not “{value}”."),
                    name=name,
                    limit=limit,
                    value=excerpt(value),
                )
        stake = self.stake
        if stake is not None and not (type(stake) in (int, float) and 0 < stake <= _MAX_STAKE):
            raise FormatError(
                "bad-setting",
                _("The stake must be a number above 0, up to {limit}, not “{value}”."),
                limit=_MAX_STAKE,
                value=excerpt(stake),
            )
