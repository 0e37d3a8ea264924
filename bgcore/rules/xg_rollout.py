"""A rollout that eXtreme Gammon has made. It is only ever shown, and never added to ours."""

from typing import NamedTuple


class XgRollout(NamedTuple):
    """One choice at one decision. What the file does not say is 0 or empty."""

    position: str = ""
    """Position text. For the cube, that before the double."""
    action: str = ""
    """A play, `roll` for no double, or `double` for double and take."""
    equity: float = 0.0
    """For the side on turn, as are the chances."""
    interval: float = 0.0
    """Half the width of the 95% interval."""
    trials: int = 0
    chances: tuple[float, ...] = ()
    """To win, to win a gammon or more, a backgammon, and to lose a gammon or more, a backgammon."""
    play_level: str = ""
    cube_level: str = ""
    first_turns: int = 0
    """So many had the following two levels."""
    first_play_level: str = ""
    first_cube_level: str = ""
    truncation: int = 0
    seed: int = 0
    variance_reduction: bool = False
    cubeless: bool = False

    @property
    def settings(self) -> tuple[object, ...]:
        return self[self._fields.index("play_level") :]
