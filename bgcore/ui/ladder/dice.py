"""The dice of all games against the computer: the player's beside its, and what chance gives."""

from collections.abc import Callable
from typing import NamedTuple

from bgcore.analysis.statistics import chance
from bgcore.analysis.statistics.chance import Measure
from bgcore.analysis.statistics.rolls import Thrown, both_sides
from bgcore.language import N_, _, figure, ngettext
from bgcore.storage.kinds.matches import SUMMARY
from bgcore.ui.app import routes
from bgcore.ui.app.html import Markup, html, joined
from bgcore.ui.app.markup import icon, text
from bgcore.ui.app.model import Model
from bgcore.ui.app.scene import Sheet

_BAND = 0.35
"""How much of a gauge's width lies on each side of what is expected, up to the margin."""


class _Topic(NamedTuple):
    title: str
    measure: Callable[[Thrown, Thrown], Measure]
    is_mean: bool = False
    """It is shown for one roll, and not as a count."""


_TOPICS = (
    _Topic(N_("Doubles"), chance.doubles),
    _Topic(N_("Pips in an average roll"), chance.pips, is_mean=True),
    _Topic(N_("Rolls that enter from the bar"), chance.entries),
    _Topic(N_("Opening throws won"), chance.starts),
)


def sheet(model: Model, _dialog: routes.AllDice) -> Sheet:
    body = _report(model) if SUMMARY.name in model.items else text("p", _("Loading…"), "blurb")
    return Sheet("all-dice", _("Are the dice fair?"), body, plain=True)


def _report(model: Model) -> Markup:
    kept = (each for each in model.stored(SUMMARY).values() if "deleted" not in each)
    yours, its = both_sides(each["rolls"] for each in kept if "rolls" in each)
    pairs = {topic: (topic.measure(yours, its), topic.measure(its, yours)) for topic in _TOPICS}
    pairs = {topic: pair for topic, pair in pairs.items() if all(each.is_telling for each in pair)}
    proof = _(
        "The computer never sees the dice beforehand. During a match, Dice in the menu lets you "
        "check every roll."
    )
    if not pairs:
        words = _("There are too few rolls to tell yet. Play a game or two against the computer.")
        return text("p", words) + text("p", proof, "blurb")
    games, starts = yours.games, yours.starts + its.starts
    basis = ngettext(
        "{count:,} game against the computer, with {rolls:,} rolls.",
        "{count:,} games against the computer, with {rolls:,} rolls.",
        games,
    ).format(count=games, rolls=starts + yours.rolls + its.rolls)
    is_usual = all(each.is_usual for pair in pairs.values() for each in pair)
    verdict = _("Your dice and the computer's are within what chance gives.")
    if not is_usual:
        verdict = _("Something here is unusual. Fair dice do that to about one player in fifty.")
    template = '<div class="finding">{}<p><b>{}</b><small>{}</small></p></div>'
    parts = [html(template, icon("check" if is_usual else "die"), verdict, basis)]
    for topic, (own, other) in pairs.items():
        sides = _side(_("You"), topic, own) + _side(_("Computer"), topic, other)
        parts.append(html("<section><h3>{}</h3>{}</section>", _(topic.title), sides))
    key = _("The band shows what fair dice give 997 times in 1,000, and its line their average.")
    return joined(parts) + text("p", f"{key} {proof}", "blurb")


def _side(name: str, topic: _Topic, measure: Measure) -> Markup:
    found, tries, expected, margin = measure.found, measure.tries, measure.expected, measure.margin
    if topic.is_mean:
        value, usual = figure(found / tries, ".2f"), figure(expected / tries, ".2f")
    else:
        value = _("{count:,} of {tries:,}").format(count=found, tries=tries)
        usual = figure(round(expected), ",")
    note = (
        _("Chance gives about {figure}")
        if measure.is_usual
        else _("Unusual: chance gives about {figure}")
    )
    place = min(max(0.5 + _BAND * (found - expected) / margin, 0.04), 0.96)
    gauge = html(
        '<svg aria-hidden="true"><rect x="{:.0%}" width="{:.0%}" y="5" height="10" rx="5"/>'
        '<line x1="50%" x2="50%" y1="2" y2="18"/><circle cx="{:.1%}" cy="10" r="6"/></svg>',
        0.5 - _BAND,
        2 * _BAND,
        place,
    )
    template = "<div><small>{}</small><b>{}</b>{}<small>{}</small></div>"
    return html(template, name, value, gauge, note.format(figure=usual))
