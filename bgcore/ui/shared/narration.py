"""The sentences that tell players what happened and what comes next."""

from bgcore.formats import format_play
from bgcore.formats.matches.warnings import describe_imported
from bgcore.language import N_, _, figure, ngettext, pgettext
from bgcore.rules import (
    VARIANTS,
    Beaver,
    Choose,
    Double,
    Game,
    Imported,
    Move,
    Pass,
    Phase,
    Reject,
    Resign,
    Roll,
    Settings,
    Take,
    Timeout,
    scoring,
)
from bgcore.rules.dice import Dice
from bgcore.rules.game import Ending, Result
from bgcore.rules.referee import Entry
from bgcore.ui.app.match.session import Session

RULE_SETS = {name: VARIANTS[name].title for name in ("standard", "dutch", *VARIANTS)}
"""The titles, in the order of the menus."""
BAR_FIRST = {"acey-deucey": "acey-deucey-bar-first"}
"""The rule sets that a switch makes of others."""
TAVLA_TITLE = N_("Tavla (Portes)")
HOUSE_RULES = {
    "backgammons": (N_("Backgammons"), N_("Off: a backgammon counts as a gammon.")),
    "reroll_opening": (N_("Starter rolls again"), N_("The opening throw only decides who starts.")),
    "winner_starts": (N_("Winner starts"), N_("The winner of a game rolls first in the next.")),
}
"""The label and the hint of each switch that Tavla needs, beside the cube's."""
OPPONENTS = {
    "beginner": N_("Beginner"),
    "casual": N_("Casual"),
    "intermediate": N_("Intermediate"),
    "advanced": N_("Advanced"),
    "expert": N_("Expert"),
    "world-class": N_("World class"),
    "deepest": N_("Deepest"),
}
_RESIGNS = {
    1: N_("{name} offers to resign a single game: {points}."),
    2: N_("{name} offers to resign a gammon: {points}."),
    3: N_("{name} offers to resign a backgammon: {points}."),
}

Players = tuple[str, str]


def points(count: int) -> str:
    return ngettext("{count} point", "{count} points", count).format(count=count)


def pips(count: int) -> str:
    return ngettext("{count} pip", "{count} pips", count).format(count=count)


def level_name(level: int) -> str:
    return (_("Single game"), _("Gammon"), pgettext("a triple win", "Backgammon"))[level - 1]


def roll(dice: Dice) -> str:
    return f"{dice[0]}-{dice[1]}"


def stakes(length: int) -> str:
    return _("Match to {length}").format(length=length) if length else _("Money session")


def terms(game: Game) -> list[str]:
    """What is in force in this game, as short labels."""
    settings = game.settings
    after_crawford = settings.crawford and settings.length - 1 in game.score and any(game.score)
    labels = {
        _("Crawford game"): game.crawford,
        _("Post-Crawford"): after_crawford and not game.crawford,
        _(TAVLA_TITLE): settings.is_tavla,
        _("No cube"): settings.turns_off("cube") and not settings.is_tavla,
        _("No backgammons"): settings.turns_off("backgammons") and not settings.is_tavla,
        _("Jacoby"): settings.jacoby,
        _("Beavers"): settings.beavers,
        _("Touch-move"): settings.touch_move,
    }
    return [label for label, shown in labels.items() if shown]


def money(settings: Settings, count: int, sign: str = "+") -> str:
    """What so many points are worth. With no stake, each is worth 1."""
    stake = settings.stake or 1
    places = len(f"{stake:.8f}".rstrip("0").partition(".")[2])
    return figure(count * stake, f"{sign},.{max(places, 2) if places else 0}f")


def resignation_points(game: Game, loser: int, level: int) -> int:
    return scoring.result(game, 1 - loser, Ending.RESIGNED, level).points


def happened(entry: Entry, players: Players) -> str:
    if isinstance(entry.action, Imported):
        return describe_imported(entry, players)
    before, after = entry.before, entry.after
    values: dict[str, object] = {"name": players[entry.player], "cube": after.cube.value}
    match entry.action:
        case Roll(dice) if after.starter_known:
            values |= {"high": max(dice), "low": min(dice)}
            text = _("{name} wins the opening throw, {high} to {low}.")
        case Roll(dice) if after.phase is Phase.OPENING:
            values["roll"] = dice[0]
            text = _("Both threw {roll}.")
            if after.cube != before.cube:
                text = _("Both threw {roll}: the cube goes to {cube}.")
        case Roll() if after.dice:
            values |= {"roll": roll(after.dice), "stakes": money(after.settings, after.stakes, "")}
            opening = before.phase is Phase.OPENING
            text = _("{name} starts with {roll}.") if opening else _("{name} rolls {roll}.")
            if after.stakes != before.stakes:
                text += " " + _("The stake doubles to {stakes}.")
        case Move() if entry.steps:
            values["play"] = format_play(entry.steps)
            # A screen reader leaves out the star.
            hits = any(step.hits for step in entry.steps)
            text = _("{name} plays {play} and hits.") if hits else _("{name} plays {play}.")
        case Move() if before.dice:
            values["roll"] = roll(before.dice)
            text = _("{name} cannot play {roll}.")
        case Choose(die):
            values["roll"] = roll((die, die))
            text = _("{name} names {roll}.")
        case Double() | Beaver():
            values["cube"] = 2 * after.cube.value
            doubles = isinstance(entry.action, Double)
            text = _("{name} doubles to {cube}.") if doubles else _("{name} beavers to {cube}.")
        case Take():
            text = _("{name} takes: the cube is on {cube}.")
        case Pass():
            text = _("{name} passes.")
        case Resign() if after.resignation:
            level = after.resignation.level
            values["points"] = points(resignation_points(after, entry.player, level))
            by_checker = after.settings.variant.pays_by_checker
            text = _("{name} offers to resign for {points}.") if by_checker else _(_RESIGNS[level])
        case Timeout():
            text = _("{name} runs out of time.")
        case Reject():
            text = _("{name} rejects the resignation.")
        case _:
            text = _("{name} accepts.")
    return f"{text.format(**values)} {_forfeit(entry)}".strip()


def _forfeit(entry: Entry) -> str:
    """Why an acey-deucey ends short of its three stages."""
    before, after = entry.before, entry.after
    if not (entry.is_play and before.settings.variant.has_acey_deucey) or after.result:
        return ""
    if before.named and after.turn != before.turn:
        return _("With fewer than four steps, the extra roll is lost.")
    if before.dice == (2, 1) and after.phase is not Phase.CHOOSE:
        return _("Without both the 1 and the 2, the double and the extra roll are lost.")
    return ""


def prompt(session: Session) -> str:
    """What the game waits for. Dice on the board speak for themselves."""
    game = session.game
    if game.result:
        return f"{verdict(session)} {arithmetic(game, game.result)}."
    text = {
        Phase.OPENING: _("Enter the opening throw, {name}'s die first."),
        Phase.ROLL: _("{name} to roll."),
        Phase.CHOOSE: _("Acey-deucey! {name} names a double."),
        Phase.DOUBLED: _("{name}: take or pass?"),
        Phase.BEAVERED: _("{name}: take or pass?"),
        Phase.RESIGNED: _("{name}: accept or reject?"),
    }.get(Phase.ROLL if game.starter_known else game.phase, "")
    return text.format(name=session.names[game.decider])


def verdict(session: Session) -> str:
    match, result = session.match, session.game.result
    if result is None:
        return ""
    text = _("{name} wins the game.")
    if match.winner is not None:
        text = _("{name} wins the match, {high}–{low}.")
    return text.format(
        name=session.names[result.winner], high=max(match.score), low=min(match.score)
    )


def arithmetic(game: Game, result: Result) -> str:
    """How the points add up: "Gammon, cube on 2: 4 points"."""
    level = result.level
    if result.ending is Ending.TIMED_OUT:
        return _("Won on time")
    if result.stated is not None:
        return _("As the file has it: {points}").format(points=points(result.points))
    if game.settings.variant.pays_by_checker:
        kind = ngettext("{count} checker left", "{count} checkers left", level).format(count=level)
        doubled = _("{kind}, stake on {multiplier}: {points}")
    else:
        kind = _("Double passed") if result.ending is Ending.PASSED else level_name(level)
        doubled = _("{kind}, cube on {multiplier}: {points}")
        on_board = scoring.level_lost(game.side(1 - result.winner))
        if result.ending is Ending.BORNE_OFF and on_board > level == scoring.SINGLE:
            kind = _("{kind}, single by the Jacoby rule").format(kind=level_name(on_board))
    if result.ending is Ending.RESIGNED:
        kind = _("{kind} by resignation").format(kind=kind)
    text = doubled if result.multiplier > 1 else _("{kind}: {points}")
    won = points(result.points)
    if game.settings.stake:
        amount = money(game.settings, result.points, "")
        won = _("{points}, worth {amount}").format(points=won, amount=amount)
    return text.format(kind=kind, multiplier=result.multiplier, points=won)
