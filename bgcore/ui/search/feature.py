"""Hands each message of the search to its handler."""

from collections.abc import Callable
from typing import assert_never

from bgcore.analysis.statistics.topics import decision_of, keys_of
from bgcore.errors import BackgammonError, IllegalActionError
from bgcore.formats import format_position
from bgcore.formats.contents import NotedPosition
from bgcore.language import _
from bgcore.learning.collections.kept_position import KeptPosition
from bgcore.ui.app import routes
from bgcore.ui.app.effects import Ask, Listen
from bgcore.ui.app.feature import Feature
from bgcore.ui.app.host import Host
from bgcore.ui.app.match.saves import open_match
from bgcore.ui.app.match.session import Moment
from bgcore.ui.app.messages import Message
from bgcore.ui.app.model import Model
from bgcore.ui.app.slicing import sliced
from bgcore.ui.app.values import Form, replace
from bgcore.ui.search import drawing, refresh, state, view
from bgcore.ui.search.refresh import Send, Shown
from bgcore.ui.search.results import Result, first
from bgcore.ui.search.state import FIELDS, MOST_SHOWN, PAGE, Searching
from bgcore.ui.shared import fair_play
from bgcore.ui.shared.decision_filters import PRACTISED


def update(model: Model, message: state.SearchMessage) -> Model:
    mode = model.mode
    if isinstance(message, state.ScreenMessage):
        return _on_screen(model, mode, message) if isinstance(mode, Searching) else model
    match message:
        case routes.Follow(form):
            shown = form.get("shown", "")
            count = int(shown) if shown.isdecimal() and len(shown) < 5 else PAGE
            return model.enter(Searching(_filters(form), min(max(count, PAGE), MOST_SHOWN)))
        case routes.FindSimilar():
            return _find_similar(model)
        case state.Found(results):
            return model.with_state(model.state_of(Shown)._replace(results=results))
        case state.Indexed(unstored):
            return refresh.indexed(model, unstored)
        case state.Trouble(text):
            return model.refuse(text)
        case _:
            assert_never(message)


def _on_screen(model: Model, mode: Searching, message: state.ScreenMessage) -> Model:
    match message:
        case state.Change(form):
            mode = replace(mode, side=form.get("side", mode.side), tool=form.get("tool", mode.tool))
            return _filtering(model, mode, mode.form | form)
        case state.TapPattern(area):
            pattern = drawing.tapped(mode.form.get("pattern", ""), area, mode.side, mode.tool)
            return _filtering(model, mode, mode.form | {"pattern": pattern})
        case state.Clear():
            return _filtering(model, mode, {})
        case state.ShowMore():
            return model.with_mode(replace(mode, count=min(mode.count + PAGE, MOST_SHOWN)))
        case state.Practise():
            return _use(model, PRACTISED, _practising)
        case state.Keep(form):
            title = " ".join(form.get("collection", "").split()) or _("Search")
            return _use(model.with_dialogs(), MOST_SHOWN, lambda found: _keeping(title, found))
        case state.OpenMatch(identity, at):
            return _open(model, identity, at)
        case state.Opened(session, at):
            return model.send(routes.Study(session, at))
        case state.OpenKept(position, black):
            game = KeptPosition(position, black=black).as_kept
            return model.send(routes.Analyse(game, game.decider))
        case _:
            assert_never(message)


def _filters(form: Form) -> Form:
    return {name: form[name] for name in FIELDS if form.get(name)}


def _filtering(model: Model, mode: Searching, form: Form) -> Model:
    form = _filters(form)
    return model.with_mode(mode if form == mode.form else replace(mode, form=form, count=PAGE)).say(
        ""
    )


def _find_similar(model: Model) -> Model:
    game = model.mode.focus()
    if game is None or game.result:
        raise IllegalActionError("game-over", _("The game is over."))
    if fair_play.is_open(model, game):
        raise IllegalActionError("no-help", _(fair_play.REFUSAL))
    form = {
        "like": format_position(game.position),
        "choice": keys_of(game, None)["choice"] if decision_of(game) else "",
        "variant": game.settings.variant.name,
    }
    return model.enter(Searching(_filters(form)))


def _open(model: Model, identity: str, at: Moment) -> Model:
    async def ask(host: Host) -> Message:
        try:
            return state.Opened(await open_match(host, identity), at)
        except BackgammonError as error:
            return state.Trouble(str(error))

    if held := model.session_of(identity):
        return model.send(state.Opened(held, at))
    return model.with_effect(Ask(ask, lambda answer: answer))


def _use(model: Model, count: int, use: Callable[[list[Result]], Message]) -> Model:
    results = model.state_of(Shown).results

    async def gather(host: Host, send: Send) -> None:
        found = await sliced(host, first(results, count))
        # An answer that the engine may not judge would hold up the whole set.
        usable = [each for each in found if not fair_play.is_open(model, each.game)]
        if found:
            send(use(usable) if usable else state.Trouble(_(fair_play.REFUSAL)))

    return model.with_effect(Listen(gather))


def _practising(found: list[Result]) -> Message:
    return routes.PractiseSet(_("Search"), tuple(each.position for each in found))


def _keeping(title: str, found: list[Result]) -> Message:
    noted = (NotedPosition(e.game, e.note, name=e.kept.name if e.kept else "") for e in found)
    return routes.KeepPositions(title, tuple(noted), (), opens=False)


FEATURE = Feature(
    update=update,
    scene=view.scene,
    sheet=view.sheet,
    lists=refresh.lists,
    follow=refresh.follow,
)
