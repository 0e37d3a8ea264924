"""Calls a user's `module:function`. This runs in a process of its own, which may be killed."""

import faulthandler
import os
import random
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from pkgutil import resolve_name

from bgcore.api.hints import RankedPlay, action_text
from bgcore.errors import BackgammonError, excerpt
from bgcore.formats import format_position
from bgcore.rules import Action, Game

_GRACE = 10
"""Seconds. The duel gives up first, so that it can say why."""


def load(name: str, timeout: float) -> None:
    with _watched(name, timeout):
        _function(name)


def call(name: str, game: Game, seed: int, timeout: float) -> str | None:
    """The answer as text, since only that is sure to reach another process."""
    # A function that draws from `random` then plays alike, whichever process is asked.
    random.seed(f"{seed}:{format_position(game)}")
    with _watched(name, timeout):
        answer = _function(name)(game)
        if answer is None:
            return None
        return action_text(answer) if isinstance(answer, Action | RankedPlay) else str(answer)


@cache
def _function(name: str) -> Callable[[Game], object]:
    # The `bgcore` command, unlike `python -m`, does not look in the current folder by itself.
    sys.path.insert(0, str(Path.cwd()))
    found: object = resolve_name(name)
    if not callable(found):
        raise TypeError(f"{name} is not a function")
    return found


@contextmanager
def _watched(name: str, timeout: float) -> Iterator[None]:
    """Turns whatever the user's code raises into one line."""
    with Path(os.devnull).open("w") as nowhere:
        # Code that is stuck in C holds up every thread, and would outlive a duel that is killed.
        faulthandler.dump_traceback_later(timeout + _GRACE, file=nowhere, exit=True)
        try:
            yield
        except BaseException as error:
            described = _described(error, module=name.partition(":")[0])
            raise BackgammonError("raised", "It raised {error}", error=described) from None
        finally:
            faulthandler.cancel_dump_traceback_later()


def _described(error: BaseException, module: str) -> str:
    """With the last line of that module that it passed through."""
    text = excerpt(f"{type(error).__name__}: {error}".removesuffix(": "), 300)
    places = [
        f"{text} ({frame.f_code.co_filename}, line {line})"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__") == module
    ]
    return places[-1] if places else text
