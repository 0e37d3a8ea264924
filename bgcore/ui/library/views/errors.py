"""The blunder database: each error as a small board."""

from functools import lru_cache

from bgcore.analysis.search.columns import keys_at
from bgcore.analysis.search.errors import ErrorColumns
from bgcore.analysis.search.finder import Hit
from bgcore.analysis.statistics.listing import Seated
from bgcore.analysis.statistics.scoresheet import Diagram
from bgcore.language import _, ngettext
from bgcore.ui.app import routes
from bgcore.ui.app.html import EMPTY, Markup, html, joined
from bgcore.ui.app.markup import button, icon_button, text
from bgcore.ui.app.match.session import shown_name
from bgcore.ui.board.decision_card import decision_card
from bgcore.ui.library import messages as m
from bgcore.ui.library.results import ERROR_FILTERS, Results
from bgcore.ui.library.views.charts import nothing_reviewed
from bgcore.ui.shared.decision_filters import ME, PRACTISED


@lru_cache(maxsize=1)
def errors(results: Results) -> Markup:
    count = results.error_search.count
    if not count:
        is_reviewed = any(match.listing.sheets for match in results.matches)
        return text(
            "p",
            _("Nothing fits these filters.") if is_reviewed else nothing_reviewed(results),
            "empty",
        )
    total = ngettext("{count:,} error", "{count:,} errors", count).format(count=count)
    worst = _("Practise the worst {count}").format(count=PRACTISED)
    practise = button(worst if count > PRACTISED else _("Practise"), m.Practise(), symbol="bulb")
    cards = joined(_card(error, diagram, results.dates) for error, diagram in results.errors)
    is_cut = results.question is not None and count > results.question.shown
    more = button(_("Show more"), m.ShowMore(), style="more") if is_cut else EMPTY
    search = icon_button(_("Search every decision"), "search", _searching(results))
    head = html('<div class="total"><p>{}</p>{}{}</div>', total, practise, search)
    return html('{}<div class="errors">{}</div>{}', head, cards, more)


def _searching(results: Results) -> routes.Follow:
    """With the same filters, to go on from."""
    form = dict(results.question.form if results.question else ())
    same = {name: form[name] for name in ("player", "variant", *ERROR_FILTERS) if name in form}
    return routes.Follow({"find": "on", "player": ME, "size": "error"} | same)


def _card(error: Hit[Seated], diagram: Diagram, dates: dict[str, str]) -> Markup:
    match, listing = error.source, error.source.listing
    keys = keys_at(ErrorColumns(match), error.row)
    source = " · ".join(filter(None, (shown_name(match.opponent), dates.get(listing.date))))
    face = decision_card(diagram, error.loss, keys, source)
    return button("", m.OpenMatch(listing.id, "replay", error.moment), face=face)
