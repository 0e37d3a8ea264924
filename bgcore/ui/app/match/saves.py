"""Writes a session as a save, and reads it back. See docs/saving.md."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import takewhile
from operator import is_

from bgcore.analysis.statistics import rolls
from bgcore.errors import BackgammonError, FormatError, excerpt
from bgcore.formats.documents import Document, member
from bgcore.formats.fields import parse_choice
from bgcore.formats.fingerprint import Fingerprint
from bgcore.formats.record import game_document, replaying, to_document
from bgcore.formats.slices import Slices, finish
from bgcore.language import _
from bgcore.rules import Match
from bgcore.rules.match import GameLog, Note
from bgcore.storage.kind import compact
from bgcore.storage.kinds.matches import SAVE, SaveText, damaged, facts_of, save_text
from bgcore.storage.match_merge import continues, merge_saves
from bgcore.storage.notes import note_changes_document, read_note_changes
from bgcore.storage.texts import Texts
from bgcore.ui.app.host import Host
from bgcore.ui.app.match.clock import read_clock
from bgcore.ui.app.match.seats import DiceSource, dice_named, opponent_in, seats_against, turn_in
from bgcore.ui.app.match.session import History, Session
from bgcore.ui.app.slicing import sliced


class SaveWriter:
    """The page saves after every step, and that must take no longer in the hundredth game.

    So a game that has been written is not written again.
    """

    def __init__(self) -> None:
        self._match: Match | None = None
        self._games: list[tuple[GameLog, str, Fingerprint]] = []
        self._opening = self._head = ""
        self._record: Document = {}
        self._facts: Document = {}
        self._tallies: list[tuple[GameLog, list[int]]] = []
        self._computer: int | None = None

    def writing(self, session: Session, time: int) -> Slices[SaveText]:
        if session.match is not self._match:
            yield from self._update(session.match)
        history, steps = session.history, session.turn.steps if session.turn else ()
        names = [each.document() for each in history.names]
        rest = {
            "facts": self._facts,
            "opponent": opponent_in(session.seats),
            "dice": session.dice.value,
            "bottom": session.bottom,
            "own": list(session.own),
            "imported": session.imported,
            "steps": [[step.source, step.die] for step in steps],
            "origins": list(history.origins or [session.id]),
            "added": history.added or time,
            "played": 0 if session.imported else time,
        }
        extras = {
            "clock": session.clock and session.clock._asdict(),
            "turn": turn_in(session.seats),
            "corrects": list(history.corrects),
            "names": any(names) and names,
            "note_changes": note_changes_document(history.note_changes),
            "picked": history.picked,
            "rolls": self._rolls(session),
        }
        rest |= {name: value for name, value in extras.items() if value}
        text = f"{self._games[-1][1]}]}},{compact(rest)[1:]}"
        return save_text(session.id, self._head, text, rest | {"record": self._record})

    def _rolls(self, session: Session) -> list[int]:
        """What the dice gave a person and the computer."""
        games, computer = session.match.games, session.computer
        if computer is None or session.dice is not DiceSource.SEEDED:
            return []
        known = (log for log, _tally in self._tallies if computer == self._computer)
        same = sum(takewhile(bool, map(is_, games, known)))
        self._tallies[same:] = [(log, rolls.tally(log, computer)) for log in games[same:]]
        self._computer = computer
        return rolls.added(tally for _log, tally in self._tallies)

    def _update(self, match: Match) -> Slices[None]:
        record = to_document(replace(match, games=()))
        opening = compact({SAVE.name: SAVE.version, "record": record}).removesuffix("]}}")
        known = (log for log, _text, _fingerprint in self._games)
        games = self._games[: sum(takewhile(bool, map(is_, match.games, known)))]
        is_head_same = len(games) + 1 >= len(match.games) == len(self._games)
        for log in match.games[len(games) :]:
            last, _text, fingerprint = games[-1] if games else (None, "", Fingerprint(match))
            text = compact(game_document(last, log, private=True))
            games.append((log, text, fingerprint.with_game(log)))
            yield
        if not (is_head_same and opening == self._opening):
            self._head = opening + "".join(f"{text}," for _log, text, _fingerprint in games[:-1])
        self._match, self._games, self._opening, self._record = match, games, opening, record
        self._facts = facts_of(match, games[-1][2].text())


ON_THE_BOARD = SaveWriter()


def save_of(session: Session, time: int) -> Slices[Document]:
    """For a match that is not on the board."""
    return SAVE.parse((yield from SaveWriter().writing(session, time)).item.text)


async def load_match(host: Host, identity: str) -> Session:
    """Raises a BackgammonError with a sentence for the player."""
    return await sliced(host, reading_save(*await host.store.match(identity)))


async def open_match(host: Host, identity: str) -> Session:
    """`load_match` for a match that goes onto the board, so that its first save is quick too."""
    session = await load_match(host, identity)
    await sliced(host, ON_THE_BOARD.writing(session, 0))
    return session


def reading_save(identity: str, text: str) -> Slices[Session]:
    if not text:
        raise FormatError("deleted", _("That match is no longer here. It may have been deleted."))
    try:
        return (yield from session_from(identity, SAVE.parse(text)))
    except BackgammonError as error:
        raise error.at(_("A saved match cannot be read, and is kept as it is")) from None


def session_from(identity: str, save: Document) -> Slices[Session]:
    if "damaged" in save:
        raise damaged()
    match = yield from replaying(save["record"])
    opponent = member(save, "opponent", str)
    bottom = parse_choice("bottom", str(member(save, "bottom", int)), ("0", "1"))
    session = Session(
        identity,
        match,
        seats=seats_against(opponent, bottom, member(save, "turn", str, "")),
        dice=dice_named(save["dice"]),
        bottom=bottom,
        own=_own(save),
        imported=save["imported"],
        clock=read_clock(member(save, "clock", dict)) if "clock" in save else None,
        history=_history(save),
    )
    return with_steps(session, member(save, "steps", list))


def with_steps(session: Session, steps: Iterable[object]) -> Session:
    """With these stored steps of the turn in hand. Raises FormatError."""
    game = session.game
    turn = session.with_match(session.match).turn
    for step in steps:
        match step:
            case [int(source), int(die)] if turn and 0 <= source < len(game.position.mover):
                turn = turn.then(source, die)
            case _:
                turn = None
        if turn is None:
            raise FormatError("bad-step", _("The step {step} is not legal."), step=excerpt(step))
    return replace(session, turn=turn)


def with_annotations(session: Session, stored: Document) -> Session:
    """With the notes, names, details and help of its stored copy. Its play stays as it is."""
    text = finish(ON_THE_BOARD.writing(session, stored["added"])).item.text
    ours = SAVE.parse(text)
    merged = merge_saves(ours, stored)
    if merged is None or not continues(merged, ours):
        return session
    record, games = merged["record"], []
    for log, game in zip(session.match.games, record["games"], strict=False):
        notes = (Note(each["after"], each["text"]) for each in game.get("comments", ()))
        comments = tuple(note for note in notes if note.after <= len(log.entries))
        games.append(log if comments == log.comments else replace(log, comments=comments))
    heading = finish(replaying(record | {"games": []}))
    match = replace(session.match, players=heading.players, details=heading.details)
    match = replace(match, helped=heading.helped, xg_rollouts=heading.xg_rollouts)
    if not all(map(is_, games, match.games)):
        match = replace(match, games=tuple(games))
    own = _own(merged) if merged.get("picked") else session.own
    changed = replace(session, match=match, own=own, history=_history(merged))
    return session if changed == session else changed


def _own(save: Document) -> tuple[int, ...]:
    return tuple(player for player in (0, 1) if player in save["own"])


def _history(save: Document) -> History:
    first, second = map(Texts.read, save.get("names", ({}, {})))
    return History(
        tuple(save["origins"]),
        save["added"],
        tuple(save.get("corrects", ())),
        (first, second),
        read_note_changes(save.get("note_changes", {})),
        save.get("picked", 0),
    )
