"""The search's screen, and the dialog that keeps its results."""

from bgcore.language import _, ngettext
from bgcore.ui.app import routes
from bgcore.ui.app.html import EMPTY, Markup, html, joined
from bgcore.ui.app.markup import button, close_button, field, form, text
from bgcore.ui.app.messages import Open
from bgcore.ui.app.model import Model
from bgcore.ui.app.scene import NO_TABLE, Scene, Sheet
from bgcore.ui.search import state
from bgcore.ui.search.controls import controls
from bgcore.ui.search.refresh import Shown
from bgcore.ui.search.results import MATCHES, Results
from bgcore.ui.search.state import MOST_SHOWN, KeepingResults, Searching
from bgcore.ui.shared import fair_play
from bgcore.ui.shared.decision_filters import PRACTISED

_NO_BREAK = "\u00a0"


def scene(model: Model, mode: Searching) -> Scene:
    shown, title = model.state_of(Shown), _("Search")
    results, counts = shown.results, EMPTY
    is_busy = shown.is_busy or results.question is None
    if results.question:
        template = ' data-found="{}" data-waiting="{}"'
        counts = html(template, results.finder.count, len(results.unindexed))
    clear = button(_("Clear"), state.Clear(), enabled=bool(mode.form))
    refusal = model.status.text if model.status.tone == "refused" else results.trouble
    cards = _cards(model, results)
    body = text("header", close_button() + text("h1", title) + clear)
    body += controls(mode, results.sources.names)
    body += html('<div id="search-news" class="news">{}</div>', _news(results))
    body += html('<div id="search-results" aria-busy="{}">{}</div>', str(is_busy).lower(), cards)
    foot = text("p", refusal, "refused") if refusal else _total(results, mode)
    body += html('<div id="search-foot" class="foot" aria-live="polite">{}</div>', foot)
    screen = html('<div class="library search" data-testid="search"{}>{}</div>', counts, body)
    return Scene(NO_TABLE, screen=screen, title=title)


def sheet(model: Model, _dialog: KeepingResults) -> Sheet | None:
    if not isinstance(model.mode, Searching):
        return None
    is_cut = model.state_of(Shown).results.finder.count > MOST_SHOWN
    hint = _("It gets the first {count}.").format(count=MOST_SHOWN) if is_cut else ""
    box = html('<input type="text" name="collection" placeholder="{}" maxlength="80">', _("Search"))
    named = field(_("Collection"), box, hint)
    keep = html('<button class="primary" form="keep-results">{}</button>', _("Keep"))
    body = form(named, submit=state.Keep({}), rest=html('id="keep-results"'))
    return Sheet("results", _("Keep these positions"), body, keep)


def _line(words: str, *buttons: Markup) -> Markup:
    return html('<div class="bar"><p>{}</p>{}</div>', words, joined(buttons))


def _news(results: Results) -> Markup:
    news = EMPTY
    if count := len(results.unindexed):
        words = ngettext(
            "{count} match is being prepared for the search.",
            "{count} matches are being prepared for the search.",
            count,
        )
        news += _line(words.format(count=count))
    if count := results.unreviewed:
        words = ngettext(
            "{count} match has no review, and is left out.",
            "{count} matches have no review, and are left out.",
            count,
        )
        news += _line(
            words.format(count=count), button(_("Matches"), routes.Follow({"library": "on"}))
        )
    # What has just been kept is found twice, which would look like a miscount.
    if 0 < results.kept < results.finder.count:
        words = _("In matches: {played:,}. In collections: {kept:,}.").format(
            played=results.finder.count - results.kept, kept=results.kept
        )
        news += _line(words, button(_("Matches only"), state.Change({"among": MATCHES})))
    return news


def _total(results: Results, mode: Searching) -> Markup:
    is_busy = results.question is None or dict(results.question.form) != mode.form
    count, rating = results.finder.count, results.finder.rating
    words = ngettext("{count:,} found", "{count:,} found", count).format(count=count)
    if rating.is_telling:
        pr = _("PR {pr:.1f} ± {interval:.1f}").format(pr=rating.pr, interval=rating.interval)
        words = f"{words} · {pr.replace(' ', _NO_BREAK)}"
    # Each button waits for the results of the filters that are on the screen.
    can_use = count > 0 and not is_busy
    name = _("Practise the first {count}").format(count=PRACTISED) if count > PRACTISED else ""
    return _line(
        _("Searching…") if is_busy else words,
        button(_("Keep"), Open(KeepingResults()), symbol="star", enabled=can_use),
        button(_("Practise"), state.Practise(), symbol="bulb", name=name, enabled=can_use),
    )


def _cards(model: Model, results: Results) -> Markup:
    """Those are left out that would tell what to do in a match with a friend."""
    if results.question is None or results.trouble:
        return EMPTY
    if not results.finder.count:
        return EMPTY if results.unindexed else text("p", _("Nothing fits these filters."), "empty")
    cards = joined(card for each, card in results.cards if not fair_play.is_open(model, each.game))
    has_more = results.question.shown < min(results.finder.count, MOST_SHOWN)
    more = button(_("Show more"), state.ShowMore(), style="more") if has_more else EMPTY
    return text("div", cards, "errors") + more
