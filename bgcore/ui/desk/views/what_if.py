"""Changes of a checker, the cube or the score, and what they do to the verdict."""

from bgcore.analysis.cube.score_table import MONEY, away_of
from bgcore.analysis.judging.candidates import option_for
from bgcore.analysis.judging.what_if import Change, Shift, cubes
from bgcore.language import _, signed
from bgcore.rules import Game
from bgcore.rules.game import Cube
from bgcore.ui.app.html import EMPTY, Markup, html, joined
from bgcore.ui.app.markup import button, form, number_box, text
from bgcore.ui.app.messages import Message
from bgcore.ui.app.model import Model
from bgcore.ui.desk import messages as m
from bgcore.ui.desk import tools, wording
from bgcore.ui.desk.opinion import Opinion
from bgcore.ui.desk.state import Studying
from bgcore.ui.desk.views.parts import quiet


def panel(model: Model, study: Studying) -> Markup:
    game, names = study.focus(), study.session.names
    changes = _checker(game, names) + _score(game, names) + _cube(game, names)
    dragging = tools.moves_freely(model, study)
    return (
        _flips(model, study)
        + (quiet(_("Move any checker on the board, or:")) if dragging else EMPTY)
        + text("div", changes, "changes")
    )


def compared(model: Model, study: Studying, opinion: Opinion) -> Markup:
    """The verdict before the changes, and how far they have moved its figures."""
    question = tools.original(study)
    old, new = question and question.answer(model), opinion.searched
    if not old:
        return EMPTY
    moved = {}
    if old.cube and new.cube:
        # A pass is always worth the same, and a beaver is no take to compare with.
        was = dict(zip(old.cube_labels[:2], old.cube, strict=False))
        now = dict(zip(new.cube_labels, new.cube, strict=True))
        moved = {name: now[name] - equity for name, equity in was.items() if name in now}
    elif old.kind == new.kind:
        same = option_for(opinion.game, new, old.options[0].action) or new.options[0]
        moved = {same.label: same.equity - old.options[0].equity}
    shifts = " · ".join(f"{name} {signed(value)}" for name, value in moved.items())
    flipped = old.gist != new.gist
    lead = _("It was: {verdict}.").format(verdict=old.gist) if flipped else _("Same verdict.")
    change = _("Change: {figures}").format(figures=shifts) if moved else ""
    return html('<p class="was{}"><b>{}</b> {}</p>', " flipped" if flipped else "", lead, change)


def _flips(model: Model, study: Studying) -> Markup:
    question = tools.flips(model, study)
    flips = question and question.answer(model)
    if not flips:
        none = _("No small change was found that changes the verdict.")
        return text("p", _("Thinking…") if flips is None else none, "quiet flips")
    entries = (
        button(
            "",
            _message(flip.change),
            face=text("span", wording.change_words(flip.change, study.session.names))
            + text("b", flip.advice.gist),
        )
        for flip in flips
    )
    title = quiet(_("The smallest changes with another verdict"))
    return text("div", title + joined(entries), "flips")


def _message(change: Change) -> Message:
    if isinstance(change, Shift):
        return m.MoveChecker(*change)
    return m.SetCube(*change) if isinstance(change, Cube) else m.SetScore(*change)


def _checker(game: Game, names: wording.Names) -> Markup:
    sides = joined(
        html('<option value="{}">{}</option>', player, names[player])
        for player in (game.turn, 1 - game.turn)
    )
    template = (
        '<select name="player" aria-label="{}">{}</select><input type="text" name="move" '
        'placeholder="13/11" aria-label="{}" autocomplete="off" autocapitalize="off" '
        'spellcheck="false"><button>{}</button>'
    )
    return form(
        text("span", _("Checker")),
        html(template, _("Side"), sides, _("Checker"), _("Move")),
        submit=m.TypeMove({}),
    )


def _score(game: Game, names: wording.Names) -> Markup:
    away = away_of(game)
    mine, theirs = names[game.turn], names[1 - game.turn]
    fields = _needed("mover", away.mover, mine) + _needed("opponent", away.opponent, theirs)
    if game.settings.cube and (away.mover == 1) != (away.opponent == 1):
        template = '<input type="checkbox" name="crawford" value="on" data-off="off"{}>{}'
        fields += text("label", html(template, " checked" if away.crawford else "", _("Crawford")))
    money = button(_("Money"), m.SetScore(*MONEY), enabled=away != MONEY)
    return form(text("span", _("Away")), fields, money, change=m.TypeScore({}))


def _needed(field: str, points: int, name: str) -> Markup:
    label = _("Points that {name} needs").format(name=name)
    named = html('aria-label="{}" title="{}"', label, label)
    return number_box(field, str(points or ""), whole=True, rest=named)


def _cube(game: Game, names: wording.Names) -> Markup:
    places = joined(
        button(
            _("Centred") if cube.owner is None else names[cube.owner],
            m.SetCube(*cube),
            style="chosen" if cube.owner == game.cube.owner else "",
            name=wording.cube_words(cube, names),
        )
        for cube in cubes(game)
    )
    label = text("span", _("Cube"))
    return text("div", label + text("div", places, "segments")) if places else EMPTY
