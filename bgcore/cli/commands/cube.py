"""Study a cube decision: every score, take points, market losers, rolls and race counts."""

import argparse
import json
from itertools import groupby

from bgcore.analysis.advice import without_beavers
from bgcore.analysis.cube import score_table
from bgcore.analysis.cube.race_counts import race_counts
from bgcore.analysis.cube.roll_map import SEQUENCES, market_losers, roll_map
from bgcore.analysis.cube.take_points import (
    before_doubling,
    gammon_value,
    may_double,
    take_point,
    taken,
    window_of,
)
from bgcore.api.hints import cube_verdict
from bgcore.cli import kernel
from bgcore.cli.figures import cube_document, odds, rounded, verdict_lines
from bgcore.engine.calls import EngineTask, together
from bgcore.engine.cube_action import judge_cube
from bgcore.engine.levels import LEVELS, Level
from bgcore.engine.player import check_unfinished
from bgcore.errors import FormatError
from bgcore.formats import parse_position
from bgcore.formats.documents import Document
from bgcore.rules import Game, Phase
from bgcore.rules.dice import FACES

_MOST_AWAY = 25
_METHODS = {"pips": "Pips", "keith": "Keith count", "epc": "Effective pips"}
_MARKS = {
    "no-double-beaver": "N/B",
    "no-double-take": "N/T",
    "double-beaver": "D/B",
    "double-take": "D/T",
    "double-pass": "D/P",
    "too-good-pass": "G/P",
    "too-good-take": "G/T",
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("position", help="dice, if it has any, are left out")
    parser.add_argument(
        "--away",
        type=int,
        default=score_table.USUAL_AWAY,
        metavar="N",
        help="the table has the scores up to N away; default: %(default)s",
    )
    parser.add_argument("--json", action="store_true", help="answer in JSON")
    kernel.add_level(parser)
    kernel.add_engine_options(parser)


def run(arguments: argparse.Namespace) -> int:
    game = parse_position(arguments.position)
    check_unfinished(game)
    if not 2 <= arguments.away <= _MOST_AWAY:
        raise FormatError("bad-away", "--away must be from 2 to {most}.", most=_MOST_AWAY)
    if not game.settings.cube:
        raise FormatError("no-cube", "This game is played without the cube.")
    if game.phase is Phase.BEAVERED:
        raise FormatError("beavered", "A beaver is on offer. Study the position before the double.")
    task = study(before_doubling(game), LEVELS[arguments.level], arguments.away)
    with kernel.engine_for(arguments) as engine:
        report = engine.runner.spread(game.settings.variant, task)
    print(json.dumps(report) if arguments.json else _for_people(report))
    return 0


def study(game: Game, level: Level, most: int) -> EngineTask[Document]:
    report = yield from _verdict(game, level)
    action = yield from judge_cube(without_beavers(game), level)
    window = window_of(game, action)
    points, rolls = take_point(game), (yield from roll_map(game, level))
    market, counts = (yield from market_losers(game)), (yield from race_counts(game))
    report |= {
        "take_point": round(points.dead, 4),
        "take_points": rounded({**points._asdict(), "position": window.take_point}),
        "window": rounded(window._asdict()),
        "gammon_values": {
            name: [round(gammon_value(each, player), 4) for player in (game.turn, 1 - game.turn)]
            for name, each in (("now", game), ("doubled", taken(game)))
        },
        "market_losers": round(market.share, 4),
        "market_losing_rolls": [f"{high}{low}" for high, low in market.rolls],
        "rolls": rounded({f"{high}{low}": each for (high, low), each in rolls.equities.items()}),
        "roll_plies": rolls.plies,
        "race": {method: count._asdict() for method, count in counts.items()} or None,
        "money": (yield from _verdict(score_table.at_score(game, score_table.MONEY), level)),
    }
    for name, listed in {
        "scores": score_table.match_scores(most),
        "crawford": score_table.match_points(most, crawford=True),
        "post_crawford": score_table.match_points(most, crawford=False),
    }.items():
        report[name] = yield from together(
            _cell(game, away, level) for away in listed if score_table.is_possible(game, away)
        )
    return report


def _verdict(game: Game, level: Level) -> EngineTask[Document]:
    return cube_document((yield from cube_verdict(game, level))) | {"may_double": may_double(game)}


def _cell(game: Game, away: score_table.Away, level: Level) -> EngineTask[Document]:
    return {"away": list(away[:2])} | (yield from _verdict(score_table.at_score(game, away), level))


def _for_people(report: Document) -> str:
    parts = [_summary(report), _table(report), _rolls(report), _race(report["race"] or {})]
    return "\n\n".join("\n".join(lines) for lines in parts if lines)


def _summary(report: Document) -> list[str]:
    equities, window = report["equities"], report["window"]
    if not report["may_double"]:
        return [f"No double is possible here. Equity {equities['no_double']:+.3f}", odds(report)]
    values = report["gammon_values"]
    return [
        *verdict_lines(report),
        "Double from {double:.1%}, pass from {cash:.1%}".format_map(window)
        + (f", too good from {window['too_good']:.1%}" if window["too_good"] else ""),
        "Take point {position:.1%}; without gammons {dead:.1%} dead, {live:.1%} live".format_map(
            report["take_points"]
        ),
        "Gammon values {:.2f} and {:.2f}; doubled {:.2f} and {:.2f}".format(
            *values["now"], *values["doubled"]
        ),
        f"Market losers {round(report['market_losers'] * SEQUENCES)} of {SEQUENCES}  "
        + " ".join(report["market_losing_rolls"]),
    ]


def _table(report: Document) -> list[str]:
    trailing = {cell["away"][0]: cell for cell in report["post_crawford"]}
    rows = {
        mover: [trailing[mover], *cells]
        for mover, cells in groupby(report["scores"], lambda cell: cell["away"][0])
    }
    return [
        "Away" + "".join(f"{away:>5}" for away in ("1pc", *rows)),
        *(
            f"{mover:>4}" + "".join(f"{_mark(cell):>5}" for cell in cells)
            for mover, cells in rows.items()
        ),
        f"Money: {_mark(report['money'])}. Rows are the mover's; pc is post-Crawford.",
        "N no double, D double, G too good; T take, P pass, B beaver; - no cube",
    ]


def _mark(cell: Document) -> str:
    return _MARKS[cell["verdict"]] if cell["may_double"] else "-"


def _rolls(report: Document) -> list[str]:
    rolls = report["rolls"]
    return [
        "Roll" + "".join(f"{low:>7}" for low in FACES),
        *(
            f"{high:>4}" + "".join(f"{rolls[f'{high}{low}']:>+7.3f}" for low in FACES[:high])
            for high in FACES
        ),
    ]


def _race(counts: Document) -> list[str]:
    return [
        f"{_METHODS[method]:<15}{'~' * count['estimated']}{count['mover']} to {count['opponent']}: "
        + ("double, " if count["double"] else "no double, ")
        + ("take" if count["take"] else "pass")
        for method, count in counts.items()
    ]
