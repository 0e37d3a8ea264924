"""The position in words, for a player who cannot see the board."""

from dataclasses import replace

from bgcore.language import _
from bgcore.rules import BAR, HAND, OFF, Game, Phase, Step
from bgcore.rules.position import pips
from bgcore.ui import editing, flow, narration, timing
from bgcore.ui.clock import reading
from bgcore.ui.model import Handler, Model, Status
from bgcore.ui.session import Session


def read(model: Model, _value: str) -> Model:
    model = replace(model, frames=(), sheet="")
    session = editing.shown(model.editor) if model.editor else model.shown or flow.playing(model)
    match, viewer = session.match, session.viewer
    score = ", ".join(f"{match.players[each]} {match.score[each]}" for each in (0, 1))
    sentences = [
        _next(session),
        _("Points are numbered from {name}'s side.").format(name=match.players[viewer]),
        _side(session, viewer),
        _side(session, 1 - viewer),
        _cube(session.game, match.players),
        f"{narration.stakes(match.settings.length)}: {score}.",
        *(f"{term}." for term in narration.terms(session.game)),
    ]
    if session.clock and (clock := timing.clock_now(model)):
        timed = (player for player in (0, 1) if player != session.computer)
        times = ", ".join(f"{match.players[each]} {reading(clock.left[each])}" for each in timed)
        sentences.append(_("Time left: {times}.").format(times=times))
    return replace(model, status=Status(" ".join(filter(None, sentences)), "long"))


def step_in_words(step: Step) -> str:
    sources = {BAR: _("Bar to {target}"), HAND: _("Hand to {target}")}
    words = sources.get(
        step.source, _("{source} to {target}") if step.target else _("{source} off")
    )
    told = words.format(source=step.source, target=step.target)
    return _("{step}, hitting").format(step=told) if step.hits else told


def _next(session: Session) -> str:
    game, turn = session.game, session.turn
    if game.phase is not Phase.MOVE or turn is None:
        return narration.prompt(session.match)
    words = _("{name} to play {dice}.") if turn.due else _("{name} to confirm the play.")
    return words.format(name=session.match.players[game.turn], dice=", ".join(map(str, turn.due)))


def _side(session: Session, player: int) -> str:
    side = session.sides[player]
    own = player == session.viewer
    places = [
        words.format(count=side[place])
        for place, words in ((BAR, _("{count} on the bar")), (HAND, _("{count} in hand")))
        if side[place]
    ]
    places += [
        _("{count} on {point}").format(count=count, point=point)
        for point in range(BAR - 1, OFF, -1)
        if (count := side[point if own else BAR - point])
    ]
    places += [_("{count} off").format(count=side[OFF])] * bool(side[OFF])
    places += [_("no hits yet")] * (not session.may_hit(player))
    return f"{session.match.players[player]}, {narration.pips(pips(side))}: {', '.join(places)}."


def _cube(game: Game, players: tuple[str, str]) -> str:
    value, owner = game.cube
    if game.stakes > 1:
        return _("The stake is on {stakes}.").format(stakes=game.stakes)
    if not game.settings.cube or game.crawford:
        return ""
    if owner is None:
        return _("The cube is centred on {cube}.").format(cube=value)
    return _("{name} owns the cube on {cube}.").format(name=players[owner], cube=value)


HANDLERS: dict[str, Handler] = {"read": read}
