"""Where Close, Esc and the browser's Back lead: down to the table, and from there home.

Home is the last stop, even where it lies on a match. Were it to close too, Back would go round
between the two, and never leave the site.
"""

from bgcore.ui.app import routes
from bgcore.ui.app.model import Model
from bgcore.ui.app.values import replace
from bgcore.ui.play.home import go_home
from bgcore.ui.play.state import Home, Playing, on_table
from bgcore.ui.shell.features import feature


def steps(model: Model) -> int:
    """How often Back has something to do. The browser's history gets an entry for each."""
    table, count = on_table(model), model.depth
    if model.mode is not table and isinstance(model.mode, Playing):
        count += _lying_on(model, model.mode)
    if table is None:
        return count
    if any(isinstance(mode, Home) for mode in model.modes):
        return count - 1
    return count + _lying_on(model, table) + table.shows_result + 1


def back(model: Model) -> Model:
    if model.dialogs or isinstance(model.mode, Home):
        return model.close()
    if isinstance(model.mode, Playing) and _lying_on(model, model.mode):
        return _put_away(model, model.mode)
    if table := None if model.depth else on_table(model):
        return _from_the_table(model, table)
    return revived(model.show_only(*model.modes[:-1]))


def revived(model: Model) -> Model:
    return feature(model.mode.feature).revive(model, model.mode)


def _has_aside(model: Model, table: Playing) -> bool:
    """A hint or the tutor. What stands beside a result belongs to its card."""
    return bool(model.aside) and model.mode is table and not table.session.game.result


def _lying_on(model: Model, table: Playing) -> int:
    return _has_aside(model, table) + (table.table.picked is not None)


def _put_away(model: Model, table: Playing) -> Model:
    if model.aside and _has_aside(model, table):
        return model.send(routes.ThinkAgain()) if model.aside.holds() else model.with_aside(None)
    return model.with_mode(replace(table, table=table.table._replace(picked=None)))


def _from_the_table(model: Model, table: Playing) -> Model:
    if table.shows_result:
        return model.with_mode(replace(table, put_aside=table.session.game))
    return go_home(model)
