"""eXtreme Gammon's rollouts of the decision in focus. They stand apart from our own figures."""

from bgcore.formats import parse_position
from bgcore.formats.positions.decision import positions_of
from bgcore.formats.xg_rollouts import united
from bgcore.language import N_, _, ngettext, pgettext
from bgcore.rules import Game, Phase
from bgcore.rules.xg_rollout import XgRollout
from bgcore.storage.kinds.xg_rollouts import XG_ROLLOUT
from bgcore.ui.app.html import EMPTY, Markup, html, joined
from bgcore.ui.app.markup import table, text
from bgcore.ui.app.model import Model
from bgcore.ui.desk import wording
from bgcore.ui.desk.state import Studying
from bgcore.ui.shared import fair_play

_LABELS = {"roll": N_("No double"), "double": N_("Double/take"), "move": N_("No play")}


def beside(model: Model, study: Studying) -> Markup:
    """At a play it also has the cube before the roll, since the desk makes no stop there."""
    game = study.focus()
    if fair_play.is_open(model, game):
        return EMPTY
    captions = (
        _("eXtreme Gammon's rollout"),
        _("eXtreme Gammon's rollout of the cube, before the roll"),
    )
    if game.phase is Phase.DOUBLED:
        captions = _("eXtreme Gammon's rollout, for the doubler"), ""
    pairs = zip(positions_of(game), captions, strict=False)
    return joined(_rollouts(model, study, position, caption) for position, caption in pairs)


def _rollouts(model: Model, study: Studying, position: str, caption: str) -> Markup:
    """A table for each way in which it was rolled out."""
    own = (each for each in study.session.match.xg_rollouts if each.position == position)
    alike: dict[object, list[XgRollout]] = {}
    for each in united(own, model.stored(XG_ROLLOUT).get(position, ())):
        alike.setdefault(each.settings, []).append(each)
    return joined(
        _table(model, parse_position(position), choices, caption) for choices in alike.values()
    )


def _table(model: Model, game: Game, choices: list[XgRollout], caption: str) -> Markup:
    choices.sort(key=lambda each: -each.equity if game.dice else each.action == "double")
    measure = _("Match %") if wording.in_match_chances(model, game) else _("Equity")
    heads = html("<td></td><th>{}</th><th>{}</th><td></td>", pgettext("column", "Win"), measure)
    rows = joined(_row(model, game, each) for each in choices)
    terms = " · ".join(filter(None, _terms(choices)))
    body = table(heads, rows, caption=caption) + (text("p", terms, "rolled") if terms else EMPTY)
    return text("div", body, "xg-rollout")


def _row(model: Model, game: Game, choice: XgRollout) -> Markup:
    return html(
        '<tr><th scope="row">{}</th><td>{}</td><td>{}</td><td>{}</td></tr>',
        _(_LABELS[choice.action]) if choice.action in _LABELS else choice.action,
        wording.percent(choice.chances[0]) if choice.chances else "",
        wording.worth(model, game, choice.equity),
        wording.interval(model, game, choice.equity, choice.interval) if choice.interval else "",
    )


def _terms(choices: list[XgRollout]) -> list[str]:
    run, trials = choices[0], [each.trials for each in choices if each.trials] or [0]
    games = ngettext("{count:,} game", "{count:,} games", max(trials)).format(count=max(trials))
    if min(trials) < max(trials):
        games = _("{fewest:,} to {most:,} games").format(fewest=min(trials), most=max(trials))
    first = _("up to turn {turn}: {levels}").format(
        turn=run.first_turns, levels=_levels(run.first_play_level, run.first_cube_level)
    )
    return [
        games if max(trials) else "",
        _levels(run.play_level, run.cube_level),
        first if run.first_turns else "",
        _("cut off after turn {turn}").format(turn=run.truncation) if run.truncation else "",
        _("variance reduction") if run.variance_reduction else "",
        _("cubeless") if run.cubeless else "",
        _("seed {seed}").format(seed=run.seed) if run.seed else "",
    ]


def _levels(plays: str, cube: str) -> str:
    words = _("plays {plays}, cube {cube}").format(plays=plays or "?", cube=cube or "?")
    return words if plays or cube else ""
