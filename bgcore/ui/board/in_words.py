"""The position in words, for a player who cannot see the board."""

from bgcore.language import _
from bgcore.rules import BAR, HAND, OFF, Game, Phase, Step
from bgcore.rules.position import pips
from bgcore.ui.app.match.clock import reading
from bgcore.ui.app.match.seats import Local
from bgcore.ui.app.match.session import Session
from bgcore.ui.shared import narration


def in_words(session: Session, viewer: int, *, with_pips: bool = True) -> str:
    match, names = session.match, session.names
    score = ", ".join(f"{names[each]} {match.score[each]}" for each in (0, 1))
    sentences = [
        _next(session),
        _("Points are numbered from {name}'s side.").format(name=names[viewer]),
        _side(session, viewer, with_pips, own=True),
        _side(session, 1 - viewer, with_pips, own=False),
        _cube(session.game, names),
        f"{narration.stakes(match.settings.length)}: {score}.",
        *(f"{term}." for term in narration.terms(session.game)),
    ]
    if clock := session.clock:
        timed = (player for player in (0, 1) if session.seats[player] == Local())
        times = ", ".join(f"{names[each]} {reading(clock.left[each])}" for each in timed)
        sentences.append(_("Time left: {times}.").format(times=times))
    return " ".join(filter(None, sentences))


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
        return narration.prompt(session)
    words = _("{name} to play {dice}.") if turn.due else _("{name} to confirm the play.")
    return words.format(name=session.names[game.turn], dice=", ".join(map(str, turn.due)))


def _side(session: Session, player: int, with_pips: bool, own: bool) -> str:
    side = session.sides[player]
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
    race = f", {narration.pips(pips(side))}" if with_pips else ""
    return f"{session.names[player]}{race}: {', '.join(places)}."


def _cube(game: Game, players: tuple[str, str]) -> str:
    value, owner = game.cube
    if game.stakes > 1:
        return _("The stake is on {stakes}.").format(
            stakes=narration.money(game.settings, game.stakes, "")
        )
    if not game.settings.cube or game.crawford:
        return ""
    if owner is None:
        return _("The cube is centred on {cube}.").format(cube=value)
    return _("{name} owns the cube on {cube}.").format(name=players[owner], cube=value)
