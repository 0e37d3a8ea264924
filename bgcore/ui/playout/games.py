"""Puts a play-out on the table, and keeps the store in step with it."""

from contextlib import suppress
from functools import lru_cache

from bgcore.errors import BackgammonError, FormatError
from bgcore.formats import read_record
from bgcore.formats.record import to_document
from bgcore.language import _
from bgcore.rules import Game, Match, Roll
from bgcore.storage.kind import compact
from bgcore.storage.kinds.playouts import PLAYOUT, Playout
from bgcore.ui.app.match.saves import with_steps
from bgcore.ui.app.match.seats import seats_against
from bgcore.ui.app.match.session import COLOURS, COMPUTER, UNSAVED, Session
from bgcore.ui.app.messages import Notify
from bgcore.ui.app.model import Model
from bgcore.ui.app.scene import Table
from bgcore.ui.app.values import replace
from bgcore.ui.play import flow
from bgcore.ui.playout.state import PlayingOut, position_of


def at(model: Model, position: str) -> dict[str, Playout]:
    """The games from this position by id, the latest first."""
    games = [each for each in model.stored(PLAYOUT).items() if each[1].position == position]
    return dict(sorted(games, key=lambda each: (each[1].began, each[0]), reverse=True))


def unfinished(model: Model, start: Game, side: int, level: str) -> str:
    """The id of such a game, if there is one."""
    wanted = side == start.turn, level, 0
    games = at(model, position_of(start)).items()
    return next(
        (key for key, each in games if (each.on_turn, each.level, each.ended) == wanted), ""
    )


def table_in(model: Model) -> PlayingOut | None:
    return next((mode for mode in model.modes if isinstance(mode, PlayingOut)), None)


@lru_cache(maxsize=8)
def session_of(game: Playout) -> Session:
    """Raises a BackgammonError."""
    match = read_record(game.record)
    if len(match.games) != 1:
        raise _gone()
    turn = match.games[0].start.turn
    session = _seated(match, turn if game.on_turn else 1 - turn, game.level)
    return with_steps(session, game.steps)


def readable(game: Playout) -> Session | None:
    with suppress(BackgammonError):
        return session_of(game)
    return None


def play(model: Model, start: Game, side: int, level: str) -> Model:
    """A game that is going badly cannot be dropped for a new one, or the tally would flatter."""
    identity = unfinished(model, start, side, level)
    if identity and readable(model.stored(PLAYOUT)[identity]):
        return resume(model, identity)
    players = (COMPUTER, COLOURS[1]) if side else (COLOURS[0], COMPUTER)
    session = _seated(Session.at(start, players=players).match, side, level)
    game = Playout(position_of(start), side == start.turn, level, model.world.time(), "")
    return flow.revive(model.enter(_table(session, model.world.secret(), game)))


def stored(model: Model, identity: str) -> Playout:
    if identity not in model.stored(PLAYOUT):
        raise _gone()
    return model.stored(PLAYOUT)[identity]


def resume(model: Model, identity: str) -> Model:
    game = stored(model, identity)
    return flow.revive(model.enter(_table(session_of(game), identity, game)))


def stop(model: Model, table: PlayingOut) -> Model:
    """A game in which the person has done nothing yet is not worth a place in the tally."""
    if table.stored.ended:
        return model
    session = table.session
    has_played = any(
        entry.player == session.bottom and not isinstance(entry.action, Roll)
        for entry in session.log.entries
    )
    game = table.stored._replace(ended=model.world.time(), steps=()) if has_played else None
    return model.store(PLAYOUT, {table.identity: game}).show_only(*model.modes[:-1])


def with_help(model: Model) -> Model:
    """The engine is about to give its view while the game is open."""
    table = table_in(model)
    if table is None or table.stored.ended or table.session.match.helped:
        return model
    return _saved(model, table.with_subject(table.session.helped()))


def follow(before: Model, model: Model) -> Model:
    table, earlier = table_in(model), table_in(before)
    if table is None:
        return model
    if earlier and earlier.identity == table.identity:
        if _is_overtaken(model, table):
            return _closed(model, table)
        model = model if table.session is earlier.session else _saved(model, table)
    else:
        model = _saved(model, table)
    return with_help(model) if model.mode.feature == "desk" else model


def _table(session: Session, identity: str, game: Playout) -> PlayingOut:
    return PlayingOut(Table(session), identity=identity, stored=game)


def _seated(match: Match, side: int, level: str) -> Session:
    seats = seats_against(level, side)
    return Session(UNSAVED, match, seats=seats, bottom=side, own=(side,)).with_match(match)


def _gone() -> FormatError:
    return FormatError("deleted", _("That game is no longer here."))


def _saved(model: Model, table: PlayingOut) -> Model:
    session, game = table.session, table.stored
    if game.ended:
        return model
    steps = session.turn.steps if session.turn else ()
    game = game._replace(
        record=compact(to_document(session.match, private=True)),
        steps=tuple((step.source, step.die) for step in steps),
        helped=session.match.helped,
    )
    if game == table.stored:
        return model
    game = game._replace(changes=game.changes + 1)
    if result := session.game.result:
        points = result.points if result.winner == session.bottom else -result.points
        game = game._replace(ended=model.world.time(), points=points)
    return model.store(PLAYOUT, {table.identity: game}).with_mode(replace(table, stored=game))


def _is_overtaken(model: Model, table: PlayingOut) -> bool:
    """An older copy is no news: a slow reading of the store may bring one."""
    game = PLAYOUT.merged(model.stored(PLAYOUT).get(table.identity), table.stored)
    return game._replace(score=None) != table.stored._replace(score=None)


def _closed(model: Model, table: PlayingOut) -> Model:
    """Both tabs have the same dice, so only one may play on. The tally offers the game again."""
    modes = [mode for mode in model.modes if mode is not table]
    model = model.show_only(*modes) if model.mode is table else replace(model, modes=tuple(modes))
    return model.send(Notify(_("This game was changed in another tab.")))
