"""Steps through a match, forwards and back."""

import json

from bgcore.errors import BackgammonError
from bgcore.language import _
from bgcore.rules.referee import Entry
from bgcore.ui.app import routes
from bgcore.ui.app.addresses import read_moment
from bgcore.ui.app.effects import Ask
from bgcore.ui.app.host import Host
from bgcore.ui.app.match import saves
from bgcore.ui.app.match.session import Moment, Session
from bgcore.ui.app.messages import Message, Notify
from bgcore.ui.app.model import Model
from bgcore.ui.app.values import Form, replace
from bgcore.ui.desk.messages import Note, Report
from bgcore.ui.desk.outline import outline_of
from bgcore.ui.desk.state import DEPTHS, Inquiry, Leg, Studying
from bgcore.ui.desk.wording import leg_words
from bgcore.ui.shared import drafts, fair_play, narration, notices, reviews
from bgcore.ui.shared.seating import seated


def begin(model: Model, session: Session, at: Moment | None = None, link: str = "") -> Model:
    """Opens a match at this moment, or else at its first decision."""
    session = model.session_of(session.id) or seated(session, model.names)
    fair_play.no_help(session)
    # Whoever comes from a hint has asked already.
    has_asked = model.aside is not None and session.match.helped
    study = Studying(session, (0, 0), revealed=has_asked, link=link)
    model = model.enter(study)
    if session.id:
        model = model.send(reviews.LoadReview(session))
    return go_to(model, study, at or outline_of(model, session).stops[0])


def follow_address(model: Model, form: Form) -> Model:
    identity, at = form["replay"], read_moment(form)
    if session := model.session_of(identity):
        return begin(model, session, at)

    async def read(host: Host) -> Message:
        try:
            session = await saves.open_match(host, identity)
        except BackgammonError as error:
            return Notify(str(error))
        return routes.Study(session, at)

    return model.with_effect(Ask(read, lambda message: message))


def go_to(model: Model, study: Studying, moment: Moment) -> Model:
    game = min(moment[0], study.session.end[0])
    cursor = game, min(moment[1], len(study.session.match.games[game].entries))
    return with_line(model, replace(study, cursor=cursor, awaits_report=False), ())


def with_line(model: Model, study: Studying, line: tuple[Leg, ...]) -> Model:
    """Turns to another decision, and drops what belonged to the last."""
    study = replace(study, line=line, inquiry=Inquiry(), turn=None, held=None, swapped=False)
    return described(model.with_mode(study).with_dialogs(), study)


def described(model: Model, study: Studying) -> Model:
    session, (game, index), names = study.session, study.cursor, study.session.names
    if study.line:
        leg = study.line[-1]
        if not isinstance(leg.cause, Entry):
            return model.say(leg_words(leg, names))
        prompt = narration.prompt(Session.at(leg.game, players=session.match.players))
        return model.say(f"{narration.happened(leg.cause, names)} {prompt}".strip())
    if study.entry:
        told = narration.happened(study.entry, names)
    else:
        told = narration.prompt(session.as_it_stood(game, index))
    notes, on_the_match = session.notes_at(study.cursor), session.match.details.comment
    if on_the_match and study.cursor <= outline_of(model, session).stops[0]:
        notes = on_the_match, *notes
    return model.say(f"{told} {' / '.join(notes)}".strip())


def note_dialog(study: Studying) -> Note:
    return Note(json.dumps(study.session.notes_at(study.cursor)))


def draft_id(study: Studying) -> str:
    return "note {} {}.{}".format(study.session.id, *study.cursor)


def save_note(model: Model, study: Studying, at: Moment, text: str) -> Model:
    if at != study.cursor or study.entry is None:
        return model
    dialog = model.dialog if isinstance(model.dialog, Note) else note_dialog(study)
    session = study.session.with_note(
        at, drafts.seen_texts(model, draft_id(study), dialog.seen), text
    )
    model = model.map_session(
        session.id, lambda held: replace(held, match=session.match, history=session.history)
    )
    model = drafts.with_draft(model, draft_id(study), {})
    model = model.with_dialogs().send(reviews.LoadReview(session))
    return described(model, study.with_subject(session))


def step(model: Model, study: Studying, how: str) -> Model:
    way, _dash, unit = how.partition("-")
    outline = outline_of(model, study.session)
    moments = outline.errors if unit == "error" else list(outline.stops)
    if unit == "game":
        moments = [
            *{game: (game, index) for game, index in reversed(moments)}.values(),
            moments[-1],
        ]
    if way in ("on", "last"):
        onward = sorted(moment for moment in moments if moment > study.cursor)
    else:
        onward = sorted((moment for moment in moments if moment < study.cursor), reverse=True)
    if onward:
        return go_to(model, study, onward[-(way in ("first", "last"))])
    if study.line and unit != "error":
        return with_line(model, study, ())
    return model.say(_("No more errors this way.")) if moments and unit == "error" else model


def seek(model: Model, study: Studying, form: Form) -> Model:
    moments = outline_of(model, study.session).stops
    return go_to(model, study, moments[min(int(form["at"]), len(moments) - 1)])


def review(model: Model, study: Studying) -> Model:
    """Reviews what has no review yet. At the deepest level it also redoes shallower reviews."""
    notices.need_engine(model)
    level = study.level if study.level == DEPTHS[-1] else ""
    model = model.with_mode(replace(study, awaits_report=True)).with_dialogs()
    return model.send(reviews.RunReview(study.session, level))


def follow(before: Model, model: Model) -> Model:
    """Opens the report for a player who has done nothing but wait for it."""
    study, earlier = model.mode, before.mode
    if not (
        isinstance(study, Studying) and isinstance(earlier, Studying) and earlier.awaits_report
    ):
        return model
    if not (study.awaits_report and reviews.review_of(model, study.session).complete):
        return model
    model = model.with_mode(replace(study, awaits_report=False))
    return model if model.dialogs else model.open(Report())
