"""The list of stored matches."""

from bgcore.errors import BackgammonError
from bgcore.formats.documents import Document, member
from bgcore.language import _
from bgcore.ui import narration
from bgcore.ui.model import Model
from bgcore.ui.views.markup import button, icon_button, text
from bgcore.ui.views.share import downloads

_PAGE = 50


def shelf(model: Model, page: str) -> str:
    if model.shelf is None:
        return ""
    count = int(page or _PAGE)
    entries = "".join(map(_shelved, model.shelf[:count]))
    more = (
        button(_("Show more"), "sheet", f"matches/{count + _PAGE}")
        if len(model.shelf) > count
        else ""
    )
    warning = _(
        "Matches are kept in this browser only. Safari may clear them after a week without a "
        "visit, unless the page is installed as an app. A backup keeps them safe."
    )
    empty = (
        "" if entries else text("p", _("Every match that you play or open is kept here."), "blurb")
    )
    return f'{empty}<ul class="shelf">{entries}</ul>{more}{text("p", warning, "blurb")}'


def one_match(model: Model, page: str) -> str:
    identity, _slash, step = page.partition("/")
    entry = next((entry for entry in model.shelf or () if entry["id"] == identity), {"date": ""})
    title, details = _described(entry)
    if step == "delete":
        choices = button(_("Delete it for good"), "delete", identity, symbol="bin")
        choices += button(_("Keep it"), "sheet", "matches", symbol="back")
    else:
        choices = button(_("Resume"), "load-play", identity, symbol="on") + button(
            _("Replay"), "load-replay", identity, symbol="list"
        )
        choices += downloads("export", f"{identity}/") + button(
            _("Delete"), "sheet", f"match/{identity}/delete", symbol="bin"
        )
    return f'{text("h3", title)}{text("p", details, "blurb")}<div class="menu">{choices}</div>'


def _shelved(entry: Document) -> str:
    identity, (title, details) = str(entry["id"]), _described(entry)
    resume = button(
        "", "load", identity, style="entry", face=text("b", title) + text("small", details)
    )
    return f"<li>{resume}{icon_button(_('More'), 'more', 'sheet', f'match/{identity}')}</li>"


def _described(entry: Document) -> tuple[str, str]:
    try:
        summary = member(entry, "summary", dict)
        (white, black), (first, second) = (
            member(summary, "players", list),
            member(summary, "score", list),
        )
        variant, length = member(summary, "variant", str), member(summary, "length", int)
    except (BackgammonError, ValueError):
        return _("A match that cannot be read"), str(entry["date"])
    details = [_(narration.RULE_SETS.get(variant, variant)), narration.stakes(length)]
    details += [
        label
        for key, label in (("over", _("finished")), ("helped", _("with help")))
        if summary.get(key)
    ]
    return f"{white} {first}–{second} {black}", " · ".join([*details, str(entry["date"])])
