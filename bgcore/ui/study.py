"""Steps through a match, forwards and back."""

from dataclasses import replace

from bgcore.errors import IllegalActionError
from bgcore.language import _
from bgcore.rules import Match, Roll
from bgcore.rules.match import GameLog
from bgcore.rules.referee import Entry
from bgcore.ui import flow, narration, reviewing
from bgcore.ui.model import Handler, Model
from bgcore.ui.modes import Moment
from bgcore.ui.session import Session


def begin(model: Model, session: Session, at: Moment | None = None) -> Model:
    """Opens a match at this moment, or else at its first decision."""
    if session is not model.session:
        model = flow.put_on_board(model, session)
    if not (session.studying and any(model.review)):
        model = reviewing.restored(replace(model, session=replace(session, studying=True)))
    return go_to(replace(model, frames=(), check=None, selected=None), at or stops(model)[0])


def end_of(match: Match) -> Moment:
    return len(match.games) - 1, len(match.games[-1].entries)


def entry_at(model: Model) -> Entry | None:
    """What happens next at the cursor."""
    entries = flow.playing(model).match.games[model.cursor[0]].entries
    return entries[model.cursor[1]] if model.cursor[1] < len(entries) else None


def stops(model: Model) -> list[Moment]:
    """A roll is shown with its play, unless it was a mistake not to double first."""
    errors = set(reviewing.errors(model))
    return [
        (number, index)
        for number, log in enumerate(flow.playing(model).match.games)
        for index, entry in enumerate((*log.entries, None))
        if entry is None or not isinstance(entry.action, Roll) or (number, index) in errors
    ]


def go_to(model: Model, moment: Moment) -> Model:
    model = replace(model, cursor=moment, sheet="")
    session, entry = flow.playing(model), entry_at(model)
    stood = session.as_it_stood(*moment).match
    told = narration.happened(entry, stood.players) if entry else narration.prompt(stood)
    return model.saying(" ".join([told, *_comments(session.match.games[moment[0]], moment[1])]))


def _comments(log: GameLog, index: int) -> list[str]:
    """Those on this entry, and on the rolls that lead up to it."""
    first = index
    while first and isinstance(log.entries[first - 1].action, Roll):
        first -= 1
    return [note.text for note in log.comments if first <= max(note.after - 1, 0) <= index]


def step(model: Model, how: str) -> Model:
    """`how` is back or on, with -game or -error for a longer step; or first, or last."""
    if not model.studying:
        return model
    way, _dash, unit = how.partition("-")
    moments = reviewing.errors(model) if unit == "error" else stops(model)
    if unit == "game":
        moments = [
            *{game: (game, index) for game, index in reversed(moments)}.values(),
            moments[-1],
        ]
    if way in ("on", "last"):
        onward = sorted(moment for moment in moments if moment > model.cursor)
    else:
        onward = sorted((moment for moment in moments if moment < model.cursor), reverse=True)
    return go_to(model, onward[-(way in ("first", "last"))]) if onward else model


def look_at(model: Model, where: str) -> Model:
    """`where` is a game and an entry, or nothing for the beginning."""
    game, _space, index = where.partition(" ")
    if model.exercise or model.editor:
        return model
    return begin(model, flow.playing(model), (int(game), int(index)) if where else None)


def seek(model: Model, field: str) -> Model:
    """The slider on the graph."""
    moments = stops(model)
    return go_to(model, moments[min(int(field.partition("=")[2]), len(moments) - 1)])


def review(model: Model, _value: str) -> Model:
    session = flow.playing(model)
    if model.exercise or model.editor:
        return model
    return reviewing.start(model if model.studying else begin(model, session))


def resume(model: Model, _value: str) -> Model:
    model = reviewing.stop(model, "")
    return flow.open_session(model, flow.playing(model))


def reopen(model: Model, session: Session) -> Model:
    """As it was left: being studied, or in play."""
    return begin(model, session) if session.studying else flow.open_session(model, session)


def ready_to_play(model: Model) -> Model:
    """A move at the end of a match that is being studied goes on with it."""
    session = model.session
    if session is None or not session.studying:
        return model
    if model.cursor != end_of(session.match):
        raise IllegalActionError(
            "replay", _("This is a replay. To go on from here, choose Play from here in the menu.")
        )
    model = reviewing.stop(model, "")
    return replace(
        model, session=replace(flow.playing(model), studying=False), consult=None, asked=None
    )


HANDLERS: dict[str, Handler] = {
    "step": step,
    "look": look_at,
    "seek": seek,
    "review": review,
    "leave-study": resume,
}
