"""A game whose dice come from a seed."""

from dataclasses import replace

from bgcore.rules import Accept, Match, Move, Resign, Roll, Settings, plays
from bgcore.rules.dice import Seed, throw


def seeded_match(secret, rolls=8, typed=()):
    """The typed rolls stand in for the first ones. It ends by resignation."""
    match = Match(Settings()).next_game()
    for number in range(rolls):
        match = match.apply(Roll(typed[number] if number < len(typed) else throw(secret, number)))
        if match.game.dice:
            found = plays(match.game.position, match.game.dice)
            match = match.apply(Move.of(found[0].steps if found else ()))
    match = match.apply(Resign(1)).apply(Accept())
    return match.with_log(replace(match.games[0], seed=Seed(secret)))
