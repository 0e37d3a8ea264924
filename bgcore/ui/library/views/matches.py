"""The list of matches."""

from functools import lru_cache

from bgcore.analysis.statistics.listing import Listing
from bgcore.analysis.statistics.rating import FEWEST_DECISIONS
from bgcore.language import _, ngettext
from bgcore.rules.variant import STANDARD
from bgcore.ui.app.html import EMPTY, Markup, html, joined
from bgcore.ui.app.markup import button, icon, icon_button, sends, text
from bgcore.ui.app.match.session import shown_name
from bgcore.ui.app.messages import Open
from bgcore.ui.library import messages as m
from bgcore.ui.library.results import Results
from bgcore.ui.library.state import Entry
from bgcore.ui.shared import narration
from bgcore.ui.shared.ratings import rating


@lru_cache(maxsize=1)
def listed(results: Results, selected: frozenset[str], has_any: bool) -> Markup:
    count = len(results.matches)
    if not count:
        welcome = _(
            "Every match that you play is kept here. To add others, import files or a zip, or drop "
            "them here."
        )
        return text("p", _("Nothing fits these filters.") if has_any else welcome, "empty")
    rows = joined(
        _row(
            entry,
            match.seat,
            results.dates,
            entry.listing.id in selected,
            entry.listing.id in results.queue,
        )
        for entry, match in zip(results.entries, results.matches, strict=False)
    )
    is_all = len(selected) == count
    total = ngettext("{count:,} match", "{count:,} matches", count).format(count=count)
    head = tick(_("Select all"), m.SelectAll(not is_all), is_all) + text("p", total)
    is_cut = count > len(results.entries)
    more = button(_("Show more"), m.ShowMore(), style="more") if is_cut else EMPTY
    head += text("small", _("PR"))
    return html('<div class="total">{}</div><ul class="shelf">{}</ul>{}', head, rows, more)


def title(listing: Listing, seat: int = 0) -> str:
    if not listing.variant:
        return _("A match that cannot be read")
    own, other = (shown_name(listing.players[each]) for each in (seat, 1 - seat))
    return f"{own} {listing.score[seat]}–{listing.score[1 - seat]} {other}"


def details(entry: Entry, dates: dict[str, str]) -> str:
    listing, day = entry.listing, dates.get(entry.day, entry.day)
    parts = [day if listing.date or not listing.imported else _("added {date}").format(date=day)]
    if listing.variant:
        rules = _(narration.RULE_SETS.get(listing.variant, listing.variant))
        parts.append(rules if listing.variant != STANDARD.name else "")
        parts.append(_(narration.TAVLA_TITLE) if entry.is_tavla else "")
        parts.append(narration.stakes(listing.length))
    parts += [listing.event, listing.site, _("with help") if entry.helped else ""]
    return " · ".join(filter(None, parts))


def tick(label: str, message: m.LibraryMessage, is_on: bool, face: Markup = EMPTY) -> Markup:
    """A checkbox whose state is the model's alone."""
    template = (
        '<button type="button" class="tick" {} aria-label="{}" role="checkbox" aria-checked="{}">'
        "<i>{}</i>{}</button>"
    )
    return html(template, sends(message), label, str(is_on).lower(), icon("check"), face)


def _row(
    entry: Entry, seat: int, dates: dict[str, str], is_selected: bool, is_queued: bool
) -> Markup:
    listing, name = entry.listing, title(entry.listing, seat)
    label = _("Select {match}").format(match=name)
    turns = {
        "yours": _("Your turn"),
        "theirs": _("Waiting for your friend"),
        "unsent": _("Send your link"),
    }
    style = "theirs" if entry.turn == "theirs" else "yours"
    badge = text("em", turns[entry.turn], style) if entry.turn in turns else EMPTY
    face = text("b", name) + badge + text("small", details(entry, dates))
    own, other = (
        rating(listing.pr(each))
        if listing.sheets and listing.sheets[each].decisions >= FEWEST_DECISIONS
        else "–"
        for each in (seat, 1 - seat)
    )
    prs = text("b", own) + text("small", other) if listing.sheets else ("…" if is_queued else "")
    row = tick(label, m.Select(listing.id), is_selected)
    row += button("", m.OpenMatch(listing.id), style="entry", face=face) + text("span", prs, "prs")
    row += icon_button(_("More"), "more", Open(m.OneMatch(listing.id)))
    return html('<li id="match-{}">{}</li>', listing.id, row)
