"""The library's screen: its tools, what is under way, and the tab in front."""

from collections import Counter
from html import escape

from bgcore.language import N_, _, figure, ngettext
from bgcore.rules import Game, Settings
from bgcore.storage.transaction import ADDED, KNOWN, MERGED
from bgcore.ui.app import routes
from bgcore.ui.app.markup import button, file_button, icon_button, text
from bgcore.ui.app.messages import Back, Open
from bgcore.ui.app.model import Model
from bgcore.ui.app.scene import Scene, Table
from bgcore.ui.app.session import Session, shown_name
from bgcore.ui.library import messages as m
from bgcore.ui.library.backups import Copying
from bgcore.ui.library.catalogue import Shown
from bgcore.ui.library.deleting import Deletion
from bgcore.ui.library.importing import FAILED, Import
from bgcore.ui.library.results import Results
from bgcore.ui.library.state import ERRORS, MATCHES, STATISTICS, Browsing, Library, queue_of
from bgcore.ui.library.views import charts, errors, filters, matches

_TABS = {MATCHES: N_("Matches"), STATISTICS: N_("Statistics"), ERRORS: N_("Errors")}
_BEHIND = Table(Session.at(Game.start(Settings())))
_NAMES_OFFERED = 4


def scene(model: Model, mode: Browsing) -> Scene:
    library, shown = model.recall(Library), model.recall(Shown)
    results, left = shown.results, model.recall(Import).left
    counts = ""
    if library.entries is not None and results.question:
        # The last file waits until its row is on the screen.
        waiting = max(left, results.question.is_filling) + max(
            len(queue_of(model)), len(results.queue)
        )
        counts = f' data-matches="{len(library.entries)}" data-waiting="{waiting}"'
    content = _content(mode, library, results) if results.question else _bar(_("Loading…"))
    refusal = text("p", model.status.text, "refused") * (model.status.tone == "refused")
    screen = (
        f'<div class="library" data-testid="library"{counts}>{_header(library)}'
        f'<div id="library-news" class="news">{_news(model, library, results)}</div>'
        f"{_tabs(mode)}{filters.filters(mode.tab, tuple(mode.form.items()), results)}"
        f'<div id="library-content" aria-busy="{str(shown.is_busy).lower()}">{content}</div>'
        f'<div id="library-foot" class="foot">{refusal}{_undo(model)}{_selection(mode)}</div></div>'
    )
    return Scene(_BEHIND, screen=screen, title=_("Matches"))


def _header(library: Library) -> str:
    is_read = library.entries is not None
    tools = (
        file_button(_("Import"))
        + button(_("Review all"), m.ReviewAll(), symbol="chart", enabled=is_read)
        + button(_("Back up"), routes.BackUp(), symbol="download")
    )
    return (
        f"<header>{icon_button(_('Back'), 'back', Back())}{text('h1', _('Matches'))}"
        f'<div class="tools">{tools}</div>'
        f"{icon_button(_('Collections'), 'star', routes.Follow({'collections': 'on'}))}"
        f"{icon_button(_('Open'), 'plus', Open(routes.OpenSource()))}</header>"
    )


def _tabs(mode: Browsing) -> str:
    def tab(key: str, label: str) -> str:
        pressed = f'<button aria-pressed="{str(key == mode.tab).lower()}" '
        return button(_(label), m.Show(key), style="chosen" * (key == mode.tab)).replace(
            "<button ", pressed
        )

    return f'<nav class="segments">{"".join(map(tab, _TABS, _TABS.values()))}</nav>'


def _content(mode: Browsing, library: Library, results: Results) -> str:
    if results.question is None or results.question.tab != mode.tab:
        return ""
    if mode.tab == MATCHES:
        return (
            matches.listed(results, mode.selected, bool(library.entries))
            + _deleted(library)
            + _safety(library)
        )
    return charts.statistics(results) if mode.tab == STATISTICS else errors.errors(results)


def _bar(words: str, progress: str = "", *buttons: str) -> str:
    return (
        f'<div class="bar"><label>{text("span", words)}{progress}</label>{"".join(buttons)}</div>'
    )


def _line(words: str, *buttons: str) -> str:
    return f'<div class="bar">{text("p", words)}{"".join(buttons)}</div>'


def _news(model: Model, library: Library, results: Results) -> str:
    copying, news = model.recall(Copying), []
    if copying.way:
        words = _("Backing up…") if copying.way == "backup" else _("Restoring…")
        news.append(_bar(f"{words} {figure(copying.done, ',')}"))
    else:
        news.append(_import(model.recall(Import)))
    if waiting := len(queue_of(model)):
        words = ngettext("{count} match to review", "{count} matches to review", waiting)
        stop = button(_("Stop"), m.StopReviews())
        news.append(_bar(words.format(count=waiting), _reviewed(library, waiting), stop))
    if results.unclaimed and not model.recall(Import).left:
        news.append(_question(results.unclaimed, bool(model.names.own)))
    return "".join(news)


def _reviewed(library: Library, waiting: int) -> str:
    """A bar without a value would be repainted at every frame, for as long as the reviews take."""
    total = len(library.entries or ())
    return f'<progress value="{total - waiting}" max="{total}"></progress>'


def _import(state: Import) -> str:
    done = len(state.outcomes)
    if state.left:
        words = _("Importing: {done} of {total}").format(done=done, total=done + state.left)
        progress = f'<progress value="{done}" max="{done + state.left}"></progress>'
        return _bar(words, progress, button(_("Cancel"), m.EndImport()))
    fates = Counter(outcome.fate for outcome in state.outcomes)
    words = _("Added: {added}. Already here: {known}. Failed: {failed}.")
    words = words.format(added=fates[ADDED], known=fates[KNOWN], failed=fates[FAILED])
    if fates[MERGED]:
        words = f"{words} {_('Merged: {merged}.').format(merged=fates[MERGED])}"
    if any(outcome.left_out for outcome in state.outcomes):
        words = f"{words} {_('Some things were left out.')}"
    close = icon_button(_("Dismiss"), "close", m.EndImport())
    return _line(words, button(_("Show"), Open(m.ImportReport())), close) if done else ""


def _question(unclaimed: Counter[str], knows_one: bool) -> str:
    """It stays until it is answered."""
    words = _("Is one of these names yours too?") if knows_one else _("Which player are you?")
    names = (name for name, _count in unclaimed.most_common(_NAMES_OFFERED))
    choices = [button(shown_name(name), m.Claim(name)) for name in names]
    if len(unclaimed) > _NAMES_OFFERED:
        choices.append(button(_("More names"), Open(m.OwnNames()), style="link"))
    choices.append(button(_("None of them"), m.Disclaim(), style="link"))
    group = f'role="group" aria-label="{escape(words)}"'
    return f'<div class="bar question" {group}>{text("p", words)}{"".join(choices)}</div>'


def _undo(model: Model) -> str:
    count = len(model.recall(Deletion).ids)
    words = ngettext("Deleted {count} match.", "Deleted {count} matches.", count)
    undo = button(_("Undo"), m.Undelete(), symbol="undo")
    return _line(words.format(count=count), undo) if count else ""


def _selection(mode: Browsing) -> str:
    if not mode.selected:
        return ""
    return _line(
        _("Selected: {count}").format(count=len(mode.selected)),
        icon_button(_("Review"), "chart", Open(m.Reviewing())),
        icon_button(_("Export"), "download", Open(m.Exporting())),
        icon_button(_("Delete"), "bin", m.Delete()),
        icon_button(_("Select none"), "close", m.SelectAll(False)),
    )


def _deleted(library: Library) -> str:
    label = _("Recently deleted: {count}").format(count=len(library.deleted))
    return button(label, Open(m.RecentlyDeleted()), style="link") if library.deleted else ""


def _safety(library: Library) -> str:
    warning = _(
        "Matches are kept in this browser only. Safari may clear them after a week without a "
        "visit, unless the page is installed as an app. A backup keeps them safe."
    )
    moving = _("On iOS the installed app starts empty, so take a backup along.")
    asking = _("The browser may clear them when space is short. It will ask whether to keep them.")
    persist = _line(asking, button(_("Keep them"), m.Persist()))
    advice = text("p", f"{warning} {moving}", "blurb")
    return advice + persist * bool(library.may_persist and library.entries)
