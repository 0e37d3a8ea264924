"""Random legal matches, for tests that need whole games."""

import random
from functools import lru_cache

from bgcore.rules import (
    Accept,
    Beaver,
    Choose,
    Double,
    Match,
    Move,
    Pass,
    Phase,
    Reject,
    Resign,
    Roll,
    Take,
    Turn,
)
from bgcore.rules.cube import against_offering
from bgcore.rules.scoring import resignations


def random_action(game, chance):
    if game.phase is Phase.RESIGNED:
        return chance.choice([Accept(), Reject()])
    if game.phase is not Phase.OPENING and chance.random() < 0.002:
        by_checker = game.settings.variant.pays_by_checker
        return Resign(None if by_checker else chance.choice(resignations(game)))
    if game.phase in (Phase.DOUBLED, Phase.BEAVERED):
        beavers = game.settings.beavers and game.phase is Phase.DOUBLED
        return chance.choice([Take(), Take(), Pass(), *[Beaver()] * beavers])
    if game.phase is Phase.CHOOSE:
        return Choose(chance.randint(1, 6))
    if game.phase is Phase.MOVE:
        turn = Turn.begin(game.position, game.dice)
        while not turn.complete:
            turn = chance.choice(list(turn.continuations()))
        return Move.of(turn.steps)
    if against_offering(game) is None and chance.random() < 0.02:
        return Double()
    return Roll((chance.randint(1, 6), chance.randint(1, 6)))


@lru_cache(256)
def random_match(settings, seed, games=1):
    """Plays until the match is won, or this many games are over."""
    chance, match = random.Random(seed), Match(settings)
    while len(match.games) < games and match.winner is None:
        match = match.next_game()
        while match.game.phase is not Phase.OVER:
            match = match.apply(random_action(match.game, chance))
    return match
