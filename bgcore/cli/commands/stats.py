"""Review many matches, and sum up one player: PR, trend, and what to work on."""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Iterator

from bgcore.analysis.review.match_review import examine_entry
from bgcore.analysis.statistics.csv_export import as_csv
from bgcore.analysis.statistics.listing import LUCK, RESULTS, Listing, Player, seated
from bgcore.analysis.statistics.rating import Rating
from bgcore.analysis.statistics.scoresheet import Scorer
from bgcore.analysis.statistics.topics import TOPICS, Topic
from bgcore.analysis.statistics.totals import Statistics, advice
from bgcore.api.reviews import tasks
from bgcore.api.runner import Runner
from bgcore.cli import kernel
from bgcore.cli.figures import rounded
from bgcore.cli.folders import Folders, MatchFile, names_meant
from bgcore.cli.progress import progress
from bgcore.engine.levels import LEVELS, Level
from bgcore.errors import printable
from bgcore.formats.documents import Document

_SECTIONS: tuple[tuple[Topic, str], ...] = (
    ("choice", ""),
    ("kind", "By kind of position"),
    ("score", "By score"),
)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a match, a zip or a folder")
    parser.add_argument(
        "--player", action="append", required=True, metavar="NAME", help="repeat for other names"
    )
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="answer in JSON")
    output.add_argument("--csv", action="store_true", help="a row for each match")
    kernel.add_level(parser)
    kernel.add_engine_options(parser)


def run(arguments: argparse.Namespace) -> int:
    folders = Folders(arguments.files)
    files = list(folders.matches())
    player = Player(names_meant(arguments.player, [file.listing for file in files]))
    own: dict[str, MatchFile] = {}
    for file in files:
        if player.seat(file.listing) is not None:
            known = own.setdefault(file.listing.id, file)
            if not known.listing.date:
                # The first copy is used, but a later one may say when it was played.
                dated = known.listing._replace(date=file.listing.date)
                own[dated.id] = known._replace(listing=dated)
    with kernel.engine_for(arguments) as engine:
        matches = seated(_reviewed(list(own.values()), engine.runner, LEVELS[engine.level]), player)
    if arguments.csv:
        sys.stdout.write(as_csv(matches))
    elif arguments.json:
        print(json.dumps({"level": arguments.level} | rounded(_report(Statistics(matches)))))
    else:
        print("\n".join(map(printable, _for_people(Statistics(matches)))))
    return int(folders.failed)


def _reviewed(files: list[MatchFile], runner: Runner, level: Level) -> Iterator[Listing]:
    total = sum(file.moments for file in files if file.listing.counts)
    bar = iter(progress(range(total), "Reviewing"))
    for file in files:
        if not file.listing.counts:
            yield file.listing
            continue
        match = file.match()
        scorer = Scorer(match)
        for finding in runner.each(tasks(match, level, examine_entry)):
            scorer.add(finding)
            next(bar)
        yield file.listing._replace(sheets=scorer.sheets())
    next(bar, None)


def _rated(rating: Rating) -> Document:
    figures = {"pr": rating.pr, "interval": rating.interval, "loss": rating.loss}
    return {"decisions": rating.decisions} | rounded(figures)


def _results(results: Counter[str]) -> Document:
    return {key: results[key] for key in RESULTS}


def _report(statistics: Statistics) -> Document:
    months, opponents = sorted(statistics.months.items()), sorted(statistics.opponents.items())
    return {
        "matches": statistics.overall.matches,
        "left_out": statistics.left_out,
        **_rated(statistics.overall),
        "checker_pr": statistics.of("choice", "checkers").pr,
        "cube_pr": statistics.of("choice", "cube").pr,
        **_results(statistics.results),
        "luck": statistics.luck,
        **{key: _results(statistics.by_luck[key]) for key in LUCK},
        "months": [{"month": month} | _rated(rating) for month, rating in months],
        "kinds": [{"kind": key} | _rated(each) for key, each in statistics.by("kind").items()],
        "scores": [{"score": key} | _rated(each) for key, each in statistics.by("score").items()],
        "cube_errors": [
            {"error": key, "count": rating.decisions, "loss": round(rating.loss, 4)}
            for key, rating in statistics.by("fault").items()
        ],
        "opponents": [
            {"name": name} | _results(record.results) | _rated(record.rating)
            for name, record in opponents
        ],
        "advice": [text for text, _weakness in advice(statistics)],
    }


def _line(label: str, rating: Rating) -> str:
    pr = f"{rating.pr:6.1f} ±{rating.interval:<5.1f}" if rating.is_telling else "-"
    return f"  {label:28}{pr:>13}{rating.decisions:8}"


def _record(results: Counter[str]) -> str:
    return f"won {results['won']}, lost {results['lost']}"


def _for_people(statistics: Statistics) -> Iterator[str]:
    yield f"Matches: {statistics.overall.matches} ({_record(statistics.results)})"
    if statistics.left_out:
        yield f"Left out, as played with help or from a set-up position: {statistics.left_out}"
    yield from (f"{LUCK[key]}: {_record(statistics.by_luck[key])}" for key in LUCK)
    yield from ("", f"{'PR':>36} ±95%  Decisions", _line("Overall", statistics.overall))
    for topic, title in _SECTIONS:
        yield from ("", title) if title else ()
        yield from (_line(TOPICS[topic][key], each) for key, each in statistics.by(topic).items())
    yield from ("", "By month")
    yield from (_line(key or "No date", each) for key, each in sorted(statistics.months.items()))
    yield from ("", "By opponent")
    for name, (results, rating) in sorted(statistics.opponents.items()):
        yield f"{_line(name, rating)}  {_record(results)}"
    if faults := statistics.by("fault"):
        yield from ("", f"{'Cube errors':32}Lost{'Errors':>15}")
        for key, rating in faults.items():
            yield f"  {TOPICS['fault'][key]:28}{rating.loss:6.3f}{rating.decisions:15}"
    yield from ("", "To work on")
    yield from (f"  {text}" for text, _weakness in advice(statistics))
