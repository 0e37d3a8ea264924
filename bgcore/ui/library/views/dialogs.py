"""The library's dialogs."""

from typing import assert_never

from bgcore.engine.levels import DEFAULT, LEVELS
from bgcore.language import _, ngettext
from bgcore.ui.app import routes
from bgcore.ui.app.html import EMPTY, Markup, html, joined
from bgcore.ui.app.markup import button, field, file_button, form, menu, row, select, text
from bgcore.ui.app.match.session import shown_name
from bgcore.ui.app.messages import Open
from bgcore.ui.app.model import Model
from bgcore.ui.app.scene import Sheet
from bgcore.ui.library import messages as m
from bgcore.ui.library.backups import Copying
from bgcore.ui.library.exporting import BACKUP
from bgcore.ui.library.importing import Import
from bgcore.ui.library.refresh import Shown
from bgcore.ui.library.reviewing import chosen
from bgcore.ui.library.state import Entry, Library
from bgcore.ui.library.views import deletions, reports
from bgcore.ui.library.views.matches import details, tick, title
from bgcore.ui.shared import narration
from bgcore.ui.shared.downloads import formats
from bgcore.ui.shared.seating import user


def sheet(model: Model, dialog: m.LibraryDialog) -> Sheet | None:
    match dialog:
        case routes.OpenSource():
            return Sheet("open", _("Open"), _opening())
        case m.OneMatch(identity) | m.Players(identity):
            entry = (model.state_of(Library).entries or {}).get(identity)
            if entry and isinstance(dialog, m.Players):
                return Sheet("players", _("Players"), _players(model, entry, dialog.seen))
            return Sheet("match", _("Match"), _one_match(model, entry)) if entry else None
        case m.WhichPlayer(identity):
            return _which_player(model, identity)
        case m.OwnNames(count):
            return Sheet("names", _("My names"), _names(model, count))
        case m.Reviewing(ids):
            return _reviewing(chosen(model, ids), ids)
        case m.Exporting(ids, token):
            return _exporting(len(chosen(model, ids)), bool(token))
        case m.ImportReport(count):
            return Sheet(
                "import", _("Import"), reports.imported(model.state_of(Import), count), plain=True
            )
        case m.RestoreReport():
            report = model.state_of(Copying).report
            body = reports.restored(report) if report else EMPTY
            return Sheet("restore", _("Restore"), body, plain=True) if report else None
        case m.RecentlyDeleted(count, asks):
            return deletions.recently_deleted(model, count, asks)
        case m.FriendWaits(ids):
            return deletions.friend_waits(chosen(model, ids))
        case _:
            assert_never(dialog)


def _submit(label: str) -> Markup:
    return text("button", label, "primary")


def _opening() -> Markup:
    words = _(
        "A match from Galaxy, Backgammon Studio, eXtreme Gammon or GNU Backgammon, a position ID, "
        "or a backup. You can also drop or paste one anywhere on the page."
    )
    template = '<textarea name="text" rows="4" aria-label="{}" placeholder="XGID=…"></textarea>'
    box = html(template, _("Match or position"))
    pickers = row(file_button(_("Files")), file_button(_("Folder"), "webkitdirectory"))
    typed = form(box, _submit(_("Open")), submit=m.Submit({}), rest=html('class="stack"'))
    return text("p", words, "blurb") + pickers + typed


def _one_match(model: Model, entry: Entry) -> Markup:
    identity = entry.listing.id
    told = [details(entry, model.state_of(Shown).results.dates)]
    if scores := entry.scores:
        level = _(narration.OPPONENTS.get(scores.level, scores.level))
        made = (
            _("Reviewed at {level}, by engine {engine}.")
            if scores.engine
            else _("Reviewed at {level}, by an earlier engine.")
        )
        told.append(made.format(level=level, engine=scores.engine))
    can_be_read = bool(entry.listing.variant)
    choices = [
        EMPTY if entry.over else button(_("Resume"), m.OpenMatch(identity, "resume"), symbol="on"),
        button(_("Replay"), m.OpenMatch(identity, "replay"), symbol="list"),
        button(_("Review"), Open(m.Reviewing((identity,))), symbol="chart")
        if entry.can_be_reviewed
        else EMPTY,
        button(_("Players"), Open(m.Players(identity, entry.listing.players)), symbol="pen")
        if can_be_read and not entry.turn
        else EMPTY,
        button(_("Export"), Open(m.Exporting((identity,))), symbol="download"),
        button(_("Delete"), m.Delete((identity,)), symbol="bin"),
    ]
    blurbs = joined(text("p", each, "blurb") for each in told)
    return text("h3", title(entry.listing)) + blurbs + menu(*choices)


def _players(model: Model, entry: Entry, seen: tuple[str, ...]) -> Markup:
    listing, labels = entry.listing, (_("White"), _("Black"))
    template = '<input type="text" name="{}" value="{}" maxlength="100">'
    fields = [
        field(labels[index], html(template, index, shown_name(name)))
        for index, name in enumerate(seen)
    ]
    if listing.imported:
        seat = user(model.names).seat(listing)
        seats = {str(index): shown_name(name) for index, name in enumerate(listing.players)}
        fields.append(
            select("seat", _("Which player are you?"), seats | {"None": _("Neither")}, str(seat))
        )
    return form(
        *fields,
        _submit(_("Save")),
        submit=m.SavePlayers(listing.id, seen, {}),
        rest=html('class="stack"'),
    )


def _which_player(model: Model, identity: str) -> Sheet | None:
    """If it is closed unanswered, the library goes on asking."""
    session = model.session_of(identity)
    if session is None:
        return None
    seats = [
        button(name, m.PickSeat(identity, str(seat))) for seat, name in enumerate(session.names)
    ]
    neither = button(_("Neither"), m.PickSeat(identity, ""))
    return Sheet("seat", _("Which player are you?"), menu(*seats, neither))


def _names(model: Model, count: int) -> Markup:
    own, known = model.names.own, model.state_of(Shown).results.names
    names = [name for name, _matches in known.most_common(count)]
    names += sorted(own.difference(names))
    ticks = (
        tick(shown_name(name), m.ToggleName(name), name in own, text("span", shown_name(name)))
        for name in names
    )
    more = button(_("Show more"), Open(m.OwnNames(count + m.OwnNames.count)))
    words = _("Matches under these names count as yours, beside those that you play here.")
    return text("p", words, "blurb") + menu(*ticks) + (more if len(known) > count else EMPTY)


def _reviewing(entries: list[Entry], ids: m.Ids) -> Sheet | None:
    if not entries:
        return None
    words = [
        ngettext("{count:,} match", "{count:,} matches", len(entries)).format(count=len(entries))
    ]
    words.append(_("Reviews by another level or an earlier engine are renewed."))
    levels = {name: _(narration.OPPONENTS[name]) for name, level in LEVELS.items() if level.looks}
    parts = select("level", _("Level"), levels, DEFAULT), _submit(_("Review"))
    body = form(*parts, submit=m.Queue({}, ids), rest=html('class="stack"'))
    return Sheet(
        "reviewing", _("Review"), text("h3", words[0]) + text("p", words[1], "blurb") + body
    )


def _exporting(count: int, is_busy: bool) -> Sheet | None:
    kinds = formats() | {BACKUP: _("Backup, with reviews")}
    choices = (
        button(name, m.Export(kind), symbol="download", enabled=not is_busy)
        for kind, name in kinds.items()
    )
    heading = ngettext("{count:,} match", "{count:,} matches", count).format(count=count)
    busy = html('<progress aria-label="{}"></progress>', _("Export")) if is_busy else EMPTY
    return (
        Sheet("export", _("Export"), text("h3", heading) + menu(*choices) + busy) if count else None
    )
