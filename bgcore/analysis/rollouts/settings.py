"""What a user may ask of a rollout, in the page, the command and the library alike."""

from bgcore.engine.trials import LONGEST_CUT_OFF, MOST_PLIES, TrialSettings
from bgcore.errors import FormatError
from bgcore.language import _, ngettext

USUAL = TrialSettings()
_MOST_TRIALS = 10**7
_LARGEST = TrialSettings(MOST_PLIES, MOST_PLIES, LONGEST_CUT_OFF, 2**32 - 1)


def checked_trials(trials: object, name: str = "trials") -> int:
    return _within(name, trials, 1, _MOST_TRIALS)


def checked_settings(*values: object, names: tuple[str, ...] = USUAL._fields) -> TrialSettings:
    """The values in the order of `TrialSettings`. A refusal calls them by these names."""
    fields = zip(names, values, _LARGEST, strict=True)
    return TrialSettings(*(_within(name, value, 0, most) for name, value, most in fields))


def settings_words(settings: TrialSettings) -> str:
    turns = settings.cut_off
    cut_off = ngettext("cut off after {count} turn", "cut off after {count} turns", turns)
    return _("{plays}-ply plays, {cube}-ply cube, {length}, seed {seed}").format(
        plays=settings.play_plies,
        cube=settings.cube_plies,
        length=cut_off.format(count=turns) if turns else _("played to the end"),
        seed=settings.seed,
    )


def _within(name: str, value: object, least: int, most: int) -> int:
    if type(value) is not int or not least <= value <= most:
        raise FormatError(
            "bad-trials" if least else "bad-setting",
            _("“{name}” must be a whole number from {least} to {most}."),
            name=name,
            least=least,
            most=most,
        )
    return value
