"""Whole matches between engines and a caller's own functions."""

import secrets
from collections.abc import Callable
from hashlib import sha256
from typing import Any

from bgcore.analysis.advice import has_decision
from bgcore.api.engine import Engine
from bgcore.api.hints import RankedPlay
from bgcore.errors import BackgammonError, FormatError, IllegalActionError, excerpt
from bgcore.formats import format_action, format_position, parse_action
from bgcore.rules import Action, Game, Match, Move, Phase, Resign, Roll, Settings, plays
from bgcore.rules.dice import Seed, throw
from bgcore.rules.match import GameLog
from bgcore.rules.variant import variant_named

Answer = Action | RankedPlay | str | None
"""An action or its text. None, like any Roll, throws the dice."""
Player = Callable[[Game], Answer]


def play(
    first: Engine | Player,
    second: Engine | Player,
    length: int = 1,
    seed: int | None = None,
    *,
    variant: str = "standard",
    games: int | None = None,
    **options: Any,
) -> Match:
    """Plays a match to `length` points, or for length 0 a money session of `games` games (1).

    The same seed throws the same dice. `options` are those of `Settings`, such as `cube=False`.
    A function is asked only where it has a choice. Raises IllegalActionError for a bad answer.
    """
    settings = Settings(variant_named(variant), length, **options)
    if games is not None and (length or games < 1):
        raise FormatError("bad-games", "“games” is a number from 1 up, and goes with length=0.")
    players, names = (_function(first), _function(second)), _names(first, second)
    match = Match(settings, names)
    source = secrets.token_hex() if seed is None else seed
    while match.winner is None and (length or len(match.games) < (games or 1)):
        match = match.next_game()
        secret = sha256(f"{source}:{len(match.games)}".encode()).hexdigest()
        match = match.with_log(play_game(match.game, players, names, secret))
    return match


def play_game(
    start: Game, players: tuple[Player, Player], names: tuple[str, str], secret: str
) -> GameLog:
    """One game to its end, with the dice that follow from `secret`."""
    log, rolls = GameLog(start, seed=Seed(secret)), 0
    while (game := log.game).phase is not Phase.OVER:
        asked = has_decision(game) or game.phase is Phase.RESIGNED
        answer = players[game.decider](game) if asked else _forced(game)
        try:
            action = _action(answer)
            if action is None or isinstance(action, Roll):
                action, rolls = Roll(throw(secret, rolls)), rolls + 1
            _check_progress(log, action)
            log = log.apply(action)
        except BackgammonError as error:
            raise _refused(names[game.decider], game, answer, error) from None
    return log


def _function(player: Engine | Player) -> Player:
    if isinstance(player, Engine):
        return player.choose
    if not callable(player):
        raise TypeError(f"A player is an Engine or a function, not {type(player).__name__}.")
    return player


def _names(*players: Engine | Player) -> tuple[str, str]:
    first, second = (
        each.level if isinstance(each, Engine) else getattr(each, "__name__", type(each).__name__)
        for each in players
    )
    return (first, second) if first != second else (f"{first} A", f"{second} B")


def _forced(game: Game) -> Move | None:
    if game.dice is None:
        return None
    found = plays(game.position, game.dice)
    return Move.of(found[0].steps if found else ())


def _action(answer: object) -> Action | None:
    if isinstance(answer, str):
        return None if answer.strip().lower() == "roll" else parse_action(answer)
    if isinstance(answer, RankedPlay):
        return answer.action
    if answer is None or isinstance(answer, Action):
        return answer
    raise FormatError("no-action", "That is neither an Action nor its text.")


def _check_progress(log: GameLog, action: Action) -> None:
    """A function that resigns again after each refusal would never end the game."""
    if isinstance(action, Resign) and any(
        entry.before == log.game and entry.action == action for entry in log.entries[-6:]
    ):
        raise IllegalActionError("resigned-again", "That resignation was just rejected.")


def _refused(name: str, game: Game, answer: object, cause: BackgammonError) -> IllegalActionError:
    return IllegalActionError(
        "illegal-answer",
        "{player} answered “{answer}” in {position}. {cause}",
        player=name,
        answer=excerpt(format_action(answer) if isinstance(answer, Action) else answer, 80),
        position=format_position(game),
        cause=cause,
    )
