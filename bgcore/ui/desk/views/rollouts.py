"""A rollout's button and state, and the dialog with its settings and the position's rollouts."""

from bgcore.analysis.rollouts.quote import quote
from bgcore.analysis.rollouts.rollout import Rollout, is_outdated, outcome
from bgcore.analysis.rollouts.settings import USUAL, settings_words
from bgcore.engine.trials import MOST_PLIES
from bgcore.language import N_, _, ngettext, signed
from bgcore.ui.app.html import EMPTY, Markup, html, joined
from bgcore.ui.app.markup import (
    button,
    field,
    figures,
    form,
    icon_button,
    number_box,
    row,
    select,
    text,
)
from bgcore.ui.app.messages import Open
from bgcore.ui.app.model import Model
from bgcore.ui.app.scene import Sheet
from bgcore.ui.desk import messages as m
from bgcore.ui.desk import rollouts, wording
from bgcore.ui.desk.opinion import Opinion, opinion_of
from bgcore.ui.desk.rollout_form import DRAFT, LABELS
from bgcore.ui.desk.rollout_state import Run
from bgcore.ui.shared.drafts import Drafted, draft_of

_OUTCOMES = {
    "open": N_("Still open"),
    "clear": N_("The choice is clear"),
    "close": N_("Too close to matter"),
}


def toggle(opinion: Opinion) -> Markup:
    if not rollouts.has_use(opinion):
        return EMPTY
    label = _("Roll out") if rollouts.is_wanting(opinion) else _("Extend")
    return button(_("Stop") if opinion.run.running else label, m.ToggleRollout())


def settings_button(opinion: Opinion) -> Markup:
    if not rollouts.has_use(opinion):
        return EMPTY
    return icon_button(_("Rollout settings"), "sliders", Open(m.Rollouts()))


def menu_entries(model: Model) -> list[Markup]:
    opinion = opinion_of(model)
    entry = button(_("Rollout settings"), Open(m.Rollouts()), symbol="sliders")
    return [entry] if opinion and rollouts.has_use(opinion) else []


def state(opinion: Opinion) -> Markup:
    run = opinion.run
    return _state(run, run.rollout) if run.rollout else EMPTY


def sheet(model: Model) -> Sheet | None:
    opinion = opinion_of(model)
    if opinion is None:
        return None
    kept = joined(_kept(opinion.run, each) for each in opinion.run.rollouts)
    heading = text("h3", _("Rollouts of this position")) if kept else EMPTY
    return Sheet("rollouts", _("Rollout settings"), _form(model) + heading + kept)


def _state(run: Run, rollout: Rollout) -> Markup:
    games = ngettext("Rollout, {count} game", "Rollout, {count} games", rollout.trials)
    running = run.running and rollout is run.rollout
    progress = _("Rolling out…") if running else _(_OUTCOMES[outcome(rollout)])
    method = settings_words(rollout.settings)
    if is_outdated(rollout):
        method += f" · {_('Earlier engine')}"
    template = '<p class="rolled">{} · {} <small>{}</small></p>'
    return html(template, games.format(count=rollout.trials), progress, method)


def _form(model: Model) -> Markup:
    typed = draft_of(model, DRAFT)
    plies = {str(n): _("{count}-ply").format(count=n) for n in range(MOST_PLIES + 1)}

    def box(name: str, hint: str) -> Markup:
        return field(_(LABELS[name]), number_box(name, typed.get(name, ""), whole=True), hint)

    def depth(name: str, hint: str = "") -> Markup:
        chosen = typed.get(name, str(getattr(USUAL, name)))
        return select(name, _(LABELS[name]), plies, chosen, hint)

    return form(
        box("trials", _("Of each choice. Empty: until the choice is clear.")),
        depth("play_plies", _("Each ply takes several times as long.")),
        depth("cube_plies"),
        box("cut_off", _("After so many turns. Empty: played to the end.")),
        box("seed", _("The same seed gives the same dice.")),
        html('<button class="primary">{}</button>', _("Start the rollout")),
        change=Drafted(DRAFT, "", {}),
        submit=m.StartRollout({}),
    )


def _kept(run: Run, rollout: Rollout) -> Markup:
    equities = {
        each.label: (signed(each.equity), wording.plus_minus(each.interval))
        for each in rollout.ranked
    }
    show = button(_("Show"), m.ShowRollout(rollout.engine, tuple(rollout.settings)))
    buttons = row(
        EMPTY if rollout is run.rollout else show,
        button(_("Copy as text"), m.CopyRollout(quote(rollout)), symbol="copy"),
    )
    return text("section", _state(run, rollout) + figures(equities) + buttons)
