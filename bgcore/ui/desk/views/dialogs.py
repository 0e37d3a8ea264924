"""The desk's dialogs, and its entries in the menu."""

from typing import assert_never

from bgcore.language import _
from bgcore.ui.app import routes
from bgcore.ui.app.html import EMPTY, Markup, html
from bgcore.ui.app.markup import button, form, text
from bgcore.ui.app.messages import Open
from bgcore.ui.app.model import Model
from bgcore.ui.app.scene import Sheet
from bgcore.ui.board import move_list
from bgcore.ui.desk.messages import Moves, Note, Report, Rollouts, SaveNote
from bgcore.ui.desk.navigation import draft_id
from bgcore.ui.desk.outline import outline_of
from bgcore.ui.desk.state import Studying
from bgcore.ui.desk.views import rollouts
from bgcore.ui.desk.views.report import report
from bgcore.ui.shared.drafts import Drafted, draft_of


def entries(model: Model, _study: Studying) -> list[Markup]:
    return [
        button(_("Moves"), Open(Moves()), symbol="list"),
        button(_("Positions like this one"), routes.FindSimilar(), symbol="search"),
        button(_("Play it out"), routes.PlayOut(), symbol="again"),
        *rollouts.menu_entries(model),
    ]


def sheet(model: Model, dialog: Report | Moves | Note | Rollouts) -> Sheet | None:
    study = model.mode
    if not isinstance(study, Studying):
        return None
    match dialog:
        case Moves():
            return move_list.all_games(
                study.session, study.cursor, outline_of(model, study.session).grades
            )
        case Report():
            return Sheet("report", _("Report"), report(model, study), plain=True)
        case Note():
            return Sheet("note", _("Note"), _note(model, study, dialog)) if study.entry else None
        case Rollouts():
            return rollouts.sheet(model)
        case _:
            assert_never(dialog)


def _note(model: Model, study: Studying, dialog: Note) -> Markup:
    saved, draft = "\n".join(study.session.notes_at(study.cursor)), draft_id(study)
    note = draft_of(model, draft).get("note", saved)
    template = (
        '<textarea name="note" rows="5" aria-label="{}">{}</textarea><button class="primary">{}'
        "</button>"
    )
    return form(
        html(template, _("Note"), note, _("Save")),
        text("small", _("Not saved yet.")) if note.strip() != saved else EMPTY,
        change=Drafted(draft, dialog.seen, {}),
        submit=SaveNote(study.cursor, {}),
    )
