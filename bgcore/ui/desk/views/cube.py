"""A cube decision's figures: its equities, the doubling window, and the counts of a race."""

from bgcore.analysis.cube.race_counts import Count, Method
from bgcore.analysis.cube.take_points import Window, gammon_value, may_double, take_point, taken
from bgcore.engine.calls import Chances
from bgcore.language import N_, _, figure
from bgcore.ui.app.html import EMPTY, Markup, html, joined
from bgcore.ui.app.markup import figures, text
from bgcore.ui.app.model import Model
from bgcore.ui.desk import tools, wording
from bgcore.ui.desk.opinion import Opinion
from bgcore.ui.desk.views.choices import gammon_words
from bgcore.ui.desk.views.parts import quiet, thinking

_METHODS: dict[Method, str] = {
    "pips": N_("Pips"),
    "keith": N_("Keith count"),
    "epc": N_("Effective pips"),
}


def equities(model: Model, opinion: Opinion) -> Markup:
    """For the doubler, with the one that best play leads to marked."""
    advice = opinion.advice
    if advice.cube is None:
        return EMPTY
    doubles, _dash, answer = advice.verdict.rpartition("-")
    reached = (2 if answer == "pass" else 1) if doubles == "double" else 0
    cells = (
        html(
            '<div class="{}"><dt>{}</dt><dd>{}</dd></div>',
            "reached" if bool(advice.verdict) and index == reached else "",
            name,
            wording.doubler_worth(model, opinion.game, equity),
        )
        for index, (name, equity) in enumerate(zip(advice.cube_labels, advice.cube, strict=True))
    )
    return html('<dl class="equities" title="{}">{}</dl>', _("For the doubler"), joined(cells))


def standing(model: Model, opinion: Opinion, names: wording.Names) -> Markup:
    """The doubler's chances among the points at which the verdict changes."""
    question, game = tools.window(opinion), opinion.game
    window = question and question.answer(model)
    if not (question and window):
        return html('<div class="standing"></div>') if question else EMPTY
    chances, points, doubled = tools.doubler_chances(opinion.advice), take_point(game), taken(game)
    sides = game.turn, 1 - game.turn
    values = [
        " / ".join(figure(gammon_value(each, side), ".2f") for side in sides)
        for each in (game, doubled)
    ]
    facts = {
        _("Take point"): _("{point:.1%} here; no gammons: {dead:.1%} dead, {live:.1%} live").format(
            point=window.take_point, dead=points.dead, live=points.live
        ),
        _("Gammon values"): _("{now} now; {doubled} doubled").format(
            now=values[0], doubled=values[1]
        ),
    }
    listed = joined(text("dt", name) + text("dd", value) for name, value in facts.items())
    bar = _window(window, chances, names[game.turn])
    return html('<div class="standing">{}<dl class="facts">{}</dl></div>', bar, listed)


def _window(window: Window, chances: Chances, name: str) -> Markup:
    edges = [window.double, window.cash, *filter(None, [window.too_good])]
    # Only the stretch that holds the position and the edges is drawn, so that they stand apart.
    low, high = (
        max(min(edges[0], chances.win) - 0.06, 0),
        min(max(edges[-1], chances.win) + 0.06, 1),
    )

    def across(wins: float) -> float:
        return round(100 * (wins - low) / (high - low), 1)

    zones = {
        "no-double": _("No double"),
        "double-take": _("Double, take"),
        "double-pass": _("Double, pass"),
        "too-good": _("Too good"),
    }
    drawn, keys = [], []
    for (zone, label), start, end in zip(
        zones.items(), [low, *edges], [*edges, high], strict=False
    ):
        template = '<rect class="{}" x="{}%" y="7" height="14" width="{:.1f}%"/>'
        drawn.append(html(template, zone, across(start), max(across(end) - across(start), 0)))
        if zone != "no-double" and start < end:
            keys.append(
                html('<li class="{}">{} <b>{}</b></li>', zone, label, "≥" + wording.percent(start))
            )
    template = '<svg x="{}%" overflow="visible"><path d="M-6 0H6L1 8V24H-1V8z"/></svg>'
    mark = html(template, across(chances.win))
    wins = _("{name} wins {wins:.1%}.").format(name=name, wins=chances.win)
    gammons = _("Gammons {won:.1%} / {lost:.1%}").format(
        won=chances.gammon + chances.backgammon, lost=chances.lose_gammon + chances.lose_backgammon
    )
    template = (
        '<p title="{}"><b>{}</b> {}</p><svg class="window" aria-hidden="true">{}{}</svg>'
        '<ul class="legend">{}</ul>'
    )
    return html(template, gammon_words(chances), wins, gammons, joined(drawn), mark, joined(keys))


def race(model: Model, opinion: Opinion, names: wording.Names) -> Markup:
    game = opinion.game
    counts = tools.counts(game).answer(model)
    if counts is None:
        return thinking()
    judged = may_double(game)
    rows = {
        _(_METHODS[method]): [*_both(count), *[_verdict(count)] * judged]
        for method, count in counts.items()
    }
    if judged:
        wins = tools.doubler_chances(opinion.advice).win
        rows[_("Engine")] = [
            wording.percent(wins),
            wording.percent(1 - wins),
            opinion.advice.summary,
        ]
    heads = [names[game.turn], names[1 - game.turn], *[_("Verdict")] * judged]
    caveat = quiet(_("The counts judge as for money."))
    return figures(rows, heads) + (caveat if judged and game.settings.length > 0 else EMPTY)


def _both(count: Count) -> list[str]:
    spec = ".1f" if isinstance(count.mover, float) else ""
    return [
        ("≈" if count.estimated else "") + figure(each, spec)
        for each in (count.mover, count.opponent)
    ]


def _verdict(count: Count) -> str:
    if not count.take:
        return _("Double, pass")
    return _("Double, take") if count.double else _("No double, take")
