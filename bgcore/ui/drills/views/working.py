"""How the right figure comes about."""

from typing import assert_never

from bgcore.analysis.board_facts import of_36
from bgcore.analysis.cube.take_points import take_point, take_sum, worth
from bgcore.language import _, figure
from bgcore.learning.drills import questions
from bgcore.rules import HAND, OFF, Game
from bgcore.rules.dice import ways
from bgcore.rules.position import Side, distance, pips
from bgcore.ui.app.html import EMPTY, Markup, html, joined
from bgcore.ui.app.markup import text
from bgcore.ui.drills.state import Round
from bgcore.ui.shared import narration


def working(mode: Round) -> Markup:
    game = mode.focus()
    match mode.drill:
        case "pips":
            return _by_points(game.side(mode.counted))
        case "shots":
            return _rolls(game)
        case "takes":
            return _take(game)
        case "equities":
            return _outcomes(game)
        case _:
            assert_never(mode.drill)


def _terms(terms: list[tuple[str, str]]) -> Markup:
    cells = (html("<div><dt>{}</dt> <dd>{}</dd></div> ", *term) for term in terms)
    return text("dl", joined(cells), "terms")


def _by_points(side: Side) -> Markup:
    held = ((side[place], distance(place)) for place in range(HAND, OFF, -1) if side[place])
    terms = [(f"{count}×{far}", str(count * far)) for count, far in held]
    return _terms([*terms, ("Σ", str(pips(side)))])


def _rolls(game: Game) -> Markup:
    rolls = sorted(questions.hitting_rolls(game), reverse=True)
    lines = []
    for count, name in ((2, _("Two ways each")), (1, _("Doubles"))):
        if alike := [dice for dice in rolls if ways(dice) == count]:
            listed = joined((text("span", narration.roll(dice)) for dice in alike), ", ")
            template = '<p class="rolls"><span class="quiet">{}:</span> {} → <b>{}</b></p>'
            lines.append(html(template, name, listed, of_36(alike)))
    return joined(lines)


def _percent(share: float) -> str:
    return figure(share, ".1%")


def _take(game: Game) -> Markup:
    passed, won, lost, cube = take_sum(game)
    chances = {_("Pass"): passed, _("Take, win"): won, _("Take, lose"): lost}
    numbers = (figure(100 * each, ".1f") for each in (passed, lost, won))
    point = take_point(game)
    total = "({0} − {1}) ÷ ({2} − {1}) = {3}".format(*numbers, _percent(point.dead))
    notes = [_("These are your chances in the match.")]
    if cube > 2 * game.cube.value:
        notes.append(_("You redouble to {cube} at once, as that costs nothing.").format(cube=cube))
    elif _percent(point.live) != _percent(point.dead):
        notes.append(_("With a live cube: {live:.1%}.").format(live=point.live))
    terms = _terms([(name, _percent(chance)) for name, chance in chances.items()])
    return terms + text("p", total) + text("p", " ".join(notes), "quiet")


def _outcomes(game: Game) -> Markup:
    """The figure is a mean of those that the next game can lead to."""
    terms = [(figure(points, "+d"), _percent(worth(game, points))) for points in (2, 1, -1, -2)]
    told = text("p", _("From the table. After this game, by the points won or lost:"), "quiet")
    return told + _terms(terms) + _rule_of_thumb(*questions.needs(game))


def _rule_of_thumb(mine: int, theirs: int) -> Markup:
    if min(mine, theirs) == 1:
        return EMPTY
    sign, lead, most = "+" if mine < theirs else "−", abs(mine - theirs), max(mine, theirs)
    total = f"50 {sign} 85 × {lead} ÷ ({most} + 6) ≈ {round(questions.estimate(mine, theirs))}"
    return text("p", _("Janowski's rule of thumb: {sum}").format(sum=total))
