"""Keeps what is typed while an Enter waits for the ranking, and enters it afterwards."""

from typing import cast

from bgcore.errors import BackgammonError
from bgcore.ui.app.model import Model
from bgcore.ui.app.values import replace
from bgcore.ui.transcription import editing, typed_turn
from bgcore.ui.transcription.state import Ranked, Transcribing


def typed(mode: Transcribing, text: str) -> Transcribing:
    return replace(mode, ahead=(*mode.ahead[:-1], text))


def entered(mode: Transcribing, text: str) -> Transcribing:
    lines = (text, "") if text.strip() else ("",)
    return replace(mode, ahead=(*mode.ahead[:-1], *lines), revision=mode.revision + 1)


def ranked(model: Model, mode: Transcribing, ranking: Ranked) -> Model:
    mode = replace(mode, ranked=(ranking.game, ranking.plays))
    if not mode.ahead or typed_turn.is_ranking(mode):
        return model.with_mode(mode)
    if not ranking.by_engine:
        # The first play is then no likelier than any other.
        return model.with_mode(typed_turn.put_in_box(mode, mode.typed))
    return _caught_up(model, mode)


def _caught_up(model: Model, mode: Transcribing) -> Model:
    """Stops at a line that has to wait again, or that is refused."""
    ahead, revision = mode.ahead, mode.revision
    for index, following in enumerate(ahead):
        mode = replace(mode, ahead=())
        try:
            model = editing.enter(model.say(""), mode)
        except BackgammonError as error:
            model = model.refuse(str(error))
        if model.status.tone == "refused":
            return model.with_mode(typed_turn.put_in_box(mode, mode.typed))
        mode = cast(Transcribing, model.mode)
        if mode.ahead:
            waiting = replace(mode, ahead=ahead[index:], revision=revision)
            return editing.described(model.with_mode(waiting), waiting)
        if following:
            # The box is left alone, since the typist may be in the middle of a line.
            mode = replace(typed_turn.with_text(mode, following), revision=revision)
    return model.with_mode(mode)
