"""A player's statistics. Each bar is a button, and leads to the positions or matches behind it."""

from collections import Counter
from datetime import date, timedelta
from functools import lru_cache

from bgcore.analysis.statistics.listing import LUCK
from bgcore.analysis.statistics.rating import Rating
from bgcore.analysis.statistics.topics import TOPICS, Topic
from bgcore.analysis.statistics.totals import Statistics, advice
from bgcore.language import _, figure, ngettext
from bgcore.ui.app.html import EMPTY, Markup, html, joined
from bgcore.ui.app.markup import button, text
from bgcore.ui.app.match.session import shown_name
from bgcore.ui.app.messages import Message
from bgcore.ui.library import messages as m
from bgcore.ui.library.results import Results
from bgcore.ui.library.state import ERRORS, MATCHES
from bgcore.ui.shared import charts

_MONTHS = 60
"""The trend shows the latest. A filter by date reaches the others."""


@lru_cache(maxsize=1)
def statistics(results: Results) -> Markup:
    found = results.statistics
    if not found.overall.matches:
        return text("p", nothing_reviewed(results), "empty") + _left_out(found)
    count = results.question.shown if results.question else 0
    cards = (
        _card(_("Work on this"), _advice(found)),
        _card(_("PR by month"), _trend(found, results.dates)),
        _card(_("Loss by kind of position"), _losses(found, "kind")),
        _card(_("Loss by score"), _losses(found, "score")),
        _card(_("Cube errors"), _faults(found)),
        _card(_("Results and luck"), _luck(found)),
        _card(_("Opponents"), _opponents(found, count)),
    )
    table = button(_("Table (.csv)"), m.ExportTable(), symbol="download")
    explained = _("A lower PR is better. ± is how far chance may have moved it, 19 times in 20.")
    too_little = _("A PR that rests on too few decisions is left out.")
    notes = text("p", f"{explained} {too_little}", "blurb") + _left_out(found)
    template = '{}{}<div class="charts">{}</div>{}'
    return html(template, _headline(found), notes, joined(cards), table)


def nothing_reviewed(results: Results) -> str:
    if results.matches:
        return _("Nothing is reviewed yet. Press Review all.")
    return _("No match of this player fits. Choose a player, or change the filters.")


def _left_out(found: Statistics) -> Markup:
    parts = {
        _("Not reviewed yet: {count:,}."): found.unreviewed,
        _("Left out, as helped or set up: {count:,}."): found.left_out,
    }
    words = " ".join(each.format(count=count) for each, count in parts.items() if count)
    return text("p", words, "blurb") if words else EMPTY


def _card(title: str, body: Markup) -> Markup:
    return html("<section><h2>{}</h2>{}</section>", title, body) if body else EMPTY


def _pr(rating: Rating) -> str:
    return figure(rating.pr or 0, ".1f") if rating.is_telling else "–"


def _spread(rating: Rating) -> str:
    return f"± {figure(rating.interval or 0, '.1f')}" if rating.is_telling else ""


def _note(rating: Rating, *more: str) -> str:
    rated = [f"{_('PR')} {_pr(rating)} {_spread(rating)}"] if rating.is_telling else []
    return " · ".join([*rated, *more])


def _decisions(rating: Rating) -> str:
    count = rating.decisions
    return ngettext("{count:,} decision", "{count:,} decisions", count).format(count=count)


def _record(results: Counter[str]) -> str:
    return f"{figure(results['won'], ',')}–{figure(results['lost'], ',')}"


def _errors(topic: Topic, key: str) -> Message:
    return m.ShowCounted(ERRORS, ((topic, key),))


def _headline(found: Statistics) -> Markup:
    def tile(label: str, figures: Markup, note: str, message: Message) -> Markup:
        return button("", message, face=text("span", label) + figures + text("small", note))

    def rated(label: str, rating: Rating, message: Message) -> Markup:
        figures = html("<span><b>{}</b> <small>{}</small></span>", _pr(rating), _spread(rating))
        return tile(label, figures, _decisions(rating), message)

    count = found.overall.matches
    matches = ngettext("{count:,} match", "{count:,} matches", count).format(count=count)
    tiles = [rated(_("PR"), found.overall, m.ShowCounted(ERRORS))]
    tiles += [
        rated(_(label), found.of("choice", key), _errors("choice", key))
        for key, label in TOPICS["choice"].items()
    ]
    tiles.append(
        tile(_("Won–lost"), text("b", _record(found.results)), matches, m.ShowCounted(MATCHES))
    )
    return html('<div class="headline" data-testid="figures">{}</div>', joined(tiles))


def _advice(found: Statistics) -> Markup:
    return joined(
        button(words, _errors(weakness.topic, weakness.key), style="advice", symbol="bulb")
        if weakness
        else text("p", words)
        for words, weakness in advice(found)
    )


def _rectangle(start: float, length: float, style: str) -> Markup:
    return html('<rect x="{:.1%}" width="{:.1%}" height="100%" class="{}"/>', start, length, style)


def _bar(label: str, value: str, note: str, rectangles: Markup, message: Message) -> Markup:
    drawing = html('<svg aria-hidden="true">{}</svg>', rectangles)
    face = text("span", label) + text("b", value) + drawing + text("small", note)
    return button("", message, style="measure", face=face)


def _shares(found: Statistics, topic: Topic) -> list[tuple[str, Rating, Markup]]:
    """The costliest first, each with its bar."""
    ratings = sorted(found.by(topic).items(), key=lambda each: -each[1].loss)
    most = max((rating.loss for _key, rating in ratings), default=0) or 1
    return [(key, each, _rectangle(0, each.loss / most, "share")) for key, each in ratings]


def _losses(found: Statistics, topic: Topic) -> Markup:
    return joined(
        _bar(
            _(TOPICS[topic][key]),
            figure(rating.loss / (found.overall.loss or 1), ".0%"),
            _note(rating, _decisions(rating)),
            bar,
            _errors(topic, key),
        )
        for key, rating, bar in _shares(found, topic)
    )


def _faults(found: Statistics) -> Markup:
    def note(count: int) -> str:
        return ngettext("{count:,} error", "{count:,} errors", count).format(count=count)

    return joined(
        _bar(
            _(TOPICS["fault"][key]),
            figure(each.loss, ".2f"),
            note(each.decisions),
            bar,
            _errors("fault", key),
        )
        for key, each, bar in _shares(found, "fault")
    )


def _won_and_lost(results: Counter[str]) -> Markup:
    won = results["won"] / (results["won"] + results["lost"] or 1)
    return _rectangle(0, won, "share") + _rectangle(won, 1 - won if results["lost"] else 0, "lost")


def _luck(found: Statistics) -> Markup:
    return joined(
        _bar(
            _(label),
            _record(results),
            "",
            _won_and_lost(results),
            m.ShowCounted(MATCHES, (("luck", key),)),
        )
        for key, label in LUCK.items()
        if (results := found.by_luck.get(key))
    )


def _opponents(found: Statistics, count: int) -> Markup:
    records = sorted(found.opponents.items(), key=lambda each: -each[1].rating.matches)
    bars = joined(
        _bar(
            shown_name(name),
            _record(results),
            _note(rating),
            _won_and_lost(results),
            m.ShowCounted(MATCHES, (("opponent", name),)),
        )
        for name, (results, rating) in records[:count]
    )
    more = button(_("Show more"), m.ShowMore(), style="more")
    return bars + more if len(records) > count else bars


def _period(month: str) -> tuple[tuple[str, str], ...]:
    first = date.fromisoformat(f"{month}-01")
    last = (
        first.replace(day=31)
        if first.month == 12
        else first.replace(month=first.month + 1) - timedelta(1)
    )
    return ("since", str(first)), ("until", str(last))


def _trend(found: Statistics, dates: dict[str, str]) -> Markup:
    months = sorted(found.months.items(), key=lambda each: each[0], reverse=True)
    months = [(month, rating) for month, rating in months if month and rating.is_telling][:_MONTHS]
    top = charts.HEADROOM * max((rating.pr or 0 for _month, rating in months), default=0) or 1

    def column(month: str, rating: Rating) -> Markup:
        pr, spread = (rating.pr or 0) / top, (rating.interval or 0) / top
        name, period = dates.get(month, month), _period(month)
        spoken = text("span", f"{_('PR')} {_spread(rating)}, {_decisions(rating)}", "unseen")
        face = charts.column(_pr(rating), pr, name, spread) + spoken
        return button("", m.ShowCounted(ERRORS, period), face=face)

    undated = found.months[""].matches if "" in found.months else 0
    note = text("p", _("Matches without a date: {count:,}.").format(count=undated), "blurb")
    trend = text("div", joined(column(*each) for each in months), "trend")
    return trend + (note if undated else EMPTY) if months else EMPTY
