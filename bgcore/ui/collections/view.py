"""The screens: the kept positions, a quiz at the board, and the preview of a print."""

from functools import lru_cache
from html import escape

from bgcore.analysis.candidates import play_of
from bgcore.analysis.collection.answers import Answer
from bgcore.analysis.collection.kept import Kept
from bgcore.formats.diagram import diagram
from bgcore.language import _, ngettext, spoken
from bgcore.rules import Game, Move, Phase, Settings
from bgcore.ui.app import routes
from bgcore.ui.app.addresses import position_form
from bgcore.ui.app.inputs import Decide, RollDice
from bgcore.ui.app.markup import button, form, icon_button, row, select, switch, text
from bgcore.ui.app.messages import Back, Open
from bgcore.ui.app.model import Model
from bgcore.ui.app.reviews import review_of
from bgcore.ui.app.scene import Scene, Table
from bgcore.ui.app.session import Session
from bgcore.ui.board import buttons
from bgcore.ui.collections import browsing, paper, state, wording
from bgcore.ui.collections.shelf import key_of, shelf_of, shown_name
from bgcore.ui.collections.state import Collections, Printing, Quizzing


def scene(model: Model, mode: Collections | Quizzing | Printing) -> Scene:
    if isinstance(mode, Quizzing):
        return _quiz(mode)
    title = _("Collections") if isinstance(mode, Collections) else mode.title
    screen = _shelf(model, mode) if isinstance(mode, Collections) else _preview(model, mode)
    return Scene(Table(Session.at(Game.start(Settings()))), screen=screen, title=title)


def _bar(title: str, *tools: str) -> str:
    back = icon_button(_("Back"), "back", Back())
    return f'<header class="top">{back}{text("h2", title)}{"".join(tools)}</header>'


def _shelf(model: Model, mode: Collections) -> str:
    shelf, kept = shelf_of(model), browsing.in_view(model, mode)
    parts = [_bar(_("Collections"))]
    if not shelf.kept:
        words = _("Nothing is kept yet. At any position, choose Share, then Keep in a collection.")
        start = button(_("Editor"), routes.Follow({"edit": ""}), symbol="pen")
        return f'<div class="kept">{"".join(parts)}{text("p", words, "blurb")}{start}</div>'
    count = ngettext("{count} position", "{count} positions", len(kept)).format(count=len(kept))
    if mode.cards:
        count = _progress(model, len(mode.cards))
    refusal = model.status.text if model.status.tone == "refused" else ""
    cards = "".join(_card(each, spoken()) for each in kept[: mode.shown])
    parts += [
        _filters(model, mode),
        _uses(enabled=bool(kept) and not mode.cards),
        text("p", refusal or count, "refused" if refusal else "blurb"),
        f'<ul class="kept-cards">{cards}</ul>',
        button(_("Show more"), state.ShowMore()) * (len(kept) > mode.shown),
    ]
    return f'<div class="kept">{"".join(parts)}</div>'


def _progress(model: Model, count: int) -> str:
    done = count - len(browsing.waiting(model))
    return _("Working out the answers: {done} of {count}").format(done=done, count=count)


def _filters(model: Model, mode: Collections) -> str:
    names, chosen = shelf_of(model).names, browsing.chosen(model, mode)
    choices = {browsing.ALL: _("All collections")} if len(names) > 1 else {}
    choices |= {f"={name}": shown_name(name) for name in names}
    label = escape(_("Search names, tags and notes"))
    return form(
        select(
            "collection", _("Collection"), choices, browsing.ALL if chosen is None else f"={chosen}"
        ),
        "" if chosen is None else icon_button(_("Rename"), "pen", Open(state.Renaming(chosen))),
        f'<input type="search" name="search" value="{escape(mode.search)}" aria-label="{label}" '
        f'placeholder="{label}">',
        change=state.Filter({}),
        rest='class="kept-filters"',
    )


def _uses(*, enabled: bool) -> str:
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
    return f'<div class="kept-uses">{"".join(drawn)}</div>'


@lru_cache(maxsize=256)
def _card(kept: Kept, _language: str) -> str:
    game = kept.game
    name = kept.name or wording.question(game)
    look = routes.Follow(position_form(game, 0))
    edit = state.EditKept(key_of(kept))
    pen = icon_button(_("Edit {name}").format(name=name), "pen", edit)
    return (
        f'<li><div aria-hidden="true">{diagram(game)}</div>'
        f'<div class="named"><h3>{button(name, look)}</h3>{pen}</div>'
        f"{text('small', wording.situation(game))}<p>{wording.tags(kept)}</p>"
        f"{wording.note(kept.note)}</li>"
    )


def _preview(model: Model, mode: Printing) -> str:
    busy = bool(browsing.waiting(model))
    if busy:
        # Hundreds of diagrams would be drawn anew for each answer.
        pages = text("p", _progress(model, len(mode.questions)))
    elif mode.session:
        pages = paper.match(mode.session, review_of(model, mode.session).findings, mode.full)
    else:
        pages = paper.collection(mode, model.recall(browsing.Answers))
    label = _("A diagram for every move") if mode.session else _("With the answers")
    start = button(_("Print"), state.Print(), style="primary", symbol="print", enabled=not busy)
    options = form(switch("full", label, mode.full), change=state.Layout({}))
    return (
        f'<div class="kept">{_bar(_("Print"), start)}{options}'
        f'<article class="paper">{pages}</article></div>'
    )


def _quiz(mode: Quizzing) -> Scene:
    count = len(mode.questions)
    place = _("{number} of {count}").format(number=min(mode.at + 1, count), count=count)
    panel = f"<header>{text('h2', mode.title)}{text('small', place)}</header>"
    answer, arrows = mode.answer, Move()
    if mode.is_over:
        keep = button(_("Keep these positions"), state.KeepAll(), symbol="star")
        panel += keep * (not mode.own)
    elif answer:
        panel += _answer(mode, answer)
        shown = answer.options[mode.arrows : mode.arrows + 1]
        play = play_of(mode.focus(), shown[0].action) if shown else None
        arrows = Move.of(play.steps if play else ())
    return Scene(
        mode.table,
        viewer=0,
        live=not (mode.is_over or mode.given or answer),
        arrows=arrows.hops,
        tools=icon_button(_("Close"), "close", Back()),
        actions=_actions(mode),
        panel=panel,
        roomy=True,
        flat=True,
        aloud=escape(answer.reason) if answer else "",
        phase="thinking" * bool(mode.given),
        title=mode.title,
    )


def _answer(mode: Quizzing, answer: Answer) -> str:
    kept = mode.questions[mode.at]
    options = "".join(
        button(
            "",
            state.Point(index),
            style="chosen" * (index == mode.arrows),
            face=text("b" if index == answer.made else "span", _marked(answer, index))
            + text("span", wording.value(answer, index)),
        )
        for index in range(len(answer.options))
    )
    parts = (
        text("h3", kept.name) * bool(kept.name),
        wording.note(kept.note),
        f'<div class="picks">{options}</div>',
        text("p", wording.source(answer), "quiet") * bool(answer.trials),
        text("p", answer.reason) * bool(answer.reason),
    )
    return "".join(parts)


def _marked(answer: Answer, index: int) -> str:
    label = answer.options[index].label
    return _("{choice} (yours)").format(choice=label) if index == answer.made else label


def _actions(mode: Quizzing) -> str:
    session = mode.table.session
    if mode.is_over:
        again = button(_("Repeat the missed"), state.Again(), style="primary")
        return row(button(_("Done"), Back()), again * bool(mode.missed))
    if mode.given:
        return buttons.THINKING
    if mode.answer:
        analyse = button(_("Analyse"), routes.Follow(position_form(session.game, 0)))
        return row(analyse, button(_("Next"), state.Next(mode.at), style="primary"))
    if session.game.phase is Phase.ROLL:
        return row(button(_("Double"), Decide("double")), button(_("No double"), RollDice()))
    return buttons.decision(session, bool(session.turn and session.turn.steps))
