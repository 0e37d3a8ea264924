"""The screens: the kept positions, and the preview of a print."""

from functools import lru_cache

from bgcore.language import _, ngettext, spoken
from bgcore.learning.collections.kept_position import KeptPosition
from bgcore.ui.app import routes
from bgcore.ui.app.html import EMPTY, Markup, html, joined
from bgcore.ui.app.markup import button, close_button, form, icon_button, select, switch, text
from bgcore.ui.app.messages import Open
from bgcore.ui.app.model import Model
from bgcore.ui.app.scene import NO_TABLE, Scene
from bgcore.ui.collections import browsing, printing, state, wording
from bgcore.ui.collections.positions import kept_positions, key_of, shown_name
from bgcore.ui.collections.state import Collections, Printing
from bgcore.ui.exercise.wording import note, question
from bgcore.ui.shared.reviews import review_of


def scene(model: Model, mode: Collections | Printing) -> Scene:
    title = _("Collections") if isinstance(mode, Collections) else mode.title
    screen = _list(model, mode) if isinstance(mode, Collections) else _preview(model, mode)
    return Scene(NO_TABLE, screen=screen, title=title)


def _bar(title: str, *tools: Markup) -> Markup:
    back = close_button()
    return html('<header class="top">{}<h2>{}</h2>{}</header>', back, title, joined(tools))


def _list(model: Model, mode: Collections) -> Markup:
    saved, kept = kept_positions(model), browsing.in_view(model, mode)
    parts = [_bar(_("Collections"))]
    if not saved.kept:
        words = _("Nothing is kept yet. At any position, choose Share, then Keep in a collection.")
        start = button(_("Editor"), routes.Follow({"edit": ""}), symbol="pen")
        template = '<div class="kept">{}<p class="blurb">{}</p>{}</div>'
        return html(template, joined(parts), words, start)
    count = ngettext("{count} position", "{count} positions", len(kept)).format(count=len(kept))
    if mode.cards:
        count = _progress(model, len(mode.cards))
    refusal = model.status.text if model.status.tone == "refused" else ""
    cards = joined(_card(each, spoken()) for each in kept[: mode.shown])
    parts += [
        _filters(model, mode),
        _uses(enabled=bool(kept) and not mode.cards),
        text("p", refusal or count, "refused" if refusal else "blurb"),
        text("ul", cards, "kept-cards"),
        button(_("Show more"), state.ShowMore()) if len(kept) > mode.shown else EMPTY,
    ]
    return text("div", joined(parts), "kept")


def _progress(model: Model, count: int) -> str:
    done = count - len(browsing.waiting(model))
    return _("Working out the answers: {done} of {count}").format(done=done, count=count)


def _filters(model: Model, mode: Collections) -> Markup:
    names, chosen = kept_positions(model).names, browsing.chosen(model, mode)
    choices = {browsing.ALL: _("All collections")} if len(names) > 1 else {}
    choices |= {f"={name}": shown_name(name) for name in names}
    label = _("Search names, tags and notes")
    template = '<input type="search" name="search" value="{}" aria-label="{}" placeholder="{}">'
    return form(
        select(
            "collection", _("Collection"), choices, browsing.ALL if chosen is None else f"={chosen}"
        ),
        EMPTY if chosen is None else icon_button(_("Rename"), "pen", Open(state.Renaming(chosen))),
        html(template, mode.search, label, label),
        change=state.Filter({}),
        rest=html('class="kept-filters"'),
    )


def _uses(*, enabled: bool) -> Markup:
    uses = (
        (_("Practise"), "practise", "run", "primary"),
        (_("Quiz link"), "link", "copy", ""),
        ("Anki", "anki", "download", ""),
        (_("Print"), "print", "print", ""),
    )
    drawn = (
        button(label, state.Use(purpose), symbol=symbol, style=style, enabled=enabled)
        for label, purpose, symbol, style in uses
    )
    return text("div", joined(drawn), "kept-uses")


@lru_cache(maxsize=256)
def _card(kept: KeptPosition, _language: str) -> Markup:
    game = kept.as_kept
    name = kept.name or question(game)
    look = state.OpenKept(key_of(kept))
    edit = state.EditKept(key_of(kept))
    pen = icon_button(_("Edit {name}").format(name=name), "pen", edit)
    return html(
        '<li><div aria-hidden="true">{}</div><div class="named"><h3>{}</h3>{}</div><small>{}'
        "</small><p>{}</p>{}</li>",
        wording.board(game),
        button(name, look),
        pen,
        wording.situation(game),
        wording.tags(kept),
        note(kept.note),
    )


def _preview(model: Model, mode: Printing) -> Markup:
    busy = bool(browsing.waiting(model))
    if busy:
        # Hundreds of diagrams would be drawn anew for each answer.
        pages = text("p", _progress(model, len(mode.questions)))
    elif mode.session:
        pages = printing.match(mode.session, review_of(model, mode.session).findings, mode.full)
    else:
        pages = printing.collection(mode, model.state_of(browsing.Answers))
    label = _("A diagram for every move") if mode.session else _("With the answers")
    start = button(_("Print"), state.Print(), style="primary", symbol="print", enabled=not busy)
    options = form(switch("full", label, mode.full), change=state.Layout({}))
    template = '<div class="kept">{}{}<article class="paper">{}</article></div>'
    return html(template, _bar(_("Print"), start), options, pages)
