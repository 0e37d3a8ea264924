"""Matches and saves for the tests of merges."""

from bgcore.formats.record import from_document, to_document
from bgcore.formats.slices import finish
from bgcore.formats.transcription import Transcription, parse_line
from bgcore.rules import Match, Settings
from bgcore.rules.match import Details
from bgcore.storage.store import Store
from bgcore.ui.app.match.saves import save_of, session_from
from bgcore.ui.app.match.session import History, Session
from tests.ui.fake_database import FakeDatabase


def flipped(match):
    """As another program may write it: with the players in the other order."""
    record = to_document(match)
    record["players"].reverse()
    for game in record["games"]:
        actions = game["actions"]
        opening = next(n for n, each in enumerate(actions) if len({*each.split()}) == 3)
        word, first, second = actions[opening].split()
        actions[opening] = f"{word} {second} {first}"
    return from_document(record)


def typed(*lines, players=("Ann", "Bob"), **details):
    heading = Match(Settings(length=7), players, details=Details(**details))
    return Transcription((heading,)).changed(0, 0, *map(parse_line, lines)).match


def session_of(match, origin="match", added=1, *, imported=True):
    history = History((origin,), added)
    own = () if imported else (0, 1)
    return Session(origin, match, own=own, imported=imported, history=history).with_match(match)


def noted(session, turn, text, *, seen=()):
    """With a note on the play of this turn of the first game, counted from 0."""
    return session.with_note((0, 2 * turn + 1), seen, text)


def renamed(session, player, name):
    return session.renamed(player, session.match.players[player], name)


def saved(session, time=1):
    return finish(save_of(session, time))


def opened(save):
    return finish(session_from("match", save))


def notes(save):
    """Each note's play and text. One that is kept with its game has no play."""
    return sorted(
        (game["actions"][note["after"] - 1] if note["after"] else "", note["text"])
        for game in save["record"]["games"]
        for note in game.get("comments", ())
    )


def awaited(work, answer=None):
    """Runs a coroutine on the database in memory. One that has begun waits for `answer`."""
    while True:
        try:
            answer = work.send(answer).answer()
        except StopIteration as end:
            return end.value


def store_on(profile):
    """A tab that hears nothing of the others."""
    return Store(FakeDatabase(profile, spawn=None))
