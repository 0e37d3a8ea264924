"""What a play-out changes at the table: the end of a game, and the way to stop one."""

from bgcore.analysis.playouts import Score
from bgcore.language import _, signed
from bgcore.storage.kinds.playouts import PLAYOUT
from bgcore.ui.app import routes
from bgcore.ui.app.html import EMPTY, Markup, html
from bgcore.ui.app.markup import button, icon_button, row, text
from bgcore.ui.app.model import Mode, Model
from bgcore.ui.app.scene import Scene
from bgcore.ui.play.messages import ToggleResult
from bgcore.ui.play.views import dialogs, result, table
from bgcore.ui.playout import games
from bgcore.ui.playout.messages import Play, Stop
from bgcore.ui.playout.state import PlayingOut
from bgcore.ui.playout.views import figures
from bgcore.ui.shared import narration


def scene(model: Model, mode: PlayingOut) -> Scene:
    shown, side = table.scene(model, mode)._replace(title=_("Play it out")), mode.session.bottom
    # The screen may still be catching up with the end.
    if shown.table.session.game.result is None:
        return shown
    actions = row(
        icon_button(_("Review"), "chart", routes.Review()),
        button(_("Other side"), Play(1 - side)),
        button(_("Play again"), Play(side), style="primary"),
    )
    return shown._replace(actions=actions, result=_card(model, mode) if shown.result else EMPTY)


def entries(model: Model, mode: Mode) -> list[Markup]:
    may_stop = isinstance(mode, PlayingOut) and not mode.stored.ended
    stop = [button(_("Stop and count it"), Stop(), symbol="scales")] if may_stop else []
    return [*dialogs.entries(model, mode), *stop]


def _card(model: Model, mode: PlayingOut) -> Markup:
    end, game = mode.session.game, model.stored(PLAYOUT).get(mode.identity, mode.stored)
    assert end.result
    values = [figures.WAITING] * 3
    if game.score:
        values = [signed(each) for each in (*game.score, Score(*game.score).without_luck)]
    names = _("Result"), _("Luck"), _("Without luck")
    this_game = text("div", figures.listed(dict(zip(names, values, strict=True))), "results")
    played = games.at(model, game.position).values()
    tally = figures.tally(model, mode.session.log.start, figures.terms_of(game), played)
    return html(
        '<div class="card outcome{}"><div class="crest">{}{}{}</div></div>{}',
        " won" if game.points > 0 else "",
        icon_button(_("Show the board"), "close", ToggleResult()),
        text("h2", result.headline(game.points > 0, is_over=False)),
        text("p", narration.arithmetic(end, end.result)),
        text("div", this_game + tally, "card ending"),
    )
