"""Going about the library's screen, and from it into a match."""

from typing import assert_never

from bgcore.analysis.statistics.csv_export import as_csv
from bgcore.errors import BackgammonError
from bgcore.language import _
from bgcore.ui.app import routes
from bgcore.ui.app.effects import Ask, Download, Listen
from bgcore.ui.app.host import Host
from bgcore.ui.app.match.saves import open_match
from bgcore.ui.app.match.session import Moment, Session
from bgcore.ui.app.messages import Message
from bgcore.ui.app.model import Model
from bgcore.ui.app.values import Form, replace
from bgcore.ui.library import messages as m
from bgcore.ui.library.refresh import Send, Shown
from bgcore.ui.library.results import ERROR_FILTERS, MATCH_FILTERS, worst_errors
from bgcore.ui.library.state import ERRORS, MATCHES, PAGE, STATISTICS, Browsing
from bgcore.ui.shared.decision_filters import PRACTISED
from bgcore.ui.shared.seating import seated


def show(model: Model, address: Form) -> Model:
    tab = address["library"] if address.get("library") in PAGE else MATCHES
    return model.enter(Browsing(tab, _filters(tab, address), PAGE[tab]))


def update(model: Model, mode: Browsing, message: m.ScreenMessage) -> Model:
    results = model.state_of(Shown).results
    match message:
        case m.Filter(form):
            return _showing(model, mode, mode.tab, form)
        case m.Show(tab, changes):
            return _showing(model.with_dialogs(), mode, tab, dict(changes))
        case m.ShowCounted(tab, changes):
            omits = results.statistics.left_out or results.statistics.unreviewed
            return _showing(model, mode, tab, dict(changes) | {"counted": "on" if omits else ""})
        case m.ShowMore():
            return model.with_mode(replace(mode, count=mode.count + PAGE[mode.tab]))
        case m.Select(identity):
            return model.with_mode(replace(mode, selected=mode.selected ^ {identity}))
        case m.SelectAll(wanted):
            selected = frozenset(each.listing.id for each in results.matches if wanted)
            return model.with_mode(replace(mode, selected=selected))
        case m.ExportTable():
            # Without the mark, Excel reads it in the system's code page.
            return model.with_effect(Download("matches.csv", "\ufeff" + as_csv(results.matches)))
        case m.Practise():

            async def gather(host: Host, send: Send) -> None:
                errors = await worst_errors(host, results, PRACTISED)
                positions = dict.fromkeys(diagram.position for _error, diagram in errors)
                send(routes.PractiseSet(_("Errors"), tuple(positions)))

            return model.with_effect(Listen(gather))
        case _:
            assert_never(message)


def _showing(model: Model, mode: Browsing, tab: str, changes: Form) -> Model:
    """Another filter drops the selection, so that nothing unseen is deleted."""
    form = _filters(tab, mode.form | changes)
    is_same = (tab, form) == (mode.tab, mode.form)
    return model if is_same else model.with_mode(Browsing(tab, form, PAGE[tab])).say("")


def _filters(tab: str, form: Form) -> Form:
    known = (*MATCH_FILTERS, "order", *(ERROR_FILTERS if tab == ERRORS else ()))
    # The statistics have to see the other matches, to say how many they leave out.
    dropped = "counted" if tab == STATISTICS else None
    return {key: form[key] for key in known if form.get(key) and key != dropped}


def fetch(model: Model, identity: str, how: str, at: Moment | None) -> Model:
    async def ask(host: Host) -> Message:
        try:
            return m.Opened(await open_match(host, identity), how, at)
        except BackgammonError as error:
            return m.Trouble(str(error))

    held = model.session_of(identity)
    return use(model, held, how, at) if held else model.with_effect(Ask(ask, lambda answer: answer))


def use(model: Model, session: Session, how: str, at: Moment | None) -> Model:
    looks = how == "replay" or (not how and session.imported)
    return model.send(
        routes.Study(session, at) if looks else routes.Resume(seated(session, model.names))
    )
