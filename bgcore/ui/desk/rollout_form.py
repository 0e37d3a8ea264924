"""The fields of the dialog that sets a rollout up."""

from bgcore.analysis.rollouts.settings import USUAL, checked_settings, checked_trials
from bgcore.engine.trials import TrialSettings
from bgcore.language import N_, _, plain_figure
from bgcore.ui.app.values import Form

DRAFT = "rollout"
"""The form stays as it was last filled in, for every position."""
LABELS = {
    "trials": N_("Games"),
    "play_plies": N_("Depth of plays"),
    "cube_plies": N_("Depth of the cube"),
    "cut_off": N_("Cut off"),
    "seed": N_("Seed"),
}


def read(form: Form) -> tuple[TrialSettings, int]:
    """The settings, and the trials or 0. An empty field has its default. Raises FormatError."""
    values = (_number(form, name, usual) for name, usual in USUAL._asdict().items())
    settings = checked_settings(*values, names=tuple(_(LABELS[name]) for name in USUAL._fields))
    trials = _number(form, "trials", None)
    return settings, 0 if trials is None else checked_trials(trials, _(LABELS["trials"]))


def _number(form: Form, name: str, usual: int | None) -> int | str | None:
    """What is no whole number stays text, for the check to refuse."""
    typed = plain_figure(form.get(name, "").strip())
    if not typed:
        return usual
    return int(typed) if typed.isdecimal() and len(typed) < 20 else typed
