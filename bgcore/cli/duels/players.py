"""The players of a duel: a level, a user's function, or another program."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

from bgcore.api.engine import Engine
from bgcore.api.playing import Answer, Player
from bgcore.api.workers import Workers
from bgcore.cli.duels import functions
from bgcore.cli.external import Connection
from bgcore.engine.levels import LEVELS
from bgcore.errors import BackgammonError, FormatError, excerpt
from bgcore.formats import format_position
from bgcore.rules import Game, Phase, Take

T = TypeVar("T")

HELP = "a level, LEVEL@WEIGHTS, module:function, or external:HOST:PORT"
_EXTERNAL = r"external:\[?(?P<host>[\w.:-]+)\]?:(?P<port>[0-9]{1,5})"
_FUNCTION = r"[\w.]+:[\w.]+"
_HIGHEST_PORT = 65535
_TO_LOAD = 60
"""Seconds. A short limit for each answer must not cut off a module's imports."""


def is_external(name: str) -> bool:
    return name.startswith("external:")


def player_maker(name: str, seed: int, timeout: float) -> Callable[[], Player]:
    """Checks the name at once. Nothing is started until the result is called."""
    level, _at, weights = name.partition("@")
    if level in LEVELS:
        return lambda: Engine(level, jobs=1, seed=seed, weights=weights or None).choose
    if (found := re.fullmatch(_EXTERNAL, name)) and int(found["port"]) <= _HIGHEST_PORT:
        return partial(ExternalPlayer, name, found["host"], int(found["port"]), timeout)
    if re.fullmatch(_FUNCTION, name) and not is_external(name):
        return partial(FunctionPlayer, name, seed, timeout)
    raise FormatError(
        "unknown-player",
        "“{name}” is no player. Give {kinds}. The levels are: {levels}.",
        name=excerpt(name),
        kinds=HELP,
        levels=", ".join(LEVELS),
    )


class FunctionPlayer:
    """The function has a process to itself, so that it can neither hang nor end the duel's."""

    def __init__(self, name: str, seed: int, timeout: float) -> None:
        self._name, self._seed, self._timeout = name, seed, timeout
        self._process = Workers(1)
        loading = max(timeout, _TO_LOAD)
        with _blamed(f"{name} cannot be loaded", loading):
            self._run(partial(functions.load, name, loading), loading)

    def __call__(self, game: Game) -> Answer:
        with _blamed(f"{self._name} gave no answer in {format_position(game)}", self._timeout):
            call = partial(functions.call, self._name, game, self._seed, self._timeout)
            return self._run(call, self._timeout)

    def _run(self, call: Callable[[], T], timeout: float) -> T:
        try:
            return self._process.submit(call).result(timeout)
        except TimeoutError:
            self._process.close()
            raise


class ExternalPlayer:
    def __init__(self, name: str, host: str, port: int, timeout: float) -> None:
        self._name, self._timeout = name, timeout
        with _blamed(f"{name} cannot be reached", timeout):
            self._connection = Connection(host, port, timeout)

    def __call__(self, game: Game) -> Answer:
        if game.phase is Phase.RESIGNED:
            # The protocol has no way to ask.
            return Engine(jobs=1).choose(game)
        with _blamed(f"{self._name} gave no answer in {format_position(game)}", self._timeout):
            answer = self._connection.ask(game)
        # GNU Backgammon beavers by its own settings. A duel has no beavers, so that is a take.
        return Take() if answer == "beaver" and game.phase is Phase.DOUBLED else answer


@contextmanager
def _blamed(what: str, timeout: float) -> Iterator[None]:
    try:
        yield
    except (BackgammonError, OSError, UnicodeError) as error:
        if isinstance(error, TimeoutError):
            cause = f"It took more than {timeout:g} s; --timeout allows more"
        else:
            cause = str(getattr(error, "strerror", None) or error).rstrip(".")
        raise BackgammonError("player-failed", "{what}. {cause}.", what=what, cause=cause) from None
