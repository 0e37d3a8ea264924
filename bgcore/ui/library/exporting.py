"""Stored matches as files: one as it is, and many in a zip."""

from collections import Counter
from collections.abc import Iterable
from io import BytesIO

from bgcore.errors import BackgammonError
from bgcore.language import _, ngettext
from bgcore.rules import Match
from bgcore.storage.backup import export_matches
from bgcore.ui.app.effects import Download, Listen
from bgcore.ui.app.host import Host
from bgcore.ui.app.match.saves import load_match
from bgcore.ui.app.model import Model, Notice
from bgcore.ui.library import messages as m
from bgcore.ui.library.refresh import Send
from bgcore.ui.library.reviewing import chosen
from bgcore.ui.library.state import Entry
from bgcore.ui.shared.downloads import file_name

BACKUP = "backup"
_MOST_REMARKS = 5


def start(model: Model, kind: str) -> Model:
    dialog = model.dialog
    if not isinstance(dialog, m.Exporting) or dialog.token:
        return model
    entries, busy = chosen(model, dialog.ids), m.Exporting(dialog.ids, model.world.secret())

    async def export(host: Host, send: Send) -> None:
        if kind == BACKUP:
            ids = [entry.listing.id for entry in entries]
            file = await export_matches(host.store, ids, lambda _count: None)
            send(m.Exported(busy, "matches-with-reviews.jsonl.gz", file))
        elif len(entries) == 1:
            name, text, remarks = await _file(host, entries[0], kind)
            send(m.Exported(busy, name, text, " ".join(remarks)))
        else:
            send(m.Exported(busy, "matches.zip", *await _zip(host, entries, kind)))

    return model.open(busy).with_effect(
        Listen(export, lambda cause: m.Exported(busy, "", None, cause))
    )


def finish(model: Model, done: m.Exported) -> Model:
    """Whoever has closed the dialog meanwhile wants no file."""
    if model.dialog != done.dialog:
        return model
    model = model.with_dialogs().notify(Notice(done.remarks) if done.remarks else model.notice)
    return model.with_effect(Download(done.name, done.content)) if done.name else model


async def _file(host: Host, entry: Entry, kind: str) -> tuple[str, str, Iterable[str]]:
    """Its name, its text, and what the format leaves out."""
    match = (await load_match(host, entry.listing.id)).match
    await host.pause()
    return file_name(match, kind), *_written(match, kind)


def _written(match: Match, kind: str) -> tuple[str, Iterable[str]]:
    from bgcore.formats.files import MATCH_KINDS, write_match

    return write_match(match, next(each for each in MATCH_KINDS if each == kind))


async def _zip(host: Host, entries: list[Entry], kind: str) -> tuple[bytes, str]:
    from zipfile import ZIP_DEFLATED, ZipFile

    packed, left_out, remarks = BytesIO(), 0, Counter[str]()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for number, entry in enumerate(sorted(entries, key=lambda each: each.day), 1):
            try:
                name, text, lost = await _file(host, entry, kind)
            except BackgammonError:
                left_out += 1
            else:
                archive.writestr(f"{number:04}-{name}", text)
                remarks.update(lost)
    told = ngettext(
        "{count} match cannot be written in this format, and is left out.",
        "{count} matches cannot be written in this format, and are left out.",
        left_out,
    )
    sentences = [told.format(count=left_out)] if left_out else []
    for remark, count in remarks.most_common(_MOST_REMARKS):
        matches = ngettext("{count:,} match", "{count:,} matches", count).format(count=count)
        sentences.append(_("{place}: {cause}").format(place=matches, cause=remark))
    return packed.getvalue(), " ".join(sentences)
