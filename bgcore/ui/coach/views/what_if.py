"""Changes of a checker, the cube or the score, and what they do to the verdict."""

from html import escape

from bgcore.analysis.candidates import option_for
from bgcore.analysis.scores import MONEY, away_of
from bgcore.analysis.what_if import Change, Shift, cubes
from bgcore.language import _
from bgcore.rules import Game
from bgcore.rules.game import Cube
from bgcore.ui.app.markup import button, form, number_box, text
from bgcore.ui.app.messages import Message
from bgcore.ui.app.model import Model
from bgcore.ui.coach import messages as m
from bgcore.ui.coach import tools, words
from bgcore.ui.coach.opinion import Opinion
from bgcore.ui.coach.state import Studying
from bgcore.ui.coach.views.parts import quiet


def panel(model: Model, study: Studying) -> str:
    game, names = study.focus(), study.session.names
    changes = _checker(game, names) + _score(game, names) + _cube(game, names)
    dragging = tools.moves_freely(model, study)
    return (
        _flips(model, study)
        + quiet(_("Move any checker on the board, or:")) * dragging
        + f'<div class="changes">{changes}</div>'
    )


def compared(model: Model, study: Studying, opinion: Opinion) -> str:
    """The verdict before the changes, and how far they have moved its figures."""
    question = tools.original(study)
    old, new = question and question.answer(model), opinion.searched
    if not old:
        return ""
    moved = {}
    if old.cube and new.cube:
        names = _("No double"), _("Double/take")
        moved = {name: now - was for name, was, now in zip(names, old.cube, new.cube, strict=False)}
    elif old.kind == new.kind:
        same = option_for(opinion.game, new, old.options[0].action) or new.options[0]
        moved = {same.label: same.equity - old.options[0].equity}
    shifts = " · ".join(f"{name} {words.signed(value)}" for name, value in moved.items())
    flipped = words.gist(old) != words.gist(new)
    lead = (
        _("It was: {verdict}.").format(verdict=words.gist(old)) if flipped else _("Same verdict.")
    )
    change = _("Change: {figures}").format(figures=shifts) * bool(moved)
    return f'<p class="was{" flipped" * flipped}">{text("b", lead)} {escape(change)}</p>'


def _flips(model: Model, study: Studying) -> str:
    question = tools.flips(model, study)
    flips = question and question.answer(model)
    if not flips:
        none = _("No small change was found that changes the verdict.")
        return text("p", _("Thinking…") if flips is None else none, "quiet flips")
    entries = (
        button(
            "",
            _message(flip.change),
            face=text("span", words.change_words(flip.change, study.session.names))
            + text("b", words.gist(flip.advice)),
        )
        for flip in flips
    )
    title = quiet(_("The smallest changes with another verdict"))
    return f'<div class="flips">{title}{"".join(entries)}</div>'


def _message(change: Change) -> Message:
    if isinstance(change, Shift):
        return m.MoveChecker(*change)
    return m.SetCube(*change) if isinstance(change, Cube) else m.SetScore(*change)


def _checker(game: Game, names: words.Names) -> str:
    sides = "".join(
        f'<option value="{player}">{escape(names[player])}</option>'
        for player in (game.turn, 1 - game.turn)
    )
    return form(
        text("span", _("Checker")),
        f'<select name="player" aria-label="{escape(_("Side"))}">{sides}</select>'
        f'<input type="text" name="move" placeholder="13/11" aria-label="{escape(_("Checker"))}"'
        ' autocomplete="off" autocapitalize="off" spellcheck="false">'
        f"<button>{escape(_('Move'))}</button>",
        submit=m.TypeMove({}),
    )


def _score(game: Game, names: words.Names) -> str:
    away = away_of(game)
    mine, theirs = names[game.turn], names[1 - game.turn]
    fields = _needed("mover", away.mover, mine) + _needed("opponent", away.opponent, theirs)
    crawford = (
        f'<label><input type="checkbox" name="crawford" value="on" data-off="off"'
        f"{' checked' * away.crawford}>{escape(_('Crawford'))}</label>"
    ) * (game.settings.cube and (away.mover == 1) != (away.opponent == 1))
    money = button(_("Money"), m.SetScore(*MONEY), enabled=away != MONEY)
    return form(text("span", _("Away")), fields, crawford, money, change=m.TypeScore({}))


def _needed(field: str, points: int, name: str) -> str:
    label = escape(_("Points that {name} needs").format(name=name))
    named = f'aria-label="{label}" title="{label}"'
    return number_box(field, str(points or ""), whole=True, rest=named)


def _cube(game: Game, names: words.Names) -> str:
    places = "".join(
        button(
            _("Centred") if cube.owner is None else names[cube.owner],
            m.SetCube(*cube),
            style="chosen" * (cube.owner == game.cube.owner),
            name=words.cube_words(cube, names),
        )
        for cube in cubes(game)
    )
    return f'<div>{text("span", _("Cube"))}<div class="segments">{places}</div></div>' * bool(
        places
    )
