"""Which of the desk's tools are in view, and what each asks of the engine."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from bgcore.analysis.advice import Advice
from bgcore.analysis.cube import score_table
from bgcore.analysis.cube.race_counts import Count, Method, race_counts
from bgcore.analysis.cube.roll_map import Market, RollMap, market_losers, roll_map
from bgcore.analysis.cube.score_table import MONEY, USUAL_AWAY, Away, Cell
from bgcore.analysis.cube.take_points import Window, before_doubling, doubling_window, may_double
from bgcore.analysis.judging.what_if import Flip, smallest_flips
from bgcore.engine.calls import Chances, EngineTask
from bgcore.engine.levels import LEVELS, Level
from bgcore.formats import parse_action
from bgcore.rules import Game, Phase, apply
from bgcore.ui.app.model import Model
from bgcore.ui.desk.opinion import Opinion, case_of, searching
from bgcore.ui.desk.questions import Question
from bgcore.ui.desk.state import Studying, Tab

Room = Literal["narrow", "wide", "vast"]
Row = dict[Away, Cell]

_WIDE, _VAST = (1100, 560), (1700, 900)
_CUBE = (Phase.ROLL, Phase.DOUBLED)


class Heading(NamedTuple):
    """Of a row or a column of the table of scores."""

    away: int
    crawford: bool = False


def room(model: Model) -> Room:
    width, height = model.device.window
    if width < _WIDE[0] or height < _WIDE[1] or width < height:
        return "narrow"
    return "wide" if width < _VAST[0] or height < _VAST[1] else "vast"


def is_tall(model: Model) -> bool:
    """A tablet has room for the reasons under the choices."""
    return model.device.window[1] >= _VAST[1]


def tabs(model: Model, study: Studying) -> list[Tab]:
    """Those that mean something here. What always has its own place needs none."""
    game, narrow = study.focus(), room(model) == "narrow"
    is_open = case_of(model) is not None and model.device.has_engine
    is_cube, is_play = game.phase in _CUBE, game.phase is Phase.MOVE
    offered: dict[Tab, bool] = {
        "choices": narrow,
        "why": narrow and case_of(model) is not None and not is_tall(model),
        "moves": narrow and study.session.end != (0, 0),
        "scores": is_open
        and (game.settings.cube if is_cube else is_play)
        and not game.settings.variant.pays_by_checker,
        "rolls": is_open and (is_play or (is_cube and room(model) != "vast")),
        "race": is_open and is_cube and not game.position.contact,
        "what-if": is_open and game.phase is not Phase.BEAVERED,
    }
    return [tab for tab, shown in offered.items() if shown]


def chosen_tab(model: Model, study: Studying) -> Tab | None:
    offered, case = tabs(model, study), case_of(model)
    if study.tab in offered:
        return study.tab
    if "why" in offered and case and case.reviewed and case.reviewed.grade:
        return "why"
    # A play's table of scores takes a while, so it has to be asked for.
    usual: tuple[Tab, ...] = ("scores", "rolls") if study.focus().phase in _CUBE else ("rolls",)
    return next((tab for tab in ("choices", *usual, "what-if") if tab in offered), None)


def in_view(model: Model, study: Studying) -> list[Tab]:
    pinned = room(model) == "vast" and study.focus().phase in _CUBE
    shown: list[Tab | None] = ["rolls" if pinned else None, chosen_tab(model, study)]
    return [tab for tab in shown if tab]


def moves_freely(model: Model, study: Studying) -> bool:
    """Whether a hand on the board changes the position, and does not play the dice."""
    return study.tab == "what-if" and study.tab in tabs(model, study)


def headings(game: Game) -> list[Heading]:
    crawford = [Heading(1, True)] * score_table.is_possible(game, Away(1, 2, True))
    return [*crawford, *map(Heading, range(1, USUAL_AWAY + 1))]


def score_of(row: Heading, column: Heading) -> Away | None:
    """At match point for both it makes no difference whether the Crawford game is over."""
    if row.away == column.away == 1:
        return Away(1, 1) if not (row.crawford or column.crawford) else None
    return Away(row.away, column.away, row.crawford or column.crawford)


def cells(model: Model, study: Studying) -> Row:
    """The table of scores as far as it is known."""
    found = {
        away: cell for row in _score_rows(study) for away, cell in (row.answer(model) or {}).items()
    }
    for away, cell in found.items():
        if cell.provisional and (advice := _at_score(study, away).answer(model)):
            found[away] = Cell(advice)
    return found


def next_cell(model: Model, study: Studying) -> list[Question[Advice]]:
    """Provisional cells are settled one by one, so that each shows as soon as it can."""
    table = cells(model, study) if "scores" in in_view(model, study) else {}
    return [_at_score(study, away) for away, cell in table.items() if cell.provisional][:1]


def _at_score(study: Studying, away: Away) -> Question[Advice]:
    return searching(score_table.at_score(_tabled(study), away), study.level)


def _tabled(study: Studying) -> Game:
    """The game as it was before a tap on a score, so that such a tap changes no cell."""
    game = study.game_after(study.unscored)
    return before_doubling(game) if game.phase in _CUBE else game


def _score_rows(study: Studying) -> list[Question[Row]]:
    game, level = _tabled(study), LEVELS[study.level]
    names = headings(game)
    rows = [tuple(filter(None, (score_of(row, column) for column in names))) for row in names]
    return [Question(_row, game, level, row) for row in ((MONEY,), *reversed(rows))]


def _row(game: Game, level: Level, row: tuple[Away, ...]) -> EngineTask[Row]:
    found = yield from score_table.verdict_table(game, level, row)
    return {
        away: Cell(replace(advice, options=advice.options[:2]), provisional)
        for away, (advice, provisional) in found.items()
    }


def rolls(game: Game, level: str) -> Question[RollMap]:
    return Question(roll_map, before_doubling(game), LEVELS[level])


def market(game: Game) -> Question[Market] | None:
    return Question(market_losers, before_doubling(game)) if may_double(game) else None


@lru_cache(maxsize=8)
def after(game: Game, action: str) -> Game:
    return apply(game, parse_action(action))


def replies(opinion: Opinion) -> list[Question[RollMap]]:
    """The rolls after each of the two plays that are compared, if a roll comes next."""
    games = [after(opinion.game, option.action) for option in opinion.pair or ()]
    rolled = all(game.phase is Phase.ROLL for game in games)
    return [rolls(game, opinion.case.level) for game in games if rolled]


def counts(game: Game) -> Question[dict[Method, Count]]:
    return Question(race_counts, before_doubling(game))


def flips(model: Model, study: Studying) -> Question[list[Flip]] | None:
    game = study.focus()
    advice = searching(game, study.level).answer(model)
    return Question(_flips, game, LEVELS[study.level], given=advice) if advice else None


def _flips(game: Game, level: Level, advice: Advice) -> EngineTask[list[Flip]]:
    return smallest_flips(game, advice, level)


def original(study: Studying) -> Question[Advice] | None:
    """The verdict before the latest changes."""
    is_changed = study.unchanged < len(study.line)
    return searching(study.game_after(study.unchanged), study.level) if is_changed else None


def window(opinion: Opinion) -> Question[Window] | None:
    advice, game = opinion.advice, opinion.game
    if not (advice.cube and game.phase in _CUBE and may_double(game)):
        return None
    return Question(_window, game, opinion.searched if opinion.run.running else advice)


def doubler_chances(advice: Advice) -> Chances:
    chances = next(option.chances for option in advice.options if option.chances)
    return chances.flipped() if advice.kind == "take" else chances


def _window(game: Game, advice: Advice) -> EngineTask[Window]:
    """It needs no engine, but takes too long to be done for every drawing."""
    yield from ()
    assert advice.cube
    chances, (no_double, taken, _passed) = doubler_chances(advice), advice.cube
    return doubling_window(
        game, chances, no_double, taken / 2 if advice.calls_for_beaver else taken
    )


def questions(model: Model, study: Studying, opinion: Opinion) -> Iterator[Question[Any] | None]:
    game, shown = opinion.game, in_view(model, study)
    yield original(study)
    yield window(opinion)
    if "rolls" in shown and game.phase in _CUBE:
        yield from (rolls(game, study.level), market(game))
    elif "rolls" in shown and not opinion.refining:
        yield from replies(opinion)
    if "scores" in shown:
        yield from _score_rows(study)
    if "race" in shown:
        yield counts(game)
    if "what-if" in shown:
        yield flips(model, study)
