"""What the writers of .mat and .sgf files share."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from unicodedata import normalize

from bgcore.errors import excerpt, printable
from bgcore.formats.foreign import HOUSE_RULES, before_offers
from bgcore.language import N_, _
from bgcore.rules import Action, Beaver, Double, Imported, Match, Phase, Reject, Roll, Timeout
from bgcore.rules.imported import Illegal, Phantom, Raccoon
from bgcore.rules.match import GameLog

ALTERED_TEXT = N_("every character of the names and comments")
_OFFERS = (Illegal(Double()), Illegal(Beaver()), Raccoon())


def games_of(match: Match) -> list[GameLog]:
    """At least one game, since both formats write the players' names inside a game."""
    return [_from_before_the_roll(log) for log in match.games or match.next_game().games]


def _from_before_the_roll(log: GameLog) -> GameLog:
    """Turns a set-up position's dice or double into entries, as the files write them."""
    start = log.start
    cube, offers = before_offers(start)
    actions: tuple[Action | Imported, ...] = (Roll(start.dice),) if start.dice else _OFFERS[:offers]
    if not actions:
        return log
    lead = GameLog(replace(start, phase=Phase.ROLL, dice=None, cube=cube, resignation=None))
    for action in actions:
        lead = lead.apply(action)
    comments = tuple(note._replace(after=note.after + len(actions)) for note in log.comments)
    return replace(lead, entries=lead.entries + log.entries, comments=comments)


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def names_for(match: Match, write: Callable[[str], str]) -> tuple[str, str]:
    """The names as a file will give them back, where `write` makes one fit the format."""
    first, second = (write(normalize("NFC", name)) for name in match.players)
    return first or "White", second or "Black"


def altered_names(match: Match, written: tuple[str, str]) -> tuple[str, ...]:
    sentence = _("The name “{name}” is written as “{written}”.")
    pairs = zip(match.players, written, strict=True)
    return tuple(
        sentence.format(name=excerpt(name), written=new) for name, new in pairs if name != new
    )


def things_lost(match: Match, own: Mapping[str, object]) -> Iterator[str]:
    """What the match has and neither format holds, then those of `own` that are true."""
    settings, games = match.settings, match.games
    actions = {type(entry.action) for log in games for entry in log.entries}
    things = {
        **{rule: in_force(settings) for rule, in_force in HOUSE_RULES.items()},
        N_("the touch-move rule"): settings.touch_move,
        N_("the rule of automatic doubles"): settings.automatic_doubles,
        N_("resignations that were not accepted"): Reject in actions or match.game.resignation,
        N_("that the match was lost on time"): Timeout in actions,
        N_("plays that were never made"): Phantom in actions,
        N_("the seeds that prove the dice"): any(
            log.shared_dice or (log.seed and log.game.result) for log in games
        ),
        N_("the warnings on skipped entries"): any(log.warnings for log in games),
        N_("eXtreme Gammon's rollouts"): match.xg_rollouts,
    }
    return (thing for thing, present in (things | dict(own)).items() if present)
