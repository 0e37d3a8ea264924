"""A drill's question beside the board, and once it is answered, the right figure."""

from typing import assert_never

from bgcore.language import _, figure
from bgcore.learning.drills import questions
from bgcore.learning.drills.questions import IN_PERCENT
from bgcore.learning.drills.record import median
from bgcore.ui.app import routes
from bgcore.ui.app.html import EMPTY, Markup, html
from bgcore.ui.app.inputs import Proceed
from bgcore.ui.app.markup import button, form, number_box, row, text
from bgcore.ui.app.match.clock import SECOND, reading
from bgcore.ui.app.messages import Back
from bgcore.ui.app.model import Model
from bgcore.ui.app.scene import Scene, Spot
from bgcore.ui.drills.state import GiveUp, Onward, Round, Submit, Typed
from bgcore.ui.drills.views.parts import seconds
from bgcore.ui.drills.views.working import working
from bgcore.ui.exercise import view, wording
from bgcore.ui.exercise.quiz import dotted

BOX = "figure"


def scene(model: Model, mode: Round) -> Scene:
    game = mode.focus()
    blots = questions.targets(game) if mode.drill == "shots" else ()
    shown = _open(model, mode) if mode.is_open else _answered(model, mode)
    if mode.drill in IN_PERCENT:
        # This class gives the panel room for the longer working.
        shown = shown._replace(panel=shown.panel + html('<i class="percent" hidden></i>'))
    return shown._replace(live=False, spots=tuple(Spot(1 - game.turn, point) for point in blots))


def _open(model: Model, mode: Round) -> Scene:
    asked, is_percent = _question(mode), mode.drill in IN_PERCENT
    rest = html('enterkeyhint="go" aria-labelledby="asked" data-takes-focus')
    box = number_box(BOX, mode.typed, whole=not is_percent, rest=rest)
    unit = text("span", "%" if is_percent else "/ 36" if mode.drill == "shots" else "")
    clock = html('<span role="timer">{}</span>', reading(mode.spent - mode.spent % SECOND))
    entry = form(box, unit, clock, change=Typed({}), submit=Submit({}), rest=html('class="figure"'))
    check = button(_("Check"), Proceed(), style="primary")
    return view.asking(model, mode, html('<p id="asked">{}</p>', asked) + entry)._replace(
        actions=row(button(_("Show answer"), GiveUp(mode.at)), check),
        aloud=text("p", f"{mode.heading(model)[1]}. {asked}"),
        hides_pips=mode.drill == "pips",
    )


def _question(mode: Round) -> str:
    game = mode.focus()
    match mode.drill:
        case "pips" if mode.counted == game.decider:
            return _("What is your pip count?")
        case "pips":
            return _("What is your opponent's pip count?")
        case "shots":
            return _("How many of your 36 rolls hit a blot?")
        case "takes":
            asked = _("Doubled to {cube}: your take point, with no gammons and a dead cube?")
            return f"{_score(mode)} {asked.format(cube=2 * game.cube.value)}"
        case "equities":
            return f"{_score(mode)} {_('What is your chance in the match?')}"
        case _:
            assert_never(mode.drill)


def _score(mode: Round) -> str:
    game = mode.focus()
    mine, theirs = questions.needs(game)
    words = _("You are {mine}-away, your opponent {theirs}-away.").format(mine=mine, theirs=theirs)
    if game.crawford:
        return f"{words} {_('Crawford game')}."
    return f"{words} {_('Post-Crawford')}." if questions.is_after_crawford(game) else words


def _answered(model: Model, mode: Round) -> Scene:
    notes = [seconds(mode.spent)]
    if mode.given is not None and mode.given != mode.right:
        notes.insert(0, _("{choice} (yours)").format(choice=_figure(mode, mode.given)))
    template = '<p class="right-figure"><b>{}</b> <span class="quiet">{}</span></p>'
    told = html(template, _figure(mode, mode.right), " · ".join(notes))
    told += (_round(mode) if mode.is_last(model) else EMPTY) + working(mode)
    actions = row(_further(mode), button(_("Next"), Onward(mode.at), style="primary"))
    shown = view.asking(model, mode, told)._replace(actions=actions)
    if mode.is_last(model):
        again = button(_("Another round"), Onward(mode.at), style="primary")
        actions = row(button(_("Done"), Back()), again)
        shown = shown._replace(actions=actions, panel=shown.panel + row(_further(mode)))
    # The count goes by the points as their owner numbers them.
    return shown._replace(viewer=mode.counted) if mode.drill == "pips" else shown


def _figure(mode: Round, value: float) -> str:
    return figure(value / 100, ".1%") if mode.drill in IN_PERCENT else figure(round(value))


def _round(mode: Round) -> Markup:
    words = wording.score(len(mode.times), len(mode.positions))
    if (time := median(mode.times)) is not None:
        words += " " + _("Median time: {time}.").format(time=seconds(time))
    return text("p", words, "round-over")


def _further(mode: Round) -> Markup:
    if mode.drill != "equities":
        return view.analyse_button(mode)
    needs = questions.needs(mode.focus())
    address = {"equities": "crawford" if 1 in needs else "on", "away": dotted(needs)}
    address |= {"after": "on"} if questions.is_after_crawford(mode.focus()) else {}
    return button(_("See table"), routes.Follow(address))
