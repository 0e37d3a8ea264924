"""Hands each of a transcription's messages to its handler."""

from typing import assert_never

from bgcore.errors import BackgammonError, IllegalActionError
from bgcore.formats.transcription import dice_in, parse_line
from bgcore.language import _
from bgcore.storage.kinds.transcriptions import TRANSCRIPTION
from bgcore.storage.texts import Texts
from bgcore.ui.app import inputs, routes
from bgcore.ui.app.effects import Ask
from bgcore.ui.app.feature import Feature
from bgcore.ui.app.model import Model, Notice
from bgcore.ui.app.scene import Sheet
from bgcore.ui.app.values import replace
from bgcore.ui.board import move_input
from bgcore.ui.shared.player_names import check_names
from bgcore.ui.shared.typed_lines import Word, not_here, word_in
from bgcore.ui.transcription import (
    editing,
    finishing,
    match_details,
    saving,
    typed_turn,
    typing_ahead,
    view,
)
from bgcore.ui.transcription.state import (
    Die,
    Discard,
    Enter,
    Finish,
    Finished,
    GoTo,
    Headed,
    Heading,
    Pressed,
    Put,
    Ranked,
    Reopen,
    StartAfresh,
    Transcribing,
    TranscriptionMessage,
    Typed,
    Undiscard,
)


def begin(model: Model, identity: str, time: int | None = None) -> Model:
    """Goes on with this transcription, or without an id with the one that was typed in last."""
    found = (
        (each, version)
        for each, version in saving.all_versions(model)
        if identity in ("", each) and time in (None, version.time)
    )
    identity, version = next(found, (identity or model.world.secret(), None))
    sheet, trouble = saving.BLANK, None
    try:
        sheet = saving.sheet_of(version) if version else sheet
    except BackgammonError as error:
        sentence = _("The last transcription cannot be read, and is set aside. {cause}")
        identity, version, trouble = model.world.secret(), None, sentence.format(cause=error)
    stored = version.text if version else ""
    mode = Transcribing(sheet, identity, typed_turn.table_of(sheet.match), version=stored)
    model = model.enter(mode)
    model = model.notify(Notice(trouble)) if trouble else model
    return _with_keys(editing.go_to(model, mode, sheet.fitting))


def _start_afresh(model: Model, old: Transcribing) -> Model:
    model = begin(model, model.world.secret())
    assert isinstance(model.mode, Transcribing)
    model, mode = saving.saved(model, model.mode)
    model = model.with_mode(mode)
    if not old.sheet.lines:
        return saving.without(model, old.identity, old.version)
    back = routes.Follow({"transcribe": old.identity})
    return model.notify(Notice(_("The last transcription is kept."), _("Undo"), back))


def _discard(model: Model, identity: str, time: int) -> Model:
    for each, version in saving.all_versions(model):
        if (each, version.time) == (identity, time):
            undo = Undiscard(identity, version.text)
            model = saving.without(model, identity, version.text).with_dialogs()
            return model.notify(Notice(_("The transcription is deleted."), _("Undo"), undo))
    return model


def _with_keys(model: Model) -> Model:
    return model.with_effect(
        Ask(lambda host: host.script("transcription"), lambda js: js.focusBox())
    )


def update(model: Model, message: TranscriptionMessage) -> Model:
    mode = model.mode
    if isinstance(message, routes.Follow):
        identity = message.form["transcribe"]
        return begin(model, "" if identity == "on" else identity)
    if isinstance(message, Undiscard):
        texts = (
            model.stored(TRANSCRIPTION).get(message.identity, Texts()).edited((), [message.text])
        )
        return model.notify(None).store(TRANSCRIPTION, {message.identity: texts})
    if not isinstance(mode, Transcribing):
        return model
    match message:
        case Typed(form) if mode.ahead:
            return model.with_mode(typing_ahead.typed(mode, form["turn"]))
        case Enter(form) if mode.ahead:
            return model.with_mode(typing_ahead.entered(mode, form["turn"]))
        case Typed(form):
            mode = typed_turn.with_text(mode, form["turn"])
            model = model.with_mode(mode)
            return editing.described(model, mode) if model.status.tone == "refused" else model
        case Enter(form):
            same = form["turn"] == mode.typed
            return editing.enter(model, mode if same else typed_turn.with_text(mode, form["turn"]))
        case Put(line):
            return _with_keys(editing.put(model, mode, parse_line(line)))
        case Die(face):
            return _with_die(model, mode, face)
        case Pressed(key):
            return take(model, mode, inputs.Undo() if key == "Undo" else inputs.Key(key))
        case GoTo(index):
            return editing.go_to(model, mode, index)
        case Ranked():
            return typing_ahead.ranked(model, mode, message)
        case Headed(form, done):
            match = match_details.headed(mode.sheet.matches[0], form)
            if match.players != mode.sheet.matches[0].players:
                check_names(match.players)
            if match != mode.sheet.matches[0]:
                model = editing.changed(model, mode, mode.sheet.headed(match))
            return _with_keys(model.with_dialogs()) if done else model
        case StartAfresh():
            return _start_afresh(model, mode)
        case Reopen(identity, time):
            return begin(model, identity, time)
        case Discard(identity, time):
            return _discard(model, identity, time)
        case Finish():
            return finishing.finish(model, mode)
        case Finished(session):
            return finishing.review(model, session)
        case _:
            assert_never(message)


def _with_die(model: Model, mode: Transcribing, face: int) -> Model:
    first = mode.typed.strip() if mode.typed.strip() in tuple("123456") else ""
    mode = typed_turn.put_in_box(mode, f"{first}{face}")
    # With no play to pick, as after a tied opening throw, the roll is all there is to say.
    whole = first and not typed_turn.rolled(mode)
    return editing.enter(model, mode) if whole else model.with_mode(mode)


def take(model: Model, mode: Transcribing, given: inputs.Input) -> Model:
    turn = mode.table.session.turn
    match given:
        case inputs.Command(text) if word := word_in(text):
            if word not in (Word.ENTER, Word.UNDO):
                raise not_here(word)
            return take(model, mode, inputs.Undo() if word is Word.UNDO else inputs.Confirm())
        case inputs.Command(text):
            found = dice_in(text)
            is_roll = found and not found[1] and "illegal" not in text
            if mode.ahead:
                keep = typing_ahead.typed if is_roll else typing_ahead.entered
                return model.with_mode(replace(keep(mode, text), revision=mode.revision + 1))
            mode = typed_turn.put_in_box(mode, text)
            asks = is_roll and typed_turn.rolled(mode)
            return model.with_mode(mode) if asks else editing.enter(model, mode)
        case inputs.Tap() | inputs.Lift() | inputs.Drop() | inputs.TakeStep():
            if not turn:
                raise IllegalActionError("wrong-phase", _("Enter the roll first."))
            if move_input.proceeds(mode.table, given):
                return take(model, mode, inputs.Confirm())
            model, table = move_input.moved(model, mode.table, given)
            return model.with_mode(replace(mode, table=table))
        case inputs.Confirm() | inputs.Proceed():
            if mode.ahead:
                return model.with_mode(typing_ahead.entered(mode, mode.ahead[-1]))
            return editing.enter(model, mode)
        case inputs.Undo() if turn and turn.steps:
            return model.with_mode(replace(mode, table=move_input.undone(mode.table)))
        case inputs.Undo() if mode.typed and not (mode.line and mode.cursor == mode.sheet.fitting):
            return model.with_mode(typed_turn.put_in_box(mode, ""))
        case inputs.Undo():
            return editing.undo(model, mode)
        case inputs.Key(name) if name in tuple("123456"):
            return _with_keys(_with_die(model, mode, int(name)))
        case inputs.Key(name) if len(name) == 1 and name.isalpha() and not mode.typed:
            return _with_keys(model.with_mode(typed_turn.put_in_box(mode, name)))
        case inputs.Key(name):
            return editing.press(model, mode, name)
    return model


def follow(before: Model, model: Model) -> Model:
    mode = model.mode
    is_news = model.stored(TRANSCRIPTION) is not before.stored(TRANSCRIPTION)
    is_due = is_news or not isinstance(before.mode, Transcribing)
    if is_due and isinstance(mode, Transcribing) and (newer := saving.typed_elsewhere(model, mode)):
        model = editing.go_to(model, newer, newer.sheet.fitting)
        mode = model.mode
    if (
        isinstance(mode, Transcribing)
        and not model.device.has_engine
        and typed_turn.is_ranking(mode)
    ):
        return update(model, typed_turn.unranked(mode.focus()))
    return model


def sheet(model: Model, _dialog: Heading) -> Sheet | None:
    mode = model.mode
    if not isinstance(mode, Transcribing):
        return None
    others = [each for each in saving.all_versions(model) if each[1].text != mode.version]
    return match_details.sheet(mode.sheet.matches[0], [each for each in others if each[1].lines])


FEATURE = Feature(
    update=update,
    take=take,
    scene=view.scene,
    revive=editing.described,
    sheet=sheet,
    reads=(TRANSCRIPTION,),
    follow=follow,
    jobs=typed_turn.jobs,
)
