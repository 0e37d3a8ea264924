"""Brings in files, zips, backups and pasted text, a slice at a time."""

from collections import deque
from dataclasses import replace
from functools import partial
from typing import NamedTuple, assert_never

from bgcore.analysis.dice_check import altered_game
from bgcore.errors import BackgammonError, FormatError
from bgcore.formats.fingerprint import fingerprinting, unique_id
from bgcore.formats.intake import MAX_BYTES, check_size, is_ogxm, is_xg, is_zip
from bgcore.formats.matches.warnings import match_warnings
from bgcore.language import _, ngettext
from bgcore.rules import Game, Match
from bgcore.storage.database import StorageError
from bgcore.storage.matches import Merged, merge_match
from bgcore.storage.transaction import MERGED
from bgcore.ui.app import routes
from bgcore.ui.app.effects import Ask, Listen
from bgcore.ui.app.host import File, Host
from bgcore.ui.app.match.saves import open_match, save_of
from bgcore.ui.app.match.session import UNSAVED, Session
from bgcore.ui.app.messages import Message, Notify, Open
from bgcore.ui.app.model import Model
from bgcore.ui.app.slicing import sliced
from bgcore.ui.library import backups, browsing
from bgcore.ui.library import messages as m
from bgcore.ui.library.refresh import Send
from bgcore.ui.library.reviewing import unstored
from bgcore.ui.library.state import Browsing
from bgcore.ui.shared.seating import seated

FAILED = "failed"
_SIGNATURE = 4
_BETWEEN_REPORTS = 250


class Outcome(NamedTuple):
    name: str
    fate: str
    cause: str = ""
    left_out: tuple[str, ...] = ()
    """Sentences on what its file has and the match does not."""


class Batch:
    """Files on their way in. It changes in place as the work goes on, and more may join it."""

    def __init__(self) -> None:
        self.files: deque[File] = deque()
        self.outcomes: list[Outcome] = []
        self.left = 0
        self.is_cancelled = False
        self.reported_at = 0

    def count_one(self) -> None:
        """The last one waits for the end of the batch."""
        self.left = max(self.left - 1, 1)


class Import(NamedTuple):
    """What the screen shows of the last batch."""

    batch: Batch | None = None
    outcomes: tuple[Outcome, ...] = ()
    left: int = 0


def update(model: Model, message: m.ImportMessage) -> Model:
    state = model.state_of(Import)
    match message:
        case routes.OpenFiles(files):
            is_looking = isinstance(model.mode, Browsing) and not model.dialogs
            if len(files) == 1 and not is_looking:
                return _open(model, files[0])
            return _import(model, files) if files else model
        case m.ImportFiles(files):
            return _import(model, files)
        case routes.OpenText(text):
            return _open(model, text)
        case m.Submit(form):
            return _open(model, form.get("text", ""))
        case m.OpenedSource(source, altered, remarks):
            return _opened(model, source, altered, remarks)
        case m.Imported(batch):
            if state.batch and batch is state.batch:
                left = state.batch.left
                model = model.with_state(Import(state.batch, tuple(state.batch.outcomes), left))
            return model
        case m.EndImport():
            if state.batch:
                state.batch.is_cancelled = True
            return model if state.left else model.with_state(Import())
        case _:
            assert_never(message)


def _import(model: Model, files: tuple[File, ...]) -> Model:
    model = model.with_dialogs() if isinstance(model.mode, Browsing) else browsing.show(model, {})
    batch = model.state_of(Import).batch
    if batch is None or batch.is_cancelled or not batch.left:
        batch = Batch()
        model = model.with_effect(Listen(_Importer(model, batch).run))
    batch.files += sorted(files, key=lambda file: file.name)
    batch.left += len(files)
    return model.with_state(Import(batch, tuple(batch.outcomes), batch.left))


def _open(model: Model, source: File | str) -> Model:
    """One match goes straight onto the board."""
    if isinstance(source, str) and "#friend=" in source:
        return model.send(routes.Follow({"friend": source}))
    importer = _Importer(model, Batch())

    async def read(host: Host) -> Message:
        try:
            return await importer.open(host, source)
        except BackgammonError as error:
            return m.Trouble(str(error))

    return model.with_effect(Ask(read, lambda answer: answer))


def _opened(
    model: Model, source: Session | Game, altered: int | None, remarks: tuple[str, ...]
) -> Model:
    told = Notify(" ".join(remarks))
    if isinstance(source, Game):
        model = model.send(routes.Analyse(source))
        return model.send(told) if remarks else model
    session = seated(model.session_of(source.id) or source, model.names)
    model = model.send(routes.Study(session))
    if altered is not None:
        model = model.send(Notify(_altered(altered), _("Show"), Open(routes.DiceCheck())))
    elif count := len(match_warnings(session.match)):
        text = ngettext(
            "Opened as played, with {count} warning.",
            "Opened as played, with {count} warnings.",
            count,
        )
        model = model.send(
            Notify(
                " ".join((text.format(count=count), *remarks)), _("Show"), Open(routes.Warnings())
            )
        )
    elif remarks:
        model = model.send(told)
    is_known = (
        session.own
        or session.history.picked
        or model.names.others.issuperset(session.match.players)
    )
    return model if is_known or not session.id else model.send(Open(m.WhichPlayer(session.id)))


def _altered(game: int) -> str:
    return _("The dice of game {number} were altered.").format(number=game + 1)


class _Importer:
    def __init__(self, model: Model, batch: Batch) -> None:
        self._batch, self._world = batch, model.world

    async def open(self, host: Host, source: File | str) -> Message:
        if isinstance(source, str):
            if await backups.is_backup(host, source):
                return m.Restore(source)
        elif is_zip(await source.read(_SIGNATURE)) or await backups.is_backup(host, source.source):
            return m.ImportFiles((source,))
        data = source if isinstance(source, str) else await source.read(MAX_BYTES + 1)
        matches, positions, left_out = await _read(host, data)
        if len(matches) > 1:
            return m.ImportFiles((_Pasted(source) if isinstance(source, str) else source,))
        if positions:
            return _positions("" if isinstance(source, str) else source.name, positions, left_out)
        try:
            merged = await self._add(host, matches[0])
            session = await open_match(host, merged.id)
        except StorageError as error:
            # Without a storage it can still be looked at.
            return m.OpenedSource(_session(UNSAVED, matches[0]), None, (unstored(str(error)).text,))
        return m.OpenedSource(session, altered_game(matches[0]), (*_remarks(merged), *left_out))

    async def run(self, host: Host, send: Send) -> None:
        batch = self._batch
        try:
            while batch.files and not batch.is_cancelled:
                file = batch.files.popleft()
                try:
                    await self._file(host, send, file)
                except Exception as error:
                    self._note(send, Outcome(file.name, FAILED, host.cause(error)))
        finally:
            batch.left = 0
            send(m.Imported(batch))

    async def _file(self, host: Host, send: Send, file: File) -> None:
        batch = self._batch
        await host.load(routes.FILES)
        from bgcore.formats.archives import MAX_ZIP_BYTES, Archive, is_clutter

        if is_clutter(file.name):
            batch.count_one()
            return
        if await backups.is_backup(host, file.source):
            await backups.restore(file.source, host, send)
            batch.count_one()
            return
        if not is_zip(await file.read(_SIGNATURE)):
            await self._match(host, send, file.name, await file.read(MAX_BYTES + 1))
            return
        check_size(file.size, MAX_ZIP_BYTES)
        archive = Archive(await file.read(file.size))
        if not len(archive):
            raise FormatError("empty", _("This is empty."))
        batch.left += len(archive) - 1
        for name, content in archive:
            if batch.is_cancelled:
                return
            await self._match(host, send, name, content)
            await host.pause()

    async def _match(self, host: Host, send: Send, name: str, data: bytes | FormatError) -> None:
        batch = self._batch
        try:
            if isinstance(data, FormatError):
                raise data
            matches, positions, left_out = await _read(host, data)
            if positions and batch.left == 1 and not batch.outcomes:
                send(_positions(name, positions, left_out))
                return
            if positions:
                raise FormatError("not-a-match", _("This is a position, not a match."))
        except Exception as error:
            self._note(send, Outcome(name, FAILED, host.cause(error)))
            return
        batch.left += len(matches) - 1
        for match in matches:
            if batch.is_cancelled:
                return
            try:
                merged = await self._add(host, match)
            except Exception as error:
                self._note(send, Outcome(name, FAILED, host.cause(error)))
                continue
            altered = altered_game(match)
            remarks = _remarks(merged) + ([] if altered is None else [_altered(altered)])
            self._note(send, Outcome(name, merged.fate, " ".join(remarks), left_out))
            left_out = ()

    async def _add(self, host: Host, match: Match) -> Merged:
        """Its id follows from its content, so it is the same on every device."""
        identity = unique_id(match, await sliced(host, fingerprinting(match)))
        save = await sliced(host, save_of(_session(identity, match), self._world.time()))
        return await host.store.change(partial(merge_match, identity=identity, save=save))

    def _note(self, send: Send, outcome: Outcome) -> None:
        batch, now = self._batch, self._world.now()
        batch.outcomes.append(outcome)
        batch.count_one()
        if now >= batch.reported_at + _BETWEEN_REPORTS:
            batch.reported_at = now
            send(m.Imported(batch))


class _Pasted:
    """A text as a file."""

    def __init__(self, text: str) -> None:
        self._data = text.encode(errors="replace")
        self.name, self.size = _("Pasted text"), len(self._data)
        self.source: object = text

    async def read(self, most: int) -> bytes:
        return self._data[:most]


async def _read(
    host: Host, data: bytes | str
) -> tuple[tuple[Match, ...], tuple[Game, ...], tuple[str, ...]]:
    """Its matches, its positions, and what is left out."""
    await host.load(routes.FILES)
    from bgcore.formats.archives import gunzipped
    from bgcore.formats.files import reading_file

    data = gunzipped(data) if isinstance(data, bytes) else data
    if is_xg(data):
        await host.load(routes.XG)
    elif is_ogxm(data):
        await host.load(routes.OGXM)
    await host.pause()
    return await sliced(host, reading_file(data))


def _positions(name: str, positions: tuple[Game, ...], left_out: tuple[str, ...]) -> Message:
    """One goes to the desk, and a list becomes a collection."""
    if len(positions) == 1:
        return m.OpenedSource(positions[0], None, left_out)
    return routes.KeepPositions(name.rpartition("/")[2].partition(".")[0], positions, left_out)


def _remarks(merged: Merged) -> list[str]:
    told = [_("Its notes and details were added to the match that is here.")]
    return (told if merged.fate == MERGED else []) + backups.remarks(
        merged.has_parted, merged.drops_review
    )


def _session(identity: str, source: Match) -> Session:
    match = source if source.games else source.next_game()
    if match.game.result is None:
        # Whoever has seen the file has seen its seed.
        match = match.with_log(replace(match.games[-1], seed=None))
    return Session(identity, match, own=(), imported=True).with_match(match)
