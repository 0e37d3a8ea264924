"""The list of matches."""

from functools import lru_cache
from html import escape

from bgcore.analysis.season.listing import Listing
from bgcore.language import _, figure, ngettext
from bgcore.rules.variant import STANDARD
from bgcore.ui.app import narration
from bgcore.ui.app.markup import button, icon, icon_button, sends, text
from bgcore.ui.app.messages import Open
from bgcore.ui.app.session import shown_name
from bgcore.ui.library import messages as m
from bgcore.ui.library.results import Results
from bgcore.ui.library.state import Entry


@lru_cache(maxsize=1)
def listed(results: Results, selected: frozenset[str], has_any: bool) -> str:
    count = len(results.matches)
    if not count:
        welcome = _(
            "Every match that you play is kept here. To add others, import files or a zip, or drop "
            "them here."
        )
        return text("p", _("Nothing fits these filters.") if has_any else welcome, "empty")
    rows = "".join(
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
    more = button(_("Show more"), m.ShowMore(), style="more") * (count > len(results.entries))
    head += text("small", _("PR"))
    return f'<div class="total">{head}</div><ul class="shelf">{rows}</ul>{more}'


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
        parts += [rules * (listing.variant != STANDARD.name), narration.stakes(listing.length)]
    parts += [listing.event, listing.site, _("with help") * entry.helped]
    return " · ".join(filter(None, parts))


def tick(label: str, message: m.LibraryMessage, is_on: bool, face: str = "") -> str:
    """A checkbox whose state is the model's alone."""
    return (
        f'<button type="button" class="tick" {sends(message)} aria-label="{escape(label)}" '
        f'role="checkbox" aria-checked="{str(is_on).lower()}"><i>{icon("check")}</i>{face}</button>'
    )


def _row(entry: Entry, seat: int, dates: dict[str, str], is_selected: bool, is_queued: bool) -> str:
    listing, name = entry.listing, title(entry.listing, seat)
    label = _("Select {match}").format(match=name)
    turns = {"yours": _("Your turn"), "theirs": _("Waiting for your friend")}
    badge = text("em", turns[entry.turn], entry.turn) if entry.turn in turns else ""
    face = text("b", name) + badge + text("small", details(entry, dates))
    own, other = (
        "–" if pr is None else figure(pr, ".1f") for pr in map(listing.pr, (seat, 1 - seat))
    )
    prs = text("b", own) + text("small", other) if listing.sheets else "…" * is_queued
    return (
        f'<li id="match-{escape(listing.id)}">{tick(label, m.Select(listing.id), is_selected)}'
        f"{button('', m.OpenMatch(listing.id), style='entry', face=face)}"
        f'<span class="prs">{prs}</span>'
        f"{icon_button(_('More'), 'more', Open(m.OneMatch(listing.id)))}</li>"
    )
