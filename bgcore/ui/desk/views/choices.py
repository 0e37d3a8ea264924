"""The ranked choices, with the buttons that go deeper."""

from bgcore.analysis.advice import Option
from bgcore.engine.calls import Chances
from bgcore.language import _, figure, pgettext
from bgcore.rules import Game
from bgcore.ui.app import routes
from bgcore.ui.app.html import EMPTY, Markup, html, joined
from bgcore.ui.app.markup import button, text
from bgcore.ui.app.model import Model
from bgcore.ui.desk import wording
from bgcore.ui.desk.messages import Pick
from bgcore.ui.desk.opinion import Opinion
from bgcore.ui.desk.views.parts import pressed
from bgcore.ui.shared.choice_words import best_words, grade_of


def listed(model: Model, opinion: Opinion, most: int) -> Markup:
    """The best few, and always those that were made, picked or rolled out."""
    options, game = opinion.ranked, opinion.game
    shown = list(enumerate(options))
    needed = [n for n, each in shown if each is opinion.made or each is opinion.picked]
    beyond = sorted({n for n in needed if n >= most - 1})
    ranks = [*range(min(most - len(beyond), len(options))), *beyond]
    rows = joined(_row(model, opinion, rank, options[rank]) for rank in dict.fromkeys(ranks))
    if opinion.advice.cube:
        return text("div", rows, "choices cube")
    gammons = not game.settings.variant.pays_by_checker
    heads = (
        text("span", pgettext("column", "Win"), "wins")
        + text("span", _("Gammon") if gammons else "", "gammons")
        + text(
            "span", _("Match %") if wording.in_match_chances(model, game) else _("Equity"), "worth"
        )
    )
    template = '<div class="choices"><div class="heads" aria-hidden="true">{}</div>{}</div>'
    return html(template, heads, rows)


def _row(model: Model, opinion: Opinion, rank: int, option: Option) -> Markup:
    game, best = opinion.game, opinion.best
    grade = grade_of(game, best, option) or "fine"
    behind = wording.difference(model, game, option.equity, best.equity) if rank else ""
    made = text("i", _("played"), "made") if option is opinion.made else EMPTY
    face = (
        text("span", rank + 1, "rank")
        + html("<b>{} {}</b>", option.label, made)
        + text("small", _depth(model, game, option), "depth")
        + (_chances(game, option.chances) if option.chances and not opinion.advice.cube else EMPTY)
        + text("span", wording.worth(model, game, option.equity), "worth")
        + text("span", behind, f"behind {grade}")
    )
    return pressed(button("", Pick(option.action), face=face), option is opinion.picked)


def _depth(model: Model, game: Game, option: Option) -> str:
    if option.exact:
        return _("Exact")
    if option.interval:
        return wording.interval(model, game, option.equity, option.interval)
    return _("{count}-ply").format(count=option.plies) if option.chances else ""


def _chances(game: Game, chances: Chances) -> Markup:
    def share(value: float) -> str:
        return figure(100 * value, ".1f")

    wins = _titled(share(chances.win), "wins", _("Wins {wins:.1%}").format(wins=chances.win))
    if game.settings.variant.pays_by_checker:
        return wins
    won, lost = chances.gammon + chances.backgammon, chances.lose_gammon + chances.lose_backgammon
    return wins + _titled(f"{share(won)} / {share(lost)}", "gammons", gammon_words(chances))


def gammon_words(chances: Chances) -> str:
    return _(
        "Gammons {won:.1%} for, {lost:.1%} against. Backgammons {best:.1%} and {worst:.1%}."
    ).format(
        won=chances.gammon + chances.backgammon,
        lost=chances.lose_gammon + chances.lose_backgammon,
        best=chances.backgammon,
        worst=chances.lose_backgammon,
    )


def _titled(content: str, style: str, title: str) -> Markup:
    return html('<span class="{}" title="{}">{}</span>', style, title, content)


def measure_button(model: Model, game: Game) -> Markup:
    shown = model.preferences.match_chances
    message = routes.Prefer({"match_chances": "off" if shown else "on"})
    label = _("Equity") if shown else _("Match %")
    return button(label, message) if game.settings.length > 0 else EMPTY


def aloud(opinion: Opinion) -> Markup:
    if opinion.refining or opinion.run.running:
        return EMPTY
    return text("p", opinion.advice.summary or best_words(opinion.best))
