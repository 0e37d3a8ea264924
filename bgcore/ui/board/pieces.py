"""What lies on the board besides the checkers: dice, cube, targets and the last play."""

from collections import Counter

from bgcore.language import _
from bgcore.rules import BAR, OFF, Game, Move, Phase, Turn
from bgcore.rules.dice import to_play
from bgcore.ui.app import markup
from bgcore.ui.app.html import EMPTY, Markup
from bgcore.ui.app.match.session import Session
from bgcore.ui.app.scene import Scene
from bgcore.ui.board import art
from bgcore.ui.board.areas import DICE
from bgcore.ui.board.checkers import spot
from bgcore.ui.board.geometry import CHECKER, STACK, Geometry, Point

_DIE_PITCH = art.DIE + 16
_CUBE = 86
_CENTRED_FACE = 64


def _placed(at: Point, content: str, rest: str = "") -> str:
    return f'<g transform="translate({at[0]} {at[1]})"><g {rest}>{content}</g></g>'


def _row(geometry: Geometry, bottom: bool, count: int) -> list[Point]:
    """Places for dice in a side's half, from left to right."""
    centre = geometry.half(bottom)
    offsets = ((index - (count - 1) / 2) * _DIE_PITCH for index in range(count))
    return sorted(geometry.screen(centre + offset, geometry.middle) for offset in offsets)


def dice(scene: Scene, geometry: Geometry) -> Markup:
    session, _picked, swapped, first_die = scene.table
    game, turn = session.game, session.turn
    bottom = game.turn == session.bottom
    if turn:
        faces = _faces(turn, swapped)
    elif first_die:
        faces = [(first_die, ""), (0, "")]
    elif game.phase is Phase.ROLL and scene.live and not session.manual_dice:
        faces = [(0, "waiting"), (0, "waiting")]
    else:
        return EMPTY
    entries = session.log.entries
    opening = bool(turn and entries and entries[-1].before.throws_for_start)
    confirm = bool(scene.live and turn and turn.steps and turn.complete)
    places = _row(geometry, bottom, len(faces) + confirm)
    parts = []
    for at, (face, state) in zip(places, faces, strict=False):
        # The opening roll is one die of each side's.
        owner = 1 - game.turn if opening and turn and face == min(turn.dice) else game.turn
        drawn = art.die(face, owner)
        if state == "dead":
            drawn += '<path class="strike" d="M-40 40L40-40"/>'
        elif state == "waiting":
            drawn += markup.text("text", "?", f"count pip{owner}")
        parts.append(_placed(at, drawn, f'class="die {state}"'))
    if confirm:
        tick = f'{markup.text("title", _("Confirm"))}<circle r="44"/><path d="M-20 2l14 14 27-30"/>'
        parts.append(_placed(places[-1], tick, 'class="confirm"'))
    (left, top), (right, foot), margin = places[0], places[-1], _DIE_PITCH / 2 + 4
    size = right - left + 2 * margin, foot - top + 2 * margin
    area = art.rectangle(left - margin, top - margin, *size, f'data-area="{DICE}" id="dice-area"')
    drawn = "".join(parts)
    if turn and scene.trace:
        # At the table, the page lets the dice tumble in once for each roll.
        roll, side = f"{len(session.match.games)}.{len(entries)}", "bottom" if bottom else "top"
        drawn = f'<g data-roll="{roll}" data-from="{side}">{drawn}</g>'
    return Markup(drawn + area)


def _faces(turn: Turn, swapped: bool) -> list[tuple[int, str]]:
    used, due = Counter(step.die for step in turn.steps), Counter(turn.due)
    faces = []
    for face in sorted(to_play(turn.dice), reverse=not swapped):
        faces.append((face, "used" if used[face] > 0 else "" if due[face] > 0 else "dead"))
        (used if used[face] > 0 else due)[face] -= 1
    return faces


def cube(session: Session, geometry: Geometry) -> Markup:
    game = session.game
    if not game.settings.cube or game.crawford:
        return _stakes(game, geometry)
    (value, owner), along, across = game.cube, geometry.bar, geometry.middle
    offered = game.phase in (Phase.DOUBLED, Phase.BEAVERED)
    if offered:
        value, along = 2 * value, geometry.half(game.decider == session.bottom)
    elif owner is not None:
        across = geometry.inward(_CUBE / 2 + 6, owner == session.bottom)
    style = "offered" if offered else "idle" if value == 1 else ""
    return _block(
        geometry.screen(along, across), str(_CENTRED_FACE if value == 1 else value), style
    )


def _stakes(game: Game, geometry: Geometry) -> Markup:
    if game.stakes == 1:
        return EMPTY
    return _block(geometry.screen(geometry.bar, geometry.middle), f"×{game.stakes}", "")


def _block(at: Point, face: str, style: str) -> Markup:
    half = _CUBE / 2
    drawn = (
        art.rectangle(2 - half, 6 - half, _CUBE, _CUBE, 'rx="13" fill="#0006"')
        + art.rectangle(-half, -half, _CUBE, _CUBE, 'rx="12" class="cube-face"')
        + f'<text font-size="{min(54, 124 // len(face))}">{face}</text>'
    )
    return Markup(_placed(at, drawn, f'class="cube {style}"'))


def marks(scene: Scene, geometry: Geometry) -> Markup:
    """Rings on the checker picked up and where it can go, or else the trace of the last play."""
    session, picked = scene.table.session, scene.table.picked
    sides, turn, player = session.sides, session.turn, session.game.turn

    def ring(owner: int, place: int, height: int, style: str, radius: float = CHECKER / 2) -> str:
        x, y = spot(geometry, sides, session.bottom, owner, place, height)
        return f'<circle cx="{x}" cy="{y}" r="{radius}" class="{style}"/>'

    if turn and picked is not None:
        own = sides[player]
        rings = [ring(player, picked, own[picked] - 1, "picked")]
        for target in turn.routes(picked):
            height = own[target] + (target == OFF)
            rings.append(ring(player, target, height, "target", CHECKER / 2 - 6))
        return Markup("".join(rings))
    if scene.spots:
        tops = ((owner, place, max(sides[owner][place] - 1, 0)) for owner, place in scene.spots)
        return Markup("".join(ring(*top, "spot") for top in tops))
    last = next((e for e in reversed(session.log.entries) if isinstance(e.action, Move)), None)
    if last is None or not scene.trace or (turn and turn.steps):
        return EMPTY
    mover = last.player
    before, now = last.before.side(mover), sides[mover]
    return Markup(
        "".join(
            ring(mover, place, height, f"landed pip{mover}", 9)
            if now[place] > before[place]
            else ring(mover, place, height, "left", CHECKER / 2 - 8)
            for place in range(1, BAR)
            for height in range(*sorted((before[place], now[place])))
            # The top of a tall stack is taken by its count.
            if height < STACK - (now[place] > STACK)
        )
    )
