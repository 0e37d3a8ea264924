"""The drills to choose from, each with the player's times and accuracy week by week."""

from bgcore.language import N_, _, figure, ngettext
from bgcore.learning.drills.questions import DRILLS, Drill
from bgcore.learning.drills.record import Tally, by_week
from bgcore.storage.kinds.drills import DRILL
from bgcore.ui.app import routes
from bgcore.ui.app.html import Markup, html, joined
from bgcore.ui.app.markup import button, text
from bgcore.ui.app.match.clock import SECOND
from bgcore.ui.app.model import Model
from bgcore.ui.app.scene import Scene
from bgcore.ui.drills.state import NAMES
from bgcore.ui.drills.views.parts import screen, seconds
from bgcore.ui.exercise import wording
from bgcore.ui.shared import charts

_WEEKS = 52
_LINES: dict[Drill, str] = {
    "pips": N_("How far a side has still to go."),
    "shots": N_("How many rolls hit a blot."),
    "takes": N_("The winning chance that a take needs at a score."),
    "equities": N_("The chance of winning the match from a score."),
}


def scene(model: Model) -> Scene:
    about = _("Ten questions a round, from your own matches where you have some.")
    table = button(_("Match equity table"), routes.Follow({"equities": "on"}), symbol="grid")
    cards = text("div", joined(_card(model, drill) for drill in DRILLS), "drill-cards")
    return screen(model, _("Drills"), text("p", about, "blurb") + table + cards)


def _card(model: Model, drill: Drill) -> Markup:
    attempts = (each for day in model.stored(DRILL).values() for each in day if each.drill == drill)
    weeks, name = by_week(attempts, model.world.today()), _(NAMES[drill])
    opens, label = routes.Follow({"drills": drill}), _("Start")
    start = button(label, opens, style="primary", name=f"{label}: {name}")
    head = html("<div><h2>{}</h2><small>{}</small></div>{}", name, _(_LINES[drill]), start)
    return text("section", head + _chart(name, weeks) if weeks else head)


def _chart(name: str, weeks: dict[int, Tally]) -> Markup:
    shown = list(weeks.items())[:_WEEKS]
    top = charts.HEADROOM * max(week.milliseconds or 0 for _ago, week in shown) or 1
    columns = joined(_column(ago, week, top) for ago, week in shown)
    key = _("By week: the median seconds of your right answers, and how many were right.")
    template = '<ol class="trend" tabindex="0" aria-label="{}">{}</ol>{}'
    return html(template, name, columns, text("small", key, "key"))


def _column(ago: int, week: Tally, top: float) -> Markup:
    time = week.milliseconds
    value = "–" if time is None else figure(time / SECOND, ".1f")
    share = figure(week.right / week.answers, ".0%")
    drawn = charts.column(value, (time or 0) / top, share)
    drawn += text("small", figure(-ago) if ago else _("now"), "when")
    when = ngettext("{count} week ago", "{count} weeks ago", ago).format(count=ago)
    spoken = f"{when if ago else _('This week')}: {wording.score(week.right, week.answers)}"
    spoken += "" if time is None else f" {seconds(time)}"
    template = '<li><div aria-hidden="true">{}</div><span class="unseen">{}</span></li>'
    return html(template, drawn, spoken)
