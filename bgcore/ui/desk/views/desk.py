"""The desk. Its parts stand side by side in a wide window, and are tabs in a narrow one."""

from bgcore.analysis.cube.take_points import may_double
from bgcore.engine.levels import LEVELS
from bgcore.formats import parse_action
from bgcore.language import N_, _
from bgcore.rules import Move, Phase
from bgcore.rules.hops import Hop
from bgcore.ui.app import routes
from bgcore.ui.app.html import EMPTY, Markup, html, joined
from bgcore.ui.app.inputs import Hint
from bgcore.ui.app.markup import button, icon_button, row, text
from bgcore.ui.app.messages import Open
from bgcore.ui.app.model import Model
from bgcore.ui.app.scene import Scene
from bgcore.ui.board import move_list
from bgcore.ui.board.scores import result
from bgcore.ui.desk import input as desk_input
from bgcore.ui.desk import messages as m
from bgcore.ui.desk import tools
from bgcore.ui.desk.navigation import note_dialog
from bgcore.ui.desk.opinion import Opinion, case_of, finding_at, judgement_of, opinion_of
from bgcore.ui.desk.outline import outline_of
from bgcore.ui.desk.state import DEPTHS, Studying, Tab
from bgcore.ui.desk.views import (
    choices,
    cube,
    report,
    rollouts,
    rolls,
    scores,
    timeline,
    what_if,
    xg_rollouts,
)
from bgcore.ui.desk.views.parts import pressed, quiet, thinking
from bgcore.ui.shared import fair_play, reasons
from bgcore.ui.shared.reviews import review_of

_TABS: dict[Tab, tuple[str, str]] = {
    "choices": (N_("Choices"), "rank"),
    "why": (N_("Reasons"), "speech"),
    "moves": (N_("Moves"), "list"),
    "scores": (N_("Scores"), "grid"),
    "rolls": (N_("Rolls"), "die"),
    "race": (N_("Race"), "flag"),
    "what-if": (N_("What if"), "fork"),
}
_CHOICES: dict[tools.Room, int] = {"narrow": 4, "wide": 6, "vast": 11}


def scene(model: Model, study: Studying) -> Scene:
    opinion, table, game = opinion_of(model), desk_input.table(model, study), study.focus()
    room, tab = tools.room(model), tools.chosen_tab(model, study)
    judgement = opinion and judgement_of(model, opinion)
    is_still = not (study.turn or study.held)
    lists = study.session.end != (0, 0) and (room != "narrow" or tab == "moves")
    why = _why(model, study, opinion)
    return Scene(
        table,
        viewer=game.turn,
        flat=True,
        live=game.phase is Phase.MOVE and not study.at_open_decision,
        arrows=_arrows(study, opinion) if is_still else (),
        spots=reasons.spots(model, game, judgement)
        if judgement and judgement.grade and is_still
        else (),
        tools=icon_button(_("Keep"), "star", routes.KeepPosition())
        if game.result is None
        else EMPTY,
        actions=timeline.steps(model, study),
        result=result(table.session),
        moves=move_list.one_game(
            study.session, study.cursor[0], study.cursor, outline_of(model, study.session).grades
        )
        if lists
        else EMPTY,
        panel=_narrow(model, study, opinion, why)
        if room == "narrow"
        else _wide(model, study, opinion, why),
        aloud=_aloud(model, study, opinion, why),
    )


def _wide(model: Model, study: Studying, opinion: Opinion | None, why: Markup) -> Markup:
    tab, pinned = tools.chosen_tab(model, study), tools.in_view(model, study)[:-1]
    parts = [
        _part("verdict", _verdict(model, study, opinion)),
        *(_part("tool", _tool(model, study, opinion, each)) for each in pinned),
        _part("tool", _tabs(model, study) + _tool(model, study, opinion, tab)) if tab else EMPTY,
    ]
    where = timeline.line(study) if study.line else timeline.review(model, study)
    return (
        _pane(f"{tools.room(model)}-desk analysis", _("Analysis"), joined(parts))
        + _pane("why", _("Reasons"), why)
        + _part("timeline", where)
    )


def _narrow(model: Model, study: Studying, opinion: Opinion | None, why: Markup) -> Markup:
    tab = tools.chosen_tab(model, study) or "choices"
    line = timeline.line(study) if study.line else EMPTY
    top = _part("narrow-desk", _tabs(model, study))
    if tab == "moves":
        return top + _part("timeline", line or timeline.review(model, study))
    if tab == "choices":
        unreviewed = not review_of(model, study.session).complete and not study.line
        body = _verdict(model, study, opinion) + (why if tools.is_tall(model) else EMPTY)
        body += timeline.review(model, study) if unreviewed else EMPTY
    elif tab == "why":
        body = (why or _gist(model, study, opinion)) + _buttons(model, study, opinion)
    else:
        # The verdict is on another tab, and has to follow each change here.
        body = _gist(model, study, opinion) if tab == "what-if" else EMPTY
        body += _tool(model, study, opinion, tab)
    return top + _part("timeline", line) + _pane("analysis tool", _(_TABS[tab][0]), body, tab)


def _part(style: str, content: Markup) -> Markup:
    return text("div", content, style)


def _pane(style: str, label: str, content: Markup, name: str = "") -> Markup:
    """It may have to scroll, so the keyboard can reach it. Another name starts at the top."""
    focus = html(' role="group" aria-label="{}" tabindex="0"', label) if content else EMPTY
    template = '<div id="desk-{}" class="{}"{}>{}</div>'
    return html(template, name or style.split()[-1], style, focus, content)


def _tabs(model: Model, study: Studying) -> Markup:
    chosen, is_play = tools.chosen_tab(model, study), study.focus().phase is Phase.MOVE
    drawn = []
    for tab in tools.tabs(model, study):
        label, symbol = (N_("Compare"), "scales") if tab == "rolls" and is_play else _TABS[tab]
        drawn.append(
            pressed(button(_(label), m.ShowTab(tab), symbol=symbol, name=_(label)), tab == chosen)
        )
    return text("div", joined(drawn), "tabs")


def _tool(model: Model, study: Studying, opinion: Opinion | None, tab: Tab) -> Markup:
    if tab == "scores":
        return scores.table(model, study)
    if tab == "what-if":
        return what_if.panel(model, study)
    if opinion is None:
        return EMPTY
    if tab == "race":
        return cube.race(model, opinion, study.session.names)
    return (rolls.of_plays if opinion.game.dice else rolls.of_cube)(model, study, opinion)


def _gist(model: Model, study: Studying, opinion: Opinion | None) -> Markup:
    if opinion is None:
        return text("h2", _("Thinking…"), "quiet")
    return text("h2", opinion.advice.gist) + what_if.compared(model, study, opinion)


def _verdict(model: Model, study: Studying, opinion: Opinion | None) -> Markup:
    if opinion is None:
        return _idle(model, study) + _buttons(model, study, None)
    advice, names = opinion.advice, study.session.names
    # A rollout's words take the place of one choice, so that a phone still shows Stop.
    most = _CHOICES[tools.room(model)] - (opinion.run.rollout is not None)
    listed = choices.listed(model, opinion, most)
    depths = joined(
        pressed(
            button(_("{count}-ply").format(count=_plies(name)), m.Deepen(name)), name == study.level
        )
        for name in DEPTHS
    )
    title = advice.summary or _("Best: {choice}.").format(choice=opinion.best.label).removesuffix(
        "."
    )
    template = (
        '<header{}><h2>{}</h2><div class="depths" role="group" aria-label="{}">{}</div></header>'
    )
    head = html(template, " aria-busy=true" if opinion.refining else "", title, _("Depth"), depths)
    return (
        head
        + what_if.compared(model, study, opinion)
        + _part("decision", listed + cube.equities(model, opinion))
        + rollouts.state(opinion)
        + xg_rollouts.beside(model, study)
        + cube.standing(model, opinion, names)
        + _buttons(model, study, opinion)
    )


def _buttons(model: Model, study: Studying, opinion: Opinion | None) -> Markup:
    note = (
        button(_("Note"), Open(note_dialog(study))) if study.entry and study.session.id else EMPTY
    )
    if opinion is None:
        return row(note) if note else EMPTY
    game = opinion.game
    before = game.phase is Phase.MOVE and not game.named and may_double(game)
    return row(
        button(_("Follow"), m.FollowChoice()),
        rollouts.toggle(opinion),
        # A phone has no room for it here, but has it in the menu.
        rollouts.settings_button(opinion) if tools.room(model) != "narrow" else EMPTY,
        button(_("Cube"), m.BeforeRoll()) if before else EMPTY,
        choices.measure_button(model, game),
        note,
    )


def _plies(level: str) -> int:
    return max((stage.depth.plies for stage in LEVELS[level].stages), default=0)


def _idle(model: Model, study: Studying) -> Markup:
    if not model.device.has_engine:
        return quiet(_("That needs a browser with WebAssembly SIMD."))
    if case := case_of(model):
        return quiet(_(fair_play.REFUSAL)) if fair_play.is_open(model, case.game) else thinking()
    if study.at_open_decision and not study.revealed:
        hidden = quiet(_("This decision is still to be made."))
        return hidden + row(button(_("Hint"), Hint(), symbol="bulb"))
    if (
        tools.room(model) != "narrow"
        and review_of(model, study.session).complete
        and not study.line
    ):
        return text("h2", _("Report")) + report.totals_table(model, study)
    return quiet(_("There is nothing to decide here."))


def _why(model: Model, study: Studying, opinion: Opinion | None) -> Markup:
    finding = finding_at(model, study)
    skipped = text("p", finding.skipped, "quiet") if finding and finding.skipped else EMPTY
    judgement = opinion and judgement_of(model, opinion)
    if not (opinion and judgement):
        return skipped
    if opinion.picked is opinion.best and judgement is not opinion.case.reviewed:
        name = study.session.names[judgement.player] if opinion.made is opinion.best else ""
        return skipped + reasons.for_the_best(model, opinion.game, judgement, name)
    is_made = opinion.made is not None and opinion.loser is opinion.made
    name = study.session.names[judgement.player] if is_made else ""
    return skipped + reasons.as_markup(model, opinion.game, judgement, name)


def _arrows(study: Studying, opinion: Opinion | None) -> tuple[Hop, ...]:
    if opinion and opinion.advice.kind == "play":
        action = parse_action(opinion.picked.action)
        return action.hops if isinstance(action, Move) else ()
    return Move.of(study.entry.steps).hops if study.entry else ()


def _aloud(model: Model, study: Studying, opinion: Opinion | None, why: Markup) -> Markup:
    if review_of(model, study.session).running:
        return text("p", _("Reviewing the match…"))
    if opinion is None:
        return EMPTY
    return why if opinion.picked is not opinion.best and why else choices.aloud(opinion)
