"""The search box, and the filters that all three tabs share."""

from functools import lru_cache

from bgcore.analysis.statistics.listing import LUCK, RESULTS
from bgcore.language import N_, _
from bgcore.ui.app.html import EMPTY, Markup, html, joined
from bgcore.ui.app.markup import button, field, form, icon, number_box, select, text
from bgcore.ui.app.messages import Open
from bgcore.ui.app.values import Form
from bgcore.ui.library import messages as m
from bgcore.ui.library.results import Results
from bgcore.ui.library.state import ERRORS, MATCHES, STATISTICS
from bgcore.ui.shared import narration
from bgcore.ui.shared.decision_filters import (
    ME,
    Choices,
    error_choices,
    frequent,
    menu,
    player_menu,
    said,
)

_ORDERS = {
    "": N_("Newest first"),
    "oldest": N_("Oldest first"),
    "best": N_("Best PR first"),
    "worst": N_("Worst PR first"),
    "opponent": N_("Opponent"),
    "event": N_("Event"),
    "length": N_("Length"),
    "variant": N_("Rule set"),
    "result": N_("Result"),
}


@lru_cache(maxsize=1)
def filters(tab: str, values: tuple[tuple[str, str], ...], results: Results) -> Markup:
    if not results.names:
        return EMPTY
    now, choices = dict(values), _choices(tab, results)

    typed = {
        "since": _("From"),
        "until": _("Until"),
        "least_pr": _("Least PR"),
        "most_pr": _("Most PR"),
    }
    fields = [
        *(menu(name, choices, now) for name in choices),
        *(field(label, _box(name, now)) for name, label in typed.items()),
    ]
    if tab == MATCHES:
        fields.insert(0, select("order", _("Order"), said(_ORDERS), now.get("order", "")))
    template = '<input type="search" name="words" value="{}" aria-label="{}" placeholder="{}">'
    search = html(template, now.get("words", ""), _("Search"), _("Search"))
    names = button(_("My names"), Open(m.OwnNames()), style="link")
    template = (
        '<details><summary>{}<span>{}</span></summary><div class="fields">{}{}</div></details>'
    )
    folded = html(template, icon("sliders"), _("Filter"), joined(fields), names)
    shown = {key: choices[key][1].get(now[key], now[key]) for key in choices if key in now}
    shown |= {
        key: f"{typed[key]}: {results.dates.get(now[key], now[key])}" for key in typed if key in now
    }
    chips = joined(
        button(words, m.Show(tab, ((key, ""),)), symbol="close") for key, words in shown.items()
    )
    parts = search, _player(tab, now, results), folded, text("div", chips, "chips")
    return form(*parts, change=m.Filter({}), submit=m.Filter({}), rest=html('id="library-filters"'))


def _player(tab: str, now: Form, results: Results) -> Markup:
    value = now.get("player", "")
    first = (
        {"": _("Everyone"), ME: _("Me")}
        if tab == MATCHES
        else {value if value == ME else "": _("Me")}
    )
    return player_menu(first, results.names, value)


def _choices(tab: str, results: Results) -> Choices:
    choices = error_choices() if tab == ERRORS else {}
    if tab != STATISTICS:
        choices["counted"] = _("Matches"), {"on": _("Counted in the statistics")}
    lengths = {str(each): narration.stakes(each) for each in sorted(results.lengths)}
    variants = {key: words for key, words in narration.RULE_SETS.items() if key in results.variants}
    return choices | {
        "opponent": (_("Opponent"), frequent(results.opponents)),
        "event": (_("Event"), frequent(results.events)),
        "length": (_("Length"), lengths),
        "variant": (_("Rule set"), said(variants)),
        "result": (_("Result"), said(RESULTS)),
        "luck": (_("Luck"), said(LUCK)),
    }


def _box(name: str, now: Form) -> Markup:
    if name.endswith("pr"):
        return number_box(name, now.get(name, ""))
    return html('<input type="date" name="{}" value="{}">', name, now.get(name, ""))
