"""Brings in files, zips, backups and pasted text, a slice at a time."""

import re
from collections.abc import AsyncIterator
from functools import partial
from typing import NamedTuple, assert_never

from bgcore.analysis.dice_check import altered_game
from bgcore.errors import BackgammonError, FormatError
from bgcore.formats.contents import Contents
from bgcore.formats.fingerprint import fingerprinting, unique_id
from bgcore.formats.intake import MAX_BYTES, check_size, is_ogxm, is_xg, is_zip
from bgcore.formats.matches.warnings import match_warnings
from bgcore.language import _, ngettext
from bgcore.rules import Game, Match
from bgcore.storage.database import StorageError
from bgcore.storage.matches import Merged, merge_match
from bgcore.storage.transaction import MERGED
from bgcore.ui.app import routes
from bgcore.ui.app.addresses import parse_form
from bgcore.ui.app.effects import Ask, Listen
from bgcore.ui.app.host import File, Host
from bgcore.ui.app.match.saves import open_match, save_of
from bgcore.ui.app.match.session import UNSAVED, Moment
from bgcore.ui.app.messages import Message, Notify, Open
from bgcore.ui.app.model import Model, World
from bgcore.ui.app.slicing import sliced
from bgcore.ui.library import backups, browsing, collecting
from bgcore.ui.library import messages as m
from bgcore.ui.library.messages import Outcome
from bgcore.ui.library.refresh import Send
from bgcore.ui.library.reviewing import unstored
from bgcore.ui.library.state import Browsing
from bgcore.ui.shared.seating import imported, seated

FAILED, COLLECTED = "failed", "collected"
_SIGNATURE = 4
_MATCH_LINK = re.compile(r"[^\n#]*+#(match=[^{]*+)")
"""In the first line of a text, since a match's comments may have one too."""
_FILES_AT_A_TIME = 25
"""Every change to the collections reads all of them again."""
_Outcomes = AsyncIterator[tuple[Outcome, int]]
"""What became of each match of a file, and how many are left."""


class Import(NamedTuple):
    """The import that is under way, or else the last one."""

    waiting: tuple[File, ...] = ()
    outcomes: tuple[Outcome, ...] = ()
    in_file: int | None = None
    """How many matches the file that is being read has left. None if there is no such file."""
    is_cancelled: bool = False
    collected: int = 0
    """So many of the outcomes have handed their positions to the collections."""

    @property
    def left(self) -> int:
        return 0 if self.in_file is None else max(self.in_file + len(self.waiting), 1)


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
        case routes.KeepMatch(at):
            return _keep_match(model, at)
        case m.OpenedSource():
            return _opened(model, message)
        case m.Imported(outcome, left, go_on):
            state = state._replace(outcomes=(*state.outcomes, outcome), in_file=left)
            if len(state.outcomes) - state.collected >= _FILES_AT_A_TIME:
                model, state = _collect(model, state)
            if state.is_cancelled:
                return _next_file(model, state)
            return model.with_state(state).with_effect(Listen(go_on))
        case m.FileImported():
            return _next_file(model, state)
        case m.EndImport():
            cancelled = state._replace(waiting=(), is_cancelled=True)
            return model.with_state(cancelled if state.left else Import())
        case _:
            assert_never(message)


def _import(model: Model, files: tuple[File, ...]) -> Model:
    model = model.with_dialogs() if isinstance(model.mode, Browsing) else browsing.show(model, {})
    state, more = model.state_of(Import), tuple(sorted(files, key=lambda file: file.name))
    if state.left:
        return model.with_state(state._replace(waiting=state.waiting + more))
    return _next_file(model, Import(more))


def _collect(model: Model, state: Import) -> tuple[Model, Import]:
    for message in collecting.in_collections(state.outcomes[state.collected :]):
        model = model.send(message)
    return model, state._replace(collected=len(state.outcomes))


def _next_file(model: Model, state: Import) -> Model:
    if not state.waiting:
        model, state = _collect(model, state)
        return model.with_state(Import(outcomes=state.outcomes))
    file, rest = state.waiting[0], state.waiting[1:]

    async def begin(host: Host, send: Send) -> None:
        outcomes = _import_file(host, send, model.world, file, not (rest or state.outcomes))
        await _import_next(file.name, outcomes, host, send)

    return model.with_state(
        state._replace(waiting=rest, in_file=1, is_cancelled=False)
    ).with_effect(Listen(begin))


def _open(model: Model, source: File | str) -> Model:
    """One match goes straight onto the board."""
    if isinstance(source, str) and "#friend=" in source:
        return model.send(routes.Follow({"friend": source}))
    if isinstance(source, str) and (found := _MATCH_LINK.fullmatch(source)):
        return model.send(routes.Follow(parse_form(found[1])))

    async def read(host: Host) -> Message:
        try:
            return await _open_source(host, model.world, source)
        except BackgammonError as error:
            return m.Trouble(str(error))

    return model.with_effect(Ask(read, lambda answer: answer))


def _keep_match(model: Model, at: Moment) -> Model:
    """If it cannot be stored, the desk keeps it as it is, with its link."""
    session = model.mode.subject()
    if session is None or session.id:
        return model
    kept = (_("The match is kept under Matches."),)
    return model.with_effect(
        Ask(
            lambda host: _open_match(host, model.world, session.match, kept, at),
            lambda opened: opened,
            lambda cause: Notify(unstored(cause).text),
        )
    )


def _opened(model: Model, opened: m.OpenedSource) -> Model:
    source, altered, remarks = opened.source, opened.altered, opened.remarks
    told = Notify(" ".join(remarks))
    if isinstance(source, Game):
        model = model.send(routes.Analyse(source))
        return model.send(told) if remarks else model
    session = seated(model.session_of(source.id) or source, model.names)
    model = model.send(routes.Study(session, opened.at))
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


async def _open_source(host: Host, world: World, source: File | str) -> Message:
    if isinstance(source, str):
        if await backups.is_backup(host, source):
            return m.Restore(source)
    elif is_zip(await source.read(_SIGNATURE)) or await backups.is_backup(host, source.source):
        return m.ImportFiles((source,))
    data = source if isinstance(source, str) else await source.read(MAX_BYTES + 1)
    contents = await _read(host, data)
    if len(contents.matches) > 1:
        return m.ImportFiles((_Pasted(source) if isinstance(source, str) else source,))
    if contents.noted:
        return collecting.opened_alone("" if isinstance(source, str) else source.name, contents)
    try:
        return await _open_match(host, world, contents.matches[0], contents.left_out)
    except StorageError as error:
        # Without a storage it can still be looked at.
        session = imported(UNSAVED, contents.matches[0])
        return m.OpenedSource(session, None, (unstored(str(error)).text,))


async def _open_match(
    host: Host, world: World, match: Match, remarks: tuple[str, ...], at: Moment | None = None
) -> Message:
    merged = await _add(host, world, match)
    session = await open_match(host, merged.id)
    return m.OpenedSource(session, altered_game(match), (*_remarks(merged), *remarks), at)


async def _import_next(name: str, outcomes: _Outcomes, host: Host, send: Send) -> None:
    """Imports one match. `update` then asks for the next, unless the player has cancelled."""
    try:
        outcome, left = await anext(outcomes)
    except StopAsyncIteration:
        send(m.FileImported())
        return
    except Exception as error:
        outcome, left = Outcome(name, FAILED, host.cause(error)), 0
    send(m.Imported(outcome, left, partial(_import_next, name, outcomes)))


async def _import_file(
    host: Host, send: Send, world: World, file: File, is_alone: bool
) -> _Outcomes:
    await host.load(routes.FILES)
    from bgcore.formats.archives import MAX_ZIP_BYTES, Archive, is_clutter

    if is_clutter(file.name):
        return
    if await backups.is_backup(host, file.source):
        await backups.restore(file.source, host, send)
        return
    members: Archive | list[tuple[str, bytes]]
    if is_zipped := is_zip(await file.read(_SIGNATURE)):
        check_size(file.size, MAX_ZIP_BYTES)
        members = Archive(await file.read(file.size))
    else:
        members = [(file.name, await file.read(MAX_BYTES + 1))]
    if not (count := len(members)):
        raise FormatError("empty", _("This is empty."))
    is_alone = is_alone and count == 1
    for done, (name, data) in enumerate(members, 1):
        try:
            if isinstance(data, FormatError):
                raise data
            matches, _games, left_out, noted = contents = await _read(host, data)
        except Exception as error:
            yield Outcome(name, FAILED, host.cause(error)), count - done
            await host.pause()
            continue
        if noted and is_alone:
            send(collecting.opened_alone(name, contents))
            return
        if noted:
            title, positions = collecting.sorted_in(name, noted, file.name if is_zipped else "")
            yield Outcome(name, COLLECTED, "", left_out, positions, title), count - done
            continue
        for number, match in enumerate(matches, 1):
            outcome = await _import_match(host, world, name, match, left_out)
            yield outcome, count - done + len(matches) - number
            left_out = left_out if outcome.fate == FAILED else ()


async def _import_match(
    host: Host, world: World, name: str, match: Match, left_out: tuple[str, ...]
) -> Outcome:
    try:
        merged = await _add(host, world, match)
    except Exception as error:
        return Outcome(name, FAILED, host.cause(error))
    altered = altered_game(match)
    remarks = _remarks(merged) + ([] if altered is None else [_altered(altered)])
    return Outcome(name, merged.fate, " ".join(remarks), left_out)


async def _add(host: Host, world: World, match: Match) -> Merged:
    """Its id follows from its content, so it is the same on every device."""
    identity = unique_id(match, await sliced(host, fingerprinting(match)))
    save = await sliced(host, save_of(imported(identity, match), world.time()))
    return await host.store.change(partial(merge_match, identity=identity, save=save))


class _Pasted:
    """A text as a file."""

    def __init__(self, text: str) -> None:
        self._data = text.encode(errors="replace")
        self.name, self.size = _("Pasted text"), len(self._data)
        self.source: object = text

    async def read(self, most: int) -> bytes:
        return self._data[:most]


async def _read(host: Host, data: bytes | str) -> Contents:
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


def _remarks(merged: Merged) -> list[str]:
    told = [_("Its notes and details were added to the match that is here.")]
    return (told if merged.fate == MERGED else []) + backups.remarks(
        merged.has_parted, merged.drops_review
    )
