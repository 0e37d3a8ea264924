"""Tells whether two files hold the same match."""

import re
from collections.abc import Iterator
from copy import copy
from hashlib import sha256
from itertools import groupby, islice

from bgcore.formats.slices import Slices, finish
from bgcore.rules import Game, Match, Phase, plays
from bgcore.rules.game import Ending
from bgcore.rules.match import GameLog
from bgcore.rules.referee import Entry

ENOUGH_PLAYS = 8
"""With fewer plays, two different matches may have the same fingerprint."""


def fingerprint(match: Match) -> str:
    """The same in every format, for either order of the players and any spelling of their names.

    It follows the boards, the cube's owner and each game's winner. Programs disagree on the rest:
    the order of steps, a last roll before a resignation, and points beyond the match's length.
    """
    return finish(fingerprinting(match))


def fingerprinting(match: Match) -> Slices[str]:
    """`fingerprint`, a game at a time."""
    so_far = Fingerprint(match)
    for log in match.games:
        so_far = so_far.with_game(log)
        yield
    return so_far.text()


def identity_of(match: Match, fingerprint: str) -> str:
    """Its fingerprint. Where there is too little play to go by, the players and the date count."""
    boards = (board for log in match.games for board in _boards(log, 0))
    if any(islice(boards, ENOUGH_PLAYS, None)):
        return fingerprint
    players = sorted(name.casefold() for name in match.players)
    return _digest(fingerprint, *players, re.sub(r"\D", "", match.details.date))


def unique_id(match: Match, fingerprint: str) -> str:
    """`identity_of`, where for such a short match the site's own id counts too."""
    identity, given = identity_of(match, fingerprint), match.details.match_id
    return _digest(identity, given) if given and identity != fingerprint else identity


class Fingerprint:
    """A fingerprint built game by game, so that a long session is not hashed again at each save."""

    def __init__(self, match: Match) -> None:
        rules = f"{match.settings.variant.name} {match.settings.length}".encode()
        self._digests, self._has_begun = [sha256(rules), sha256(rules)], False

    def with_game(self, log: GameLog) -> "Fingerprint":
        game, score = log.game, log.start.score
        if game.phase is Phase.OPENING:
            return self
        longer = copy(self)
        longer._digests, longer._has_begun = [each.copy() for each in self._digests], True
        for first, digest in enumerate(longer._digests):
            if not self._has_begun:
                digest.update(f" {score[first]}-{score[1 - first]}".encode())
            digest.update(b"".join(_boards(log, first)))
            result = game.result
            end = ("won", result.winner ^ first) if result else (game.dice, game.turn ^ first)
            digest.update(str(end).encode())
        return longer

    def text(self) -> str:
        return min(digest.hexdigest()[:32] for digest in self._digests)


def _digest(*parts: str) -> str:
    return sha256("\n".join(parts).encode(errors="replace")).hexdigest()[:32]


def _boards(log: GameLog, first: int) -> Iterator[bytes]:
    return (board for board, _repeats in groupby(_board(game, first) for game in _moments(log)))


def _board(game: Game, first: int) -> bytes:
    owner = 2 if game.cube.owner is None else game.cube.owner ^ first
    return bytes((*game.side(first), *game.side(1 - first), owner))


def _moments(log: GameLog) -> Iterator[Game]:
    entries, result = list(log.entries), log.game.result
    if result and result.ending is not Ending.BORNE_OFF and result.ending is not Ending.PASSED:
        # GNU Backgammon makes a forced play that a resignation cut short.
        while entries and not _was_chosen(entries[-1]):
            entries.pop()
    yield log.start
    yield from (entry.after for entry in entries)


def _was_chosen(entry: Entry) -> bool:
    before, after = entry.before, entry.after
    if _board(before, 0) == _board(after, 0):
        return False
    return before.dice is None or len(plays(before.position, before.dice)) > 1
