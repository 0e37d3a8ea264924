"""Shows the rules of one game at a time."""

from functools import cache

from bgcore.formats import parse_position
from bgcore.formats.notation import parse_play
from bgcore.language import _, spoken
from bgcore.ui.app import routes
from bgcore.ui.app.feature import Feature
from bgcore.ui.app.html import EMPTY, Markup, html, joined
from bgcore.ui.app.markup import button
from bgcore.ui.app.messages import Open
from bgcore.ui.app.model import Model
from bgcore.ui.app.scene import Sheet
from bgcore.ui.board.picture import picture
from bgcore.ui.rulebook.book import BOOK, Part
from bgcore.ui.shared import narration


def sheet(_model: Model, dialog: routes.Rules) -> Sheet:
    families = {variant: family for family, variant in narration.BAR_FIRST.items()}
    family = families.get(dialog.variant, dialog.variant)
    return Sheet(
        "rules", _("Rules"), _page(family if family in BOOK else next(iter(BOOK)), spoken())
    )


@cache
def _page(family: str, _language: str) -> Markup:
    tabs = joined(
        button(
            _(narration.RULE_SETS[name]),
            Open(routes.Rules(name)),
            style="chosen" if name == family else "",
        )
        for name in BOOK
    )
    return html('<div class="segments">{}</div>{}', tabs, joined(map(_part, BOOK[family])))


def _part(part: Part) -> Markup:
    figure = EMPTY
    if part.position:
        drawing = picture(parse_position(part.position).position, parse_play(part.play))
        figure = html('<figure role="img" aria-label="{}">{}</figure>', _(part.title), drawing)
    template = '<section class="rule"><h3>{}</h3>{}<p>{}</p></section>'
    return html(template, _(part.title), figure, _(part.words))


FEATURE = Feature(sheet=sheet)
