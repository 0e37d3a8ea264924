"""Keeps each transcription in the store, and follows what another tab types into it."""

from bgcore.errors import BackgammonError
from bgcore.formats.transcription import Transcription, read_transcription, transcription_document
from bgcore.rules import Match, Settings
from bgcore.storage.kind import compact
from bgcore.storage.kinds.transcriptions import TRANSCRIPTION, Version, versions
from bgcore.storage.texts import Texts
from bgcore.ui.app.model import Model
from bgcore.ui.app.values import replace
from bgcore.ui.transcription.state import Transcribing

BLANK = Transcription((Match(Settings(length=7)),))


def all_versions(model: Model) -> list[tuple[str, Version]]:
    """With their ids, the latest first."""
    stored = model.stored(TRANSCRIPTION).items()
    found = [(identity, each) for identity, texts in stored for each in versions(texts)]
    return sorted(found, key=lambda each: (each[1].time, each[0]), reverse=True)


def sheet_of(version: Version) -> Transcription:
    """Raises a BackgammonError."""
    return read_transcription(version.heading, version.lines)


def saved(model: Model, mode: Transcribing) -> tuple[Model, Transcribing]:
    """Stores the sheet in place of the version that it was made from."""
    texts = model.stored(TRANSCRIPTION).get(mode.identity, Texts())
    text = compact({"time": model.world.time()} | transcription_document(mode.sheet))
    shown = {each.text for each in versions(texts)}
    # One that another goes on from is hidden, and must not come up once that one has changed.
    seen = (each for each in texts.present if each == mode.version or each not in shown)
    model = model.store(TRANSCRIPTION, {mode.identity: texts.edited(seen, [text])})
    return model, replace(mode, version=text)


def without(model: Model, identity: str, text: str) -> Model:
    texts = model.stored(TRANSCRIPTION).get(identity, Texts())
    others = [each.text for each in versions(texts) if each.text != text]
    return model.store(
        TRANSCRIPTION, {identity: texts.edited(texts.present, others) if others else None}
    )


def typed_elsewhere(model: Model, mode: Transcribing) -> Transcribing | None:
    """The mode with the version that has taken the place of its own, if one has."""
    texts = model.stored(TRANSCRIPTION).get(mode.identity)
    found = versions(texts) if texts else []
    if not found or any(each.text == mode.version for each in found):
        return None
    try:
        return replace(mode, sheet=sheet_of(found[0]), version=found[0].text, earlier=())
    except BackgammonError:
        return None
