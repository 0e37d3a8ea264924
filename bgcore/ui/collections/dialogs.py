"""The dialogs for keeping a position, renaming a collection, and handing out a quiz."""

from bgcore.formats.link_codec import LONGEST_MESSAGE
from bgcore.language import _, ngettext
from bgcore.learning.collections.kept_position import KeptPosition, parse_tags
from bgcore.ui.app.html import Markup, html, joined
from bgcore.ui.app.markup import button, form, text
from bgcore.ui.app.model import Model
from bgcore.ui.app.scene import Sheet
from bgcore.ui.app.values import Form
from bgcore.ui.collections import state
from bgcore.ui.collections.positions import (
    KeptPositions,
    as_seen,
    draft_id,
    kept_positions,
    shown_name,
)
from bgcore.ui.collections.state import Keeping, QuizLink, Renaming
from bgcore.ui.shared.drafts import SEEN, Drafted, draft_of, texts_in

_SHORT = html('maxlength="120"')


def sheet(model: Model, dialog: Keeping | Renaming | QuizLink) -> Sheet:
    saved = kept_positions(model)
    if isinstance(dialog, Keeping):
        return _keeping(saved, dialog, draft_of(model, draft_id(saved, dialog)))
    if isinstance(dialog, Renaming):
        box = _box("collection", _("Name"), shown_name(dialog.collection))
        body = form(box, submit=state.Rename({}), rest=html('id="keeping"'))
        return Sheet("keep", _("Rename"), body, _submit(_("Rename")))
    link = f"{model.world.address}#quiz={dialog.packed}"
    words = ngettext(
        "The link holds {count} position. Its name, note and answer show once it is answered.",
        "The link holds {count} positions. Names, notes and answers show once each is answered.",
        dialog.count,
    ).format(count=dialog.count)
    if len(link) > LONGEST_MESSAGE:
        words += " " + _("It is too long for some messengers. Mail it, or choose fewer positions.")
    box = _box("link", _("Link"), link, html("readonly data-testid=quiz-link"))
    copy = button(_("Copy the link"), state.Copy(link), style="primary", symbol="copy")
    return Sheet("keep", _("Quiz link"), text("p", words, "blurb") + box, copy)


def _box(name: str, label: str, value: str, rest: Markup = _SHORT) -> Markup:
    template = '<input type="text" name="{}" value="{}" autocomplete="off" {}>'
    control = html(template, name, value, rest)
    return html('<label class="stacked"><span>{}</span>{}</label>', label, control)


def _submit(label: str) -> Markup:
    return html('<button class="primary" form="keeping">{}</button>', label)


def _still_meant(draft: Form, dialog: Keeping) -> Form:
    """If the position has been edited elsewhere meanwhile, only what was typed here stands."""
    if draft.get(SEEN, dialog.seen) == dialog.seen:
        return draft
    shown = texts_in(draft[SEEN])
    is_typed = {name: draft.get(name, "") not in ("", *shown) for name in ("name", "note")}
    is_typed["tags"] = not set(parse_tags(draft.get("tags", ""))) <= set(shown)
    is_typed["collection"] = as_seen(draft.get("collection", "")) not in shown
    return {name: value for name, value in draft.items() if is_typed.get(name, True)}


def _keeping(saved: KeptPositions, dialog: Keeping, draft: Form) -> Sheet:
    fresh = KeptPosition(dialog.position, saved.latest.collection if saved.latest else "")
    kept = saved.kept.get(dialog.key, fresh._replace(note=dialog.note))
    typed = {"name": kept.name, "tags": ", ".join(kept.tags), "note": kept.note}
    typed |= {"collection": shown_name(kept.collection)} | _still_meant(draft, dialog)
    names = joined(html('<option value="{}">', shown_name(name)) for name in saved.names)
    # A text area is never updated, so its id has it made anew for each position.
    template = (
        '<label class="stacked"><span>{}</span><textarea id="note-{}" name="note" rows="4" '
        'maxlength="5000">{}</textarea></label>'
    )
    note = html(template, _("Note"), dialog.key, typed["note"])
    body = form(
        _box("name", _("Name"), typed["name"]),
        _box("tags", _("Tags, with commas between"), typed["tags"]),
        note,
        _box("collection", _("Collection"), typed["collection"], html('list="collections"')),
        html('<datalist id="collections">{}</datalist>', names),
        change=Drafted(draft_id(saved, dialog), dialog.seen, {}),
        submit=state.Save({}),
        rest=html('id="keeping"'),
    )
    if dialog.key not in saved.kept:
        return Sheet("keep", _("Keep this position"), body, _submit(_("Save")))
    delete = button(_("Delete"), state.Delete(dialog.key), symbol="bin")
    return Sheet("keep", _("Kept position"), body, delete + _submit(_("Save")))
