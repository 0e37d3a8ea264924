"""The Ladder screen: the rating and its course, and a rung for each level."""

from bgcore.analysis.ladder import RATINGS, WINS_TO_CLIMB, Standing
from bgcore.language import _, figure, ngettext
from bgcore.ui.app import routes
from bgcore.ui.app.html import EMPTY, Markup, html, joined
from bgcore.ui.app.markup import button, close_button, text
from bgcore.ui.app.messages import Open
from bgcore.ui.app.model import Model
from bgcore.ui.app.scene import NO_TABLE, Scene
from bgcore.ui.ladder.state import Climbing
from bgcore.ui.shared import ladder, results

_FEWEST_IN_A_GRAPH, _MOST_IN_A_GRAPH = 3, 100
_LEAST_RANGE = 40
"""Of the graph, so that a few points do not look like a landslide."""


def scene(model: Model, mode: Climbing) -> Scene:
    standing = ladder.standing(model)
    rules = _(
        "Three wins climb a rung, and every match moves your rating. Only matches without help "
        "count: no hint, tutor, take-back or study during a game."
    )
    dice = button(_("Are the dice fair?"), Open(routes.AllDice()), symbol="die")
    rungs = joined(_rung(model, standing, level) for level in reversed(RATINGS))
    template = (
        '<div class="ladder" data-testid="ladder"><header>{}<h1>{}</h1></header>{}'
        '<ol reversed>{}</ol><div class="notes">{}{}</div></div>'
    )
    parts = _rating(model, standing, mode.ratings), rungs, text("p", rules, "blurb"), dice
    screen = html(template, close_button(), _("Ladder"), *parts)
    return Scene(NO_TABLE, screen=screen, title=_("Ladder"))


def _rating(model: Model, standing: Standing, ratings: tuple[float, ...]) -> Markup:
    count, level = standing.matches, standing.next_level
    note = ngettext("{count:,} rated match", "{count:,} rated matches", count).format(count=count)
    change = EMPTY
    if count:
        change = text("span", figure(results.rating_change(standing), "+d"), "change")
    else:
        note = _("Everybody starts here.")
    play = button(
        _("Play against {level}").format(level=ladder.name(level)),
        ladder.challenge(level),
        style="primary",
        enabled=model.device.has_engine,
    )
    template = (
        '<section class="standing"><div><h2>{}</h2><p><b>{}</b>{}</p><small>{}</small></div>{}{}'
        "</section>"
    )
    graph = _graph(ratings[-_MOST_IN_A_GRAPH:])
    return html(template, _("Your rating"), round(standing.rating), change, note, graph, play)


def _graph(ratings: tuple[float, ...]) -> Markup:
    if len(ratings) < _FEWEST_IN_A_GRAPH:
        return EMPTY
    low, high = min(ratings), max(ratings)
    middle, span, last = (low + high) / 2, max(high - low, _LEAST_RANGE), len(ratings) - 1
    points = " ".join(
        f"{100 * n / last:.1f},{45 - 80 * (each - middle) / span:.1f}"
        for n, each in enumerate(ratings)
    )
    label = _("From {first} to {last}").format(first=round(ratings[0]), last=round(ratings[-1]))
    template = (
        '<svg viewBox="0 0 100 100" preserveAspectRatio="none" role="img" aria-label="{}">'
        '<polygon points="0,100 {} 100,100"/><polyline points="{}"/></svg>'
    )
    return html(template, label, points, points)


def _rung(model: Model, standing: Standing, level: str) -> Markup:
    wins, losses = standing.wins.get(level, 0), standing.losses.get(level, 0)
    is_next = level == standing.next_level
    record = _("Won {wins}, lost {losses}").format(wins=wins, losses=losses)
    face = html(
        '{}<span class="about"><span><b>{}</b> <small>{}</small></span><small>{}</small></span>'
        '<span class="record">{}{}</span>',
        ladder.emblem(level),
        ladder.name(level),
        RATINGS[level],
        ladder.character(level),
        ladder.stars(standing.stars(level)),
        html('<small role="img" aria-label="{}">{}–{}</small>', record, wins, losses)
        if wins or losses
        else EMPTY,
    )
    play = button("", ladder.challenge(level), face=face, enabled=model.device.has_engine)
    style = "climbed" if wins >= WINS_TO_CLIMB else ""
    return html('<li class="{}" aria-current="{}">{}</li>', style, str(is_next).lower(), play)
