"""The first results, each as a button. They are drawn in slices, since there may be many."""

import json

from bgcore.formats.slices import Slices
from bgcore.language import _
from bgcore.ui.app.host import Host
from bgcore.ui.app.html import EMPTY, Markup
from bgcore.ui.app.markup import button, text
from bgcore.ui.app.match.session import shown_name
from bgcore.ui.app.messages import Message
from bgcore.ui.app.slicing import sliced
from bgcore.ui.board.decision_card import decision_card
from bgcore.ui.search.results import Question, Result, Results, first, with_choices
from bgcore.ui.search.state import OpenKept, OpenMatch


async def cards(host: Host, results: Results, question: Question) -> list[tuple[Result, Markup]]:
    found = await sliced(host, first(results, question.shown))
    shown = [await with_choices(host, each) for each in found]
    days = {listing.date for each in shown if (listing := each.hit.source.listing)}
    script = await host.script("library")
    dates = json.loads(script.dates(question.language, json.dumps(list(days))))

    def drawing() -> Slices[list[tuple[Result, Markup]]]:
        drawn = []
        for each in shown:
            drawn.append((each, _card(each, dates)))
            yield
        return drawn

    return await sliced(host, drawing())


def _card(result: Result, dates: dict[str, str]) -> Markup:
    hit, kept, player = result.hit, result.kept, result.game.decider
    opens: Message
    if listing := hit.source.listing:
        names = " – ".join(shown_name(listing.players[each]) for each in (player, 1 - player))
        source, opens = (names, dates.get(listing.date)), OpenMatch(listing.id, hit.moment)
    else:
        assert kept
        source = kept.collection or _("My positions"), kept.name
        opens = OpenKept(kept.position, kept.black)
    told = " · ".join(filter(None, source))
    face = decision_card(result.diagram, hit.loss, result.keys, told, as_written=True)
    return button(
        "", opens, face=face + (text("span", result.note, "note") if result.note else EMPTY)
    )
