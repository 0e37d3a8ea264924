"""Applies an action to a game, or refuses it."""

from dataclasses import dataclass, field, replace

from bgcore.errors import IllegalActionError
from bgcore.language import N_, _
from bgcore.rules import scoring
from bgcore.rules.actions import (
    Accept,
    Action,
    Beaver,
    Choose,
    Double,
    Move,
    Pass,
    Reject,
    Resign,
    Roll,
    Take,
    Timeout,
)
from bgcore.rules.cube import against_beavering, against_doubling
from bgcore.rules.dice import FACES, Dice, high_first, to_play
from bgcore.rules.game import Cube, Ending, Game, Phase, Resignation, Result
from bgcore.rules.hops import resolve
from bgcore.rules.imported import Illegal, Imported, Phantom, Raccoon, SetUp, Stated, as_written
from bgcore.rules.steps import Step
from bgcore.rules.turn import Turn

ACEY_DEUCEY = (2, 1)
HIGHEST_CUBE = 2**62
"""Beyond any game. It keeps a file from growing numbers too long to print."""

_EXPECTED = {
    Phase.OPENING: N_("The game begins with the opening roll."),
    Phase.ROLL: N_("Roll the dice first."),
    Phase.MOVE: N_("Play the dice first."),
    Phase.CHOOSE: N_("Name a double first."),
    Phase.DOUBLED: N_("Answer the double first: take or pass."),
    Phase.BEAVERED: N_("Answer the beaver first: take or pass."),
    Phase.RESIGNED: N_("Accept or reject the resignation first."),
    Phase.OVER: N_("The game is over."),
}


@dataclass(frozen=True, slots=True)
class Entry:
    """An action as it happened."""

    before: Game
    action: Action | Imported
    after: Game
    steps: tuple[Step, ...] = field(default=(), compare=False)
    """Not compared, since either die may bear off the same checker."""

    @property
    def player(self) -> int:
        """Who acted. An opening roll belongs to the side that won it, a result to the loser."""
        if isinstance(self.action, Phantom | Stated) and self.after.result:
            return 1 - self.after.result.winner
        if self.before.phase is Phase.OPENING or isinstance(self.action, SetUp):
            return self.after.turn
        return self.before.decider

    @property
    def is_play(self) -> bool:
        """Whether this is a play of the checkers, empty, illegal and phantom ones included."""
        action = self.action.action if isinstance(self.action, Illegal) else self.action
        return isinstance(action, Move | Phantom)


def apply(game: Game, action: Action | Imported) -> Game:
    """The game after this action. Raises IllegalActionError."""
    return act(game, action).after


def act(game: Game, action: Action | Imported) -> Entry:
    """Like `apply`, and a move is written out step by step."""
    if isinstance(action, Move) and game.phase is Phase.MOVE and game.dice:
        turn = resolve(Turn.begin(game.position, game.dice), action.hops)
        return Entry(game, Move.of(turn.steps), _played(game, turn), turn.steps)
    if isinstance(action, Illegal) and isinstance(action.action, Move):
        if game.phase is not Phase.MOVE or game.dice is None:
            raise out_of_turn(game)
        turn = as_written(game.position, game.dice, action.action)
        return Entry(game, action, _played(game, turn), turn.steps)
    if isinstance(action, Imported):
        return Entry(game, action, _imported(game, action))
    return Entry(game, action, _decided(game, action))


def set_up(game: Game) -> Game:
    """A game that was put together, not played: it is over if a side has borne off."""
    return _ended(game, scoring.result_on_board(game)) if game.position.finished else game


def out_of_turn(game: Game) -> IllegalActionError:
    """The refusal that says what the game is waiting for."""
    return IllegalActionError("wrong-phase", _(_EXPECTED[game.phase]), phase=game.phase.value)


def _decided(game: Game, action: Action) -> Game:
    match game.phase, action:
        case Phase.OVER, _:
            pass
        case _, Timeout():
            if not game.settings.length:
                raise IllegalActionError("no-clock", _("A money session has no clock."))
            return _ended(game, scoring.on_time(game))
        case Phase.OPENING, Roll(dice) if game.throws_for_start:
            return _opened(game, _checked(dice))
        case ((Phase.OPENING | Phase.ROLL), Roll(dice)):
            return _rolled(game, _checked(dice))
        case Phase.CHOOSE, Choose(die):
            return replace(game, phase=Phase.MOVE, dice=_checked((die, die)), named=True)
        case ((Phase.OPENING | Phase.ROLL | Phase.MOVE), Double()):
            if refusal := against_doubling(game):
                raise refusal
            return replace(game, phase=Phase.DOUBLED)
        case Phase.DOUBLED, Beaver():
            if refusal := against_beavering(game):
                raise refusal
            return replace(game, phase=Phase.BEAVERED, cube=_turned(game))
        case ((Phase.DOUBLED | Phase.BEAVERED), Take()):
            return replace(game, phase=Phase.ROLL, cube=_turned(game))
        case ((Phase.DOUBLED | Phase.BEAVERED), Pass()):
            return _ended(game, scoring.result(game, 1 - game.decider, Ending.PASSED))
        case Phase.RESIGNED, Accept() if game.resignation:
            level = game.resignation.level
            return _ended(game, scoring.result(game, game.decider, Ending.RESIGNED, level))
        case Phase.RESIGNED, Reject() if game.resignation:
            return replace(game, phase=game.resignation.interrupted, resignation=None)
        case phase, Resign(level) if phase not in (Phase.OPENING, Phase.RESIGNED):
            return _resigned(game, level)
        case ((Phase.ROLL | Phase.MOVE), (Take() | Pass() | Beaver())):
            raise IllegalActionError("no-double", _("There is no double to answer."))
        case ((Phase.ROLL | Phase.MOVE), (Accept() | Reject())):
            raise IllegalActionError("no-resignation", _("There is no resignation to answer."))
    raise out_of_turn(game)


def _imported(game: Game, action: Imported) -> Game:
    match game.phase, action:
        case _, Stated(winner, points):
            return _ended(game, scoring.stated(game, winner, points))
        case ((Phase.ROLL | Phase.OVER), Phantom()):
            return game
        case ((Phase.OVER | Phase.RESIGNED), _):
            pass
        case Phase.ROLL, Illegal(Double()):
            return replace(game, phase=Phase.DOUBLED)
        case Phase.DOUBLED, Illegal(Beaver()):
            return replace(game, phase=Phase.BEAVERED, cube=_turned(game))
        case Phase.BEAVERED, Raccoon():
            return replace(game, phase=Phase.DOUBLED, cube=_turned(game))
        case _, SetUp(turn, position, cube):
            if position.variant is not game.settings.variant:
                raise IllegalActionError("other-variant", _("That position has another rule set."))
            fresh = replace(game, phase=Phase.ROLL, dice=None, named=False, starter_known=False)
            return set_up(replace(fresh, turn=turn, position=position, cube=cube))
    raise out_of_turn(game)


def _turned(game: Game) -> Cube:
    """The cube at twice its value. Through beavers and raccoons it stays with the side doubled."""
    if game.cube.value >= HIGHEST_CUBE:
        raise IllegalActionError("cube-too-high", _("The cube can go no higher."))
    return Cube(2 * game.cube.value, 1 - game.turn)


def _checked(dice: Dice) -> Dice:
    if not all(die in FACES for die in dice):
        raise IllegalActionError("bad-die", _("A die shows a number from 1 to 6."))
    return dice


def _opened(game: Game, dice: Dice) -> Game:
    if dice[0] != dice[1]:
        game = game.started_by(int(dice[1] > dice[0]))
        return game if game.settings.reroll_opening else _rolled(game, dice)
    doubled = 2 * game.cube.value
    if doubled <= 2**game.settings.automatic_doubles and game.settings.allows_cube(doubled):
        return replace(game, cube=Cube(doubled))
    return game


def _rolled(game: Game, dice: Dice) -> Game:
    dice = high_first(dice)
    doubles_stake = game.settings.stake_doubles and dice == ACEY_DEUCEY
    stakes = 2 * game.stakes if doubles_stake else game.stakes
    return replace(game, phase=Phase.MOVE, dice=dice, stakes=stakes, starter_known=False)


def _played(game: Game, turn: Turn) -> Game:
    position, phase, player = turn.position, Phase.ROLL, game.turn
    whole = len(turn.steps) == len(to_play(turn.dice))
    if position.finished:
        return set_up(replace(game, position=position))
    if whole and position.variant.has_acey_deucey and turn.dice == ACEY_DEUCEY:
        phase = Phase.CHOOSE
    elif not (whole and game.named):
        position, player = position.flipped(), 1 - player
    return replace(game, position=position, phase=phase, turn=player, dice=None, named=False)


def _resigned(game: Game, level: int | None) -> Game:
    if level is not None and game.settings.variant.pays_by_checker:
        raise IllegalActionError(
            "no-levels", _("Resign without a number: you pay for the checkers that you have left.")
        )
    if level is not None and level not in scoring.LEVELS:
        raise IllegalActionError(
            "bad-level", _("Resign 1 for a single game, 2 for a gammon or 3 for a backgammon.")
        )
    offer = Resignation(game.decider, level or scoring.SINGLE, game.phase)
    return replace(game, phase=Phase.RESIGNED, resignation=offer)


def _ended(game: Game, result: Result) -> Game:
    return replace(game, phase=Phase.OVER, dice=None, named=False, resignation=None, result=result)
