"""One private file that holds everything, and what a restore has to tell."""

from functools import partial
from typing import NamedTuple, assert_never

from bgcore.language import N_, _, ngettext
from bgcore.storage.backup import back_up_all
from bgcore.storage.kinds.matches import SAVE
from bgcore.storage.kinds.profile import ONLY, REMINDER
from bgcore.storage.report import PARTED, UNREADABLE, UNREVIEWED, Report
from bgcore.storage.transaction import ADDED, KNOWN, MERGED
from bgcore.ui.app import routes
from bgcore.ui.app.effects import Listen
from bgcore.ui.app.host import Host
from bgcore.ui.app.messages import Open
from bgcore.ui.app.model import Model, Notice
from bgcore.ui.app.slicing import sliced
from bgcore.ui.library import messages as m
from bgcore.ui.library.refresh import Send
from bgcore.ui.library.state import queue_of
from bgcore.ui.shared.fair_play import NoteOpenPositions

FILE_NAME = "backgammon-backup.jsonl.gz"
STUDIES = {
    N_("Kept positions"): ("kept",),
    N_("Rollouts"): ("rollout", "xg_rollout"),
    N_("Games played out"): ("playout",),
    N_("Lessons and problems"): ("course", "practice"),
    N_("Days of drills"): ("drill",),
    N_("Transcriptions"): ("transcription",),
}
"""The kinds that a restore counts beside matches and settings, by their row in its report."""


class Copying(NamedTuple):
    """A backup or a restore that is under way, and the last restore's report."""

    way: str = ""
    done: int = 0
    report: Report | None = None


def update(model: Model, message: m.BackupMessage) -> Model:
    copying = model.state_of(Copying)
    match message:
        case routes.BackUp():
            if copying.way:
                return model
            is_asked = model.notice and model.notice.message == message
            model = (model.notify(None) if is_asked else model).with_state(Copying("backup"))
            return model.with_effect(Listen(_back_up, m.BackedUp))
        case m.Restore(text):
            model = model.send(routes.Follow({"library": "on"}))
            return model.with_effect(Listen(partial(restore, text)))
        case m.Restoring():
            return model.with_state(Copying("restore"))
        case m.Progress(count):
            return model.with_state(copying._replace(done=count))
        case m.BackedUp(""):
            return model.with_state(Copying()).store(REMINDER, {ONLY: None})
        case m.BackedUp(cause):
            text = _("The backup failed ({cause}).").format(cause=cause)
            return model.notify(Notice(text)).with_state(Copying())
        case m.Restored(report):
            model = model.with_state(Copying(report=report))
            model = model.send(NoteOpenPositions()) if report.has_seats else model
            show = _("Show") if report.counts else ""
            model = model.notify(Notice(" ".join(told(report)), show, Open(m.RestoreReport())))
            return model.send(routes.RunQueue()) if queue_of(model) else model
        case _:
            assert_never(message)


async def is_backup(host: Host, source: object) -> bool:
    return bool(await host.store.database.backup_version(source))


async def restore(source: object, host: Host, send: Send) -> None:
    report = Report()
    send(m.Restoring())
    try:
        await host.load(routes.STORAGE)
        from bgcore.storage.restore import Restore

        restoring = Restore(
            host.store, partial(sliced, host), lambda count: send(m.Progress(count))
        )
        report = restoring.report
        await restoring.run(await host.store.database.read_backup(source))
    except Exception as error:
        report.end, report.cause = "unstored", host.cause(error)
    await host.store.reread()
    send(m.Restored(report))


async def _back_up(host: Host, send: Send) -> None:
    host.download(FILE_NAME, await back_up_all(host.store, lambda count: send(m.Progress(count))))
    send(m.BackedUp())


def told(report: Report) -> list[str]:
    if report.end == "newer":
        return [_("This backup is from a newer release. Update the page, and try again.")]
    count = report.matches
    restored = ngettext("Restored {count} match.", "Restored {count} matches.", count)
    sentences = [restored.format(count=count)]
    added, merged, known = (report.counts[SAVE.name, fate] for fate in (ADDED, MERGED, KNOWN))
    if merged or known:
        fates = _("Added: {added}. Merged: {merged}. Already here: {known}.")
        sentences.append(fates.format(added=added, merged=merged, known=known))
    studies = [kind for kinds in STUDIES.values() for kind in kinds]
    others = sum(report.counts[kind, fate] for kind in studies for fate in (ADDED, MERGED))
    if others:
        also = ngettext(
            "{count} other item is added or merged.",
            "{count} other items are added or merged.",
            others,
        )
        sentences.append(also.format(count=others))
    sentences += remarks(*map(report.total, (PARTED, UNREVIEWED, UNREADABLE)))
    if report.end == "damaged":
        sentences.append(_("The rest of this backup is damaged or cut off."))
    elif report.end == "unstored":
        sentences.append(_("The rest could not be stored ({cause}).").format(cause=report.cause))
    return sentences


def remarks(parted: int, unreviewed: int, unreadable: int = 0) -> list[str]:
    sentences = {
        ngettext(
            "{count} match has gone on in two ways, and both are kept.",
            "{count} matches have gone on in two ways, and both are kept.",
            parted,
        ): parted,
        ngettext(
            "{count} review could not be kept, and has to be made again.",
            "{count} reviews could not be kept, and have to be made again.",
            unreviewed,
        ): unreviewed,
        ngettext(
            "{count} item cannot be read, and is set aside.",
            "{count} items cannot be read, and are set aside.",
            unreadable,
        ): unreadable,
    }
    return [sentence.format(count=count) for sentence, count in sentences.items() if count]
