"""Enters, corrects and removes lines."""

from bgcore.errors import BackgammonError, IllegalActionError
from bgcore.formats.transcription import (
    Line,
    Played,
    Transcription,
    dice_in,
    format_line,
    parse_line,
    with_line,
)
from bgcore.language import _
from bgcore.rules import Game, Move, Phase
from bgcore.rules.imported import Illegal
from bgcore.ui.app.model import Model
from bgcore.ui.app.values import replace
from bgcore.ui.shared import narration
from bgcore.ui.transcription import typed_turn
from bgcore.ui.transcription.saving import saved
from bgcore.ui.transcription.state import Finish, Transcribing

_UNDOS = 100


def go_to(model: Model, mode: Transcribing, index: int, *, inserting: bool = False) -> Model:
    sheet = mode.sheet
    mode = replace(mode, cursor=min(max(index, 0), sheet.fitting), inserting=inserting)
    # The likeliest cure for a misfit is another play of the same roll.
    line = mode.line if mode.cursor == sheet.fitting else None
    mode = typed_turn.put_in_box(
        mode, "{}{}: ".format(*line.dice) if isinstance(line, Played) else ""
    )
    return described(model.with_mode(mode), mode)


def described(model: Model, mode: Transcribing) -> Model:
    sheet, line = mode.sheet, mode.line
    if line and mode.cursor == sheet.fitting:
        sentence = _("“{line}” no longer fits. {cause}")
        return model.say(sentence.format(line=format_line(line), cause=sheet.misfit))
    if line:
        return model.say(_("Type what should replace “{line}”.").format(line=format_line(line)))
    session = typed_turn.table_of(mode.before).session
    told = narration.prompt(session)
    if session.game.phase is Phase.OPENING:
        # Such as a tie, which leaves the board as it was.
        thrown = [narration.happened(each, session.names) for each in session.log.entries[-1:]]
        told = " ".join([*thrown, _first_roll(session.game, session.names)])
    elif session.game.result and session.match.winner is None:
        told = f"{told} {_first_roll(session.match.next_game().game, session.names)}"
    return model.say(told)


def _first_roll(start: Game, names: narration.Players) -> str:
    if start.starter_known:
        return _("{name} to roll.").format(name=names[start.turn])
    sentence = _("Type the opening roll: 31 if {first} starts, 13 if {second} does.")
    if start.settings.reroll_opening:
        sentence = _("Type the opening throw alone: 31 if {first} starts, 13 if {second} does.")
    return sentence.format(first=names[0], second=names[1])


def changed(model: Model, mode: Transcribing, sheet: Transcription) -> Model:
    """Goes on where there is work: at the first misfit, or else at the end."""
    earlier = (*mode.earlier, (mode.sheet, mode.cursor))[-_UNDOS:]
    return go_to(*saved(model, replace(mode, sheet=sheet, earlier=earlier)), sheet.fitting)


def undo(model: Model, mode: Transcribing) -> Model:
    if not mode.earlier:
        raise IllegalActionError("no-undo", _("There is nothing to take back."))
    sheet, cursor = mode.earlier[-1]
    return go_to(*saved(model, replace(mode, sheet=sheet, earlier=mode.earlier[:-1])), cursor)


def put(model: Model, mode: Transcribing, line: Line) -> Model:
    """Raises IllegalActionError for a line that does not fit here."""
    with_line(mode.before, line)
    stop = mode.cursor + (mode.line is not None)
    return changed(model, mode, mode.sheet.changed(mode.cursor, stop, line))


def enter(model: Model, mode: Transcribing) -> Model:
    """Takes the play on the board, or the one marked in the list, or the line as it is typed."""
    if (turn := mode.table.session.turn) and turn.steps:
        return put(model, mode, typed_turn.line_for(mode, Move.of(turn.steps)))
    if not mode.typed.strip():
        return go_to(model, mode, mode.cursor + (not mode.inserting))
    if mode.typed.strip().lower() == "review":
        return model.with_mode(typed_turn.put_in_box(mode, "")).send(Finish())
    if found := typed_turn.candidates(mode):
        play = found[min(mode.chosen, len(found) - 1)]
        return put(model, mode, typed_turn.line_for(mode, Move.of(play.steps)))
    if typed_turn.is_ranking(mode) and "illegal" not in mode.typed.lower():
        return model.with_mode(replace(mode, ahead=mode.ahead or ("",), revision=mode.revision + 1))
    line = parse_line(mode.typed)
    try:
        return put(model, mode, line)
    except IllegalActionError as error:
        if not as_played(mode):
            raise
        advice = _("To record it as played, add the word “{word}”.").format(word="illegal")
        return model.with_mode(mode).refuse(f"{error} {advice}")


def as_played(mode: Transcribing) -> Line | None:
    """The typed play, or else the misfit, if it can stand only as an illegal one."""
    found = dice_in(mode.typed)
    try:
        line = parse_line(mode.typed) if found and found[1] else mode.line
        if not (isinstance(line, Played) and found and line.dice == found[0]):
            return None
        stood = with_line(mode.before, line._replace(illegal=True)).games[-1].entries[-1]
    except BackgammonError:
        return None
    return line._replace(illegal=True) if isinstance(stood.action, Illegal) else None


def press(model: Model, mode: Transcribing, key: str) -> Model:
    """Up and down go through the plays while there is a roll in the box, and else the lines."""
    if mode.typed and key in ("ArrowUp", "ArrowDown"):
        last = max(len(typed_turn.candidates(mode)) - 1, 0)
        chosen = min(max(mode.chosen + (1 if key == "ArrowDown" else -1), 0), last)
        mode = (typed_turn.put_in_box if mode.ahead else typed_turn.with_text)(mode, mode.typed)
        return model.with_mode(replace(mode, chosen=chosen))
    match key:
        case "ArrowUp" | "ArrowLeft" | "PageUp":
            return go_to(model, mode, mode.cursor - 1)
        case "ArrowDown" | "ArrowRight" | "PageDown":
            return go_to(model, mode, mode.cursor + 1)
        case "Home" | "End":
            return go_to(model, mode, mode.sheet.fitting * (key == "End"))
        case "Insert":
            return go_to(model, mode, mode.cursor, inserting=not mode.inserting)
        case "Delete" if mode.line:
            return changed(model, mode, mode.sheet.changed(mode.cursor, mode.cursor + 1))
    return model
