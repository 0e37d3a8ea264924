"""The equity after each roll: of the side on turn, or after each of two plays."""

from collections.abc import Callable, Mapping
from functools import lru_cache

from bgcore.analysis.advice import Option, play_of
from bgcore.analysis.cube.roll_map import SEQUENCES, THROWS, RollMap
from bgcore.engine.stakes import unit
from bgcore.language import _, signed
from bgcore.rules import Game
from bgcore.rules.dice import FACES, Dice, high_first
from bgcore.ui.app.html import EMPTY, Markup, html, joined
from bgcore.ui.app.markup import button, form, segments, text
from bgcore.ui.app.messages import Message
from bgcore.ui.app.model import Model
from bgcore.ui.board.picture import picture
from bgcore.ui.desk import tools
from bgcore.ui.desk.messages import Compare, FollowReply, FollowRoll
from bgcore.ui.desk.opinion import Opinion
from bgcore.ui.desk.state import Studying
from bgcore.ui.desk.views.parts import heat, quiet, thinking, with_attribute
from bgcore.ui.shared import narration

_SHADES = (0.03, 0.1, 0.25, 0.5)
"""How far from the middle each deeper shade begins."""
_OFFERED = 12


def of_cube(model: Model, study: Studying, opinion: Opinion) -> Markup:
    game, asked = opinion.game, tools.market(opinion.game)
    found, market = (
        tools.rolls(game, study.level).answer(model),
        asked.answer(model) if asked else None,
    )
    if found is None:
        return thinking()
    caption = _("{name}'s equity after each roll: {mean:+.3f} on average").format(
        name=study.session.names[game.turn], mean=found.mean
    )
    shown = _map(
        game, found.equities, found.mean, FollowRoll, caption, market.replies if market else {}
    )
    if market is None:
        return shown
    losers = _("Market losers: {count} of {all} sequences ({share:.1%}).").format(
        count=market.sequences, all=SEQUENCES, share=market.share
    )
    key = _("The small figure counts the replies, of 36, that leave a pass.")
    return html('{}<p><b>{}</b> <span class="quiet">{}</span></p>', shown, losers, key)


def of_plays(model: Model, study: Studying, opinion: Opinion) -> Markup:
    game, pair = opinion.game, opinion.pair
    if pair is None:
        return quiet(_("There is only one play."))
    home_left = (
        study.session.match.games[study.cursor[0]].table or model.preferences.home
    ) == "left"
    bottom = study.session.bottom
    sides = joined(
        text("div", _select(name, opinion, each) + _result(game, each.action, bottom, home_left))
        for name, each in zip("ab", pair, strict=True)
    )
    maps = [question.answer(model) for question in tools.replies(opinion)]
    views = {"a": "A", "b": "B", "": "A − B"}
    switch = segments("map", _("Roll map"), views, study.mapped) if maps else EMPTY
    first, second = maps or (None, None)
    shown = _replies(study, game, pair, first, second) if first and second else EMPTY
    return form(
        html('<div class="pair">{}</div><div class="replies">{}{}</div>', sides, shown, switch),
        change=Compare({}),
        rest=html('class="compare"'),
    )


def _replies(
    study: Studying, game: Game, pair: tuple[Option, Option], first: RollMap, second: RollMap
) -> Markup:
    """For the side that plays, whoever rolls next."""
    roller = tools.after(game, pair[0].action).turn
    side = 1 if roller == game.turn else -1
    weights = {"a": (side, 0), "b": (0, side)}.get(study.mapped, (side, -side))
    values = {
        dice: weights[0] * first.equities[dice] + weights[1] * second.equities[dice]
        for dice in first.equities
    }
    mean = weights[0] * first.mean + weights[1] * second.mean
    caption = _("After each of {name}'s rolls: {mean:+.3f} on average").format(
        name=study.session.names[roller], mean=mean
    )
    action = pair[study.mapped == "b"].action
    middle = mean if study.mapped else 0
    return _map(game, values, middle, lambda dice: FollowReply(action, dice), caption)


def _map(
    game: Game,
    values: Mapping[Dice, float],
    middle: float,
    follow: Callable[[Dice], Message],
    caption: str,
    losers: Mapping[Dice, int] | None = None,
) -> Markup:
    scale, cells = unit(game.settings.variant), {}
    for dice, value in values.items():
        shade = sum(abs(value - middle) >= edge * scale for edge in _SHADES)
        style = f"{'up' if value > middle else 'down'} shade{shade}"
        lost = losers[dice] if losers else 0
        shown = signed(value, 2)
        face = text("b", shown) + (html(" <small>{}</small>", lost) if lost else EMPTY)
        name = f"{narration.roll(dice)}: {shown}" + (f" {lost} / {len(THROWS)}" if lost else "")
        cells[dice] = face, style, name

    def cell(dice: Dice) -> Markup:
        face, style, name = cells[high_first(dice)]
        drawn = button("", follow(dice), style=style, face=face, name=name)
        # The other half of the map repeats the same rolls, so Tab leaves it out.
        return drawn if dice[0] >= dice[1] else with_attribute(drawn, "tabindex", "-1")

    head = joined(html('<th scope="col">{}</th>', die) for die in FACES)
    rows = [
        html('<th scope="row">{}</th>', one)
        + joined(text("td", cell((one, other))) for other in FACES)
        for one in FACES
    ]
    return heat("rolls", caption, html("<td></td>{}", head), rows)


def _select(name: str, opinion: Opinion, chosen: Option) -> Markup:
    options = opinion.advice.options
    template = '<option value="{}"{}>{}</option>'
    listed = joined(
        html(template, each.action, " selected" if each is chosen else "", each.label)
        for rank, each in enumerate(options)
        if rank < _OFFERED or each is chosen or each is opinion.made
    )
    return html('<label><b>{}</b><select name="{}">{}</select></label>', name.upper(), name, listed)


@lru_cache(maxsize=8)
def _result(game: Game, action: str, bottom: int, home_left: bool) -> Markup:
    play = play_of(game, action)
    drawn = picture(play.position, (), game.turn, bottom, home_left) if play else EMPTY
    return html('<div aria-hidden="true">{}</div>', drawn)
