"""The dialogs about deleted matches."""

from bgcore.language import _
from bgcore.ui.app.html import EMPTY, html, joined
from bgcore.ui.app.markup import button, text
from bgcore.ui.app.messages import Open
from bgcore.ui.app.model import Model
from bgcore.ui.app.scene import Sheet
from bgcore.ui.library import messages as m
from bgcore.ui.library.deleting import KEPT_FOR
from bgcore.ui.library.refresh import Shown
from bgcore.ui.library.state import Entry, Library
from bgcore.ui.library.views.matches import details, title


def recently_deleted(model: Model, count: int, asks: bool) -> Sheet | None:
    deleted, dates = model.state_of(Library).deleted.values(), model.state_of(Shown).results.dates
    latest = sorted(deleted, key=lambda each: (each.deleted, each.updated), reverse=True)
    if not latest:
        return None
    if asks:
        words = _("Their notes and reviews go too, and nothing here can bring them back.")
        buttons = button(_("Delete for good"), m.Erase(), symbol="bin")
        buttons += button(_("Keep them"), Open(m.RecentlyDeleted()), style="primary")
        return Sheet("deleted", _("Delete all for good"), text("p", words, "blurb"), buttons)
    rows = joined(
        html(
            "<li><span><b>{}</b><small>{}</small></span>{}</li>",
            title(each.listing),
            details(each, dates),
            button(_("Bring back"), m.Undelete((each.listing.id,)), symbol="undo"),
        )
        for each in latest[:count]
    )
    words = _("A deleted match can be brought back for {days} days.").format(days=KEPT_FOR)
    more = button(_("Show more"), Open(m.RecentlyDeleted(4 * count)))
    body = text("p", words, "blurb") + text("ul", rows, "deleted")
    body += more if len(latest) > count else EMPTY
    body += button(_("Delete all for good"), Open(m.RecentlyDeleted(asks=True)), style="link")
    everything = m.Undelete(tuple(each.listing.id for each in latest))
    return Sheet("deleted", _("Recently deleted"), body, button(_("Bring all back"), everything))


def friend_waits(entries: list[Entry]) -> Sheet | None:
    running = [each for each in entries if each.turn]
    if not running:
        return None
    words = _(
        "Your friend is not told of a deletion, and would go on waiting. "
        "To tell them, open the match and end it."
    )
    body = joined(text("h3", title(each.listing)) for each in running) + text("p", words, "blurb")
    ids = tuple(each.listing.id for each in entries)
    buttons = button(_("Delete anyway"), m.Delete(ids, is_sure=True)) + button(
        _("Open the match"), m.OpenMatch(running[0].listing.id, "resume"), style="primary"
    )
    return Sheet("friend-waits", _("A friend is waiting"), body, buttons)
