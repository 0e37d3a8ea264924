"""A rollout as plain text, for a terminal or a forum, with all that it takes to repeat it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from bgcore import __version__
from bgcore.analysis.rollouts.cube_verdict import rolled_cube
from bgcore.analysis.rollouts.rollout import Estimate, Rollout, beavered, outcome
from bgcore.analysis.rollouts.settings import settings_words
from bgcore.analysis.rollouts.stored import rollout_key
from bgcore.engine.cube_action import beaver_pays, can_offer
from bgcore.engine.verdict import PASSED
from bgcore.errors import FormatError
from bgcore.formats import parse_position, write_position
from bgcore.language import N_, _, figure, ngettext
from bgcore.rules import Game, Phase

_OUTCOMES = {
    "open": N_("The choice is still open."),
    "clear": N_("The choice is clear."),
    "close": N_("The difference is too small to matter."),
}


def quote(rollout: Rollout) -> str:
    ranked = rollout.ranked
    lines = [_choice(rollout, each) for each in ranked]
    if rollout.is_cube and len(ranked) == 2:
        lines += _cube(rollout)
    lines.append(_("Trials of each: {count}, with 95% intervals").format(count=rollout.trials))
    if len(ranked) > 1:
        lines.append(_(_OUTCOMES[outcome(rollout)]))
    maker = _("An earlier release of bgcore")
    if rollout.engine:
        maker = _("bgcore {version}, engine {engine}").format(
            version=__version__, engine=rollout.engine
        )
    return "\n".join([*lines, settings_words(rollout.settings), maker, _position(rollout.game)])


def trials_in_words(count: int) -> str:
    return ngettext("{count} trial", "{count} trials", count).format(count=count)


def _choice(rollout: Rollout, estimate: Estimate) -> str:
    chances = estimate.chances
    assert chances
    if rollout.game.settings.variant.pays_by_checker:
        odds = _("wins {win:.1%}")
    else:
        odds = _("wins {win:.1%}, gammons {won:.1%} for and {lost:.1%} against")
    won, lost = chances.gammons
    line = f"{_equity(estimate)}  {odds.format(win=chances.win, won=won, lost=lost)}"
    fewer = estimate.trials < rollout.trials
    return f"{line}, {trials_in_words(estimate.trials)}" if fewer else line


def _equity(estimate: Estimate) -> str:
    # A hyphen, unlike the page's minus sign, survives every forum and terminal.
    equity = figure(estimate.equity, "+.3f").replace("−", "-")
    interval = f" ±{figure(estimate.interval, '.3f')}" if estimate.trials else ""
    return f"{estimate.label:<26} {equity}{interval}"


def _cube(rollout: Rollout) -> Iterator[str]:
    game, taken = rollout.game, rollout.estimates[1]
    if beaver_pays(game, taken.equity):
        yield _equity(replace(beavered(taken), label=_("Double/beaver")))
    if game.phase is Phase.BEAVERED or can_offer(game):
        yield _equity(Estimate("pass", _("Double/pass"), equity=PASSED))
        yield rolled_cube(game, rollout).gist


def _position(game: Game) -> str:
    """Its XGID, where that holds all of it."""
    text = rollout_key(game)
    with suppress(FormatError):
        xgid = write_position(parse_position(text), "xgid")
        return text if xgid.left_out else xgid.text
    return text
