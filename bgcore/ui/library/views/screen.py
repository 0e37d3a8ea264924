"""The library's screen: its tools, what is under way, and the tab in front."""

from collections import Counter

from bgcore.language import N_, _, figure, ngettext
from bgcore.storage.transaction import ADDED, KNOWN, MERGED
from bgcore.ui.app import routes
from bgcore.ui.app.html import EMPTY, Markup, html, joined
from bgcore.ui.app.markup import button, close_button, file_button, icon_button, text
from bgcore.ui.app.match.session import shown_name
from bgcore.ui.app.messages import Open
from bgcore.ui.app.model import Model
from bgcore.ui.app.scene import NO_TABLE, Scene
from bgcore.ui.library import messages as m
from bgcore.ui.library.backups import Copying
from bgcore.ui.library.deleting import Deletion
from bgcore.ui.library.importing import COLLECTED, FAILED, Import
from bgcore.ui.library.refresh import Shown
from bgcore.ui.library.results import Results
from bgcore.ui.library.state import ERRORS, MATCHES, STATISTICS, Browsing, Library, queue_of
from bgcore.ui.library.views import charts, errors, filters, matches

_TABS = {MATCHES: N_("Matches"), STATISTICS: N_("Statistics"), ERRORS: N_("Errors")}
_NAMES_OFFERED = 4


def scene(model: Model, mode: Browsing) -> Scene:
    library, shown = model.state_of(Library), model.state_of(Shown)
    results, left = shown.results, model.state_of(Import).left
    counts = EMPTY
    if library.entries is not None and results.question:
        # The last file waits until its row is on the screen.
        waiting = max(left, results.question.is_filling) + max(
            len(queue_of(model)), len(results.queue)
        )
        counts = html(' data-matches="{}" data-waiting="{}"', len(library.entries), waiting)
    content = _content(mode, library, results) if results.question else _bar(_("Loading…"))
    refusal = text("p", model.status.text, "refused") if model.status.tone == "refused" else EMPTY
    busy, foot = str(shown.is_busy).lower(), refusal + _undo(model) + _selection(mode)
    body = _header(library)
    body += html('<div id="library-news" class="news">{}</div>', _news(model, library, results))
    body += _tabs(mode) + filters.filters(mode.tab, tuple(mode.form.items()), results)
    body += html('<div id="library-content" aria-busy="{}">{}</div>', busy, content)
    body += html('<div id="library-foot" class="foot">{}</div>', foot)
    screen = html('<div class="library" data-testid="library"{}>{}</div>', counts, body)
    return Scene(NO_TABLE, screen=screen, title=_("Matches"))


def _header(library: Library) -> Markup:
    is_read = library.entries is not None
    tools = (
        file_button(_("Import"))
        + button(_("Review all"), m.ReviewAll(), symbol="chart", enabled=is_read)
        + button(_("Back up"), routes.BackUp(), symbol="download")
    )
    return html(
        '<header>{}<h1>{}</h1><div class="tools">{}</div>{}{}</header>',
        close_button(),
        _("Matches"),
        tools,
        icon_button(_("Collections"), "star", routes.Follow({"collections": "on"})),
        icon_button(_("Open"), "plus", Open(routes.OpenSource())),
    )


def _tabs(mode: Browsing) -> Markup:
    def tab(key: str, label: str) -> Markup:
        pressed = html('<button aria-pressed="{}" ', str(key == mode.tab).lower())
        drawn = button(_(label), m.Show(key), style="chosen" if key == mode.tab else "")
        return Markup(drawn.replace("<button ", pressed))

    return text("nav", joined(map(tab, _TABS, _TABS.values())), "segments")


def _content(mode: Browsing, library: Library, results: Results) -> Markup:
    if results.question is None or results.question.tab != mode.tab:
        return EMPTY
    if mode.tab == MATCHES:
        return (
            matches.listed(results, mode.selected, bool(library.entries))
            + _deleted(library)
            + _safety(library)
        )
    return charts.statistics(results) if mode.tab == STATISTICS else errors.errors(results)


def _bar(words: str, progress: Markup = EMPTY, *buttons: Markup) -> Markup:
    template = '<div class="bar"><label><span>{}</span>{}</label>{}</div>'
    return html(template, words, progress, joined(buttons))


def _line(words: str, *buttons: Markup) -> Markup:
    return html('<div class="bar"><p>{}</p>{}</div>', words, joined(buttons))


def _news(model: Model, library: Library, results: Results) -> Markup:
    copying, news = model.state_of(Copying), []
    if copying.way:
        words = _("Backing up…") if copying.way == "backup" else _("Restoring…")
        news.append(_bar(f"{words} {figure(copying.done, ',')}"))
    else:
        news.append(_import(model.state_of(Import)))
    if waiting := len(queue_of(model)):
        words = ngettext("{count} match to review", "{count} matches to review", waiting)
        stop = button(_("Stop"), m.StopReviews())
        news.append(_bar(words.format(count=waiting), _reviewed(library, waiting), stop))
    if results.unclaimed and not model.state_of(Import).left:
        news.append(_question(results.unclaimed, bool(model.names.own)))
    return joined(news)


def _reviewed(library: Library, waiting: int) -> Markup:
    """A bar without a value would be repainted at every frame, for as long as the reviews take."""
    total = len(library.entries or ())
    return html('<progress value="{}" max="{}"></progress>', total - waiting, total)


def _import(state: Import) -> Markup:
    done = len(state.outcomes)
    if state.left:
        words = _("Importing: {done} of {total}").format(done=done, total=done + state.left)
        progress = html('<progress value="{}" max="{}"></progress>', done, done + state.left)
        return _bar(words, progress, button(_("Cancel"), m.EndImport()))
    fates = Counter(outcome.fate for outcome in state.outcomes)
    words = _("Added: {added}. Already here: {known}. Failed: {failed}.")
    words = words.format(added=fates[ADDED], known=fates[KNOWN], failed=fates[FAILED])
    if fates[MERGED]:
        words = f"{words} {_('Merged: {merged}.').format(merged=fates[MERGED])}"
    if fates[COLLECTED]:
        lists = _("Files of positions kept in collections: {count}.")
        words = f"{words} {lists.format(count=fates[COLLECTED])}"
    if any(outcome.left_out for outcome in state.outcomes):
        words = f"{words} {_('Some things were left out.')}"
    close = icon_button(_("Dismiss"), "close", m.EndImport())
    return _line(words, button(_("Show"), Open(m.ImportReport())), close) if done else EMPTY


def _question(unclaimed: Counter[str], knows_one: bool) -> Markup:
    """It stays until it is answered."""
    words = _("Is one of these names yours too?") if knows_one else _("Which player are you?")
    names = (name for name, _count in unclaimed.most_common(_NAMES_OFFERED))
    choices = [button(shown_name(name), m.Claim(name)) for name in names]
    if len(unclaimed) > _NAMES_OFFERED:
        choices.append(button(_("More names"), Open(m.OwnNames()), style="link"))
    choices.append(button(_("None of them"), m.Disclaim(), style="link"))
    group = html('role="group" aria-label="{}"', words)
    return html('<div class="bar question" {}><p>{}</p>{}</div>', group, words, joined(choices))


def _undo(model: Model) -> Markup:
    count = len(model.state_of(Deletion).ids)
    words = ngettext("Deleted {count} match.", "Deleted {count} matches.", count)
    undo = button(_("Undo"), m.Undelete(), symbol="undo")
    return _line(words.format(count=count), undo) if count else EMPTY


def _selection(mode: Browsing) -> Markup:
    if not mode.selected:
        return EMPTY
    return _line(
        _("Selected: {count}").format(count=len(mode.selected)),
        icon_button(_("Review"), "chart", Open(m.Reviewing())),
        icon_button(_("Export"), "download", Open(m.Exporting())),
        icon_button(_("Delete"), "bin", m.Delete()),
        icon_button(_("Select none"), "close", m.SelectAll(False)),
    )


def _deleted(library: Library) -> Markup:
    label = _("Recently deleted: {count}").format(count=len(library.deleted))
    return button(label, Open(m.RecentlyDeleted()), style="link") if library.deleted else EMPTY


def _safety(library: Library) -> Markup:
    warning = _(
        "Matches are kept in this browser only. Safari may clear them after a week without a "
        "visit, unless the page is installed as an app. A backup keeps them safe."
    )
    moving = _("On iOS the installed app starts empty, so take a backup along.")
    asking = _("The browser may clear them when space is short. It will ask whether to keep them.")
    persist = _line(asking, button(_("Keep them"), m.Persist()))
    advice = text("p", f"{warning} {moving}", "blurb")
    return advice + (persist if library.may_persist and library.entries else EMPTY)
