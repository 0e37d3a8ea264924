import csv
import json
import random
from dataclasses import replace

import pytest

from bgcore.analysis.review.match_review import examine, moments, totals
from bgcore.analysis.search.columns import keys_at
from bgcore.analysis.search.errors import ErrorColumns
from bgcore.analysis.search.filters import Filter
from bgcore.analysis.search.finder import Finder
from bgcore.analysis.statistics.csv_export import as_csv
from bgcore.analysis.statistics.listing import Listing, Player, Search, Seated, found, seated
from bgcore.analysis.statistics.rating import Rating
from bgcore.analysis.statistics.scoresheet import TALLY, Scorer, Scoresheet, place
from bgcore.analysis.statistics.topics import TOPICS, code, cube_of, score_of
from bgcore.analysis.statistics.totals import Statistics, advice
from bgcore.engine.levels import LEVELS
from bgcore.formats import format_position, parse_position
from bgcore.formats.slices import finish
from bgcore.rules import VARIANTS, Match, Settings
from bgcore.rules.match import GameLog
from tests.games import random_match

START = "standard:24x2,13x5,8x3,6x5:24x2,13x5,8x3,6x5"


@pytest.fixture(scope="module")
def reviews(engine):
    """Matches, each with its findings, its scorer and its listing."""

    def reviewed(match):
        work = (examine(match, *moment, LEVELS["expert"]) for moment in moments(match))
        findings = [engine.think(match.settings.variant, each) for each in work]
        scorer = Scorer(match)
        for finding in findings:
            scorer.add(finding)
        return match, findings, scorer, Listing.of(match)._replace(sheets=scorer.sheets())

    settings = Settings(length=5), Settings(beavers=True), Settings(VARIANTS["acey-deucey"])
    return [reviewed(random_match(each, 4)) for each in settings]


def test_a_match_has_the_pr_of_its_review_in_every_rule_set(reviews):
    for match, findings, _scorer, listing in reviews:
        for seat in (0, 1):
            own, total = Statistics([Seated(listing, seat)]), totals(findings, match, seat)
            assert own.overall.decisions == total.decisions
            assert own.overall.pr == pytest.approx(total.pr, abs=1e-3)
            assert own.of("choice", "checkers").pr == pytest.approx(total.checker_pr, abs=1e-3)
            assert own.of("choice", "cube").pr == pytest.approx(total.cube_pr, abs=1e-3)


def test_pr_is_weighted_by_decisions_and_each_breakdown_adds_up(reviews):
    sums = [totals(findings, match, 0) for match, findings, *_rest in reviews]
    statistics = Statistics(Seated(each[-1], 0) for each in reviews)
    decisions = sum(each.decisions for each in sums)
    weighted = sum(each.pr * each.decisions for each in sums) / decisions
    assert statistics.overall.pr == pytest.approx(weighted, abs=1e-3)
    for topic in ("kind", "score", "choice"):
        parts = statistics.by(topic).values()
        assert sum(each.decisions for each in parts) == decisions
        assert sum(each.loss for each in parts) == pytest.approx(statistics.overall.loss, abs=0.01)


def test_the_error_search_finds_just_the_errors_asked_for_and_their_diagrams(reviews):
    match, findings, scorer, listing = reviews[0]
    errors = [each for each in findings if each.judgement and each.judgement.grade]
    own = sorted((each for each in errors if each.judgement.player), key=lambda f: f.judgement.loss)
    everything, blunders, cube = (
        Finder(Filter(form), ErrorColumns) for form in ({}, {"size": "blunder"}, {"choice": "cube"})
    )
    for finder in (everything, blunders, cube):
        finder.add(Seated(listing, 1))
    assert everything.count == len(own)
    assert blunders.count == sum(each.judgement.grade == "blunder" for each in own)
    assert cube.count == sum(bool(each.judgement.advice.cube) for each in own) > 0
    assert all(keys_at(ErrorColumns(e.source), e.row)["fault"] for e in finish(cube.first(99)))
    assert [e.moment[1] for e in finish(everything.first(3))] == [
        each.index for each in own[:-4:-1]
    ]
    worst = own[-1]
    before = match.games[0].entries[worst.index].before
    assert scorer.diagrams[place(0, worst.index)].position == format_position(before)
    everything.add(Seated(listing, 1))
    assert [error.moment[1] for error in finish(everything.first(2))] == [worst.index] * 2


def test_a_scoresheet_is_stored_whole_and_a_damaged_one_is_refused(reviews):
    sheet = reviews[0][-1].sheets[0]
    row = json.loads(json.dumps(sheet.row()))
    assert Scoresheet.from_row(row) == sheet
    for damaged in (None, row[:4], [*row[:4], row[4][:-4]]):
        with pytest.raises(ValueError, match="scoresheet"):
            Scoresheet.from_row(damaged)


def test_stored_codes_are_distinct_and_stay():
    codes = [code(topic, key) for topic, table in TOPICS.items() for key in (*table, "")]
    assert len(set(codes)) == len(codes)
    assert code("kind", "blitz") == 6036


@pytest.mark.parametrize(
    ("fields", "score", "cube"),
    [
        ("", "money", "centred"),
        (":length=7:score=2-2:cube=2:owner=mover", "level", "own"),
        (":length=7:score=1-3:cube=2:owner=opponent", "behind", "opponent"),
        (":length=7:score=6-3:crawford=game", "crawford", "none"),
        (":length=7:score=6-3", "post-crawford", "centred"),
        (":length=1", "double-match-point", "centred"),
    ],
)
def test_scores_and_cubes(fields, score, cube):
    game = parse_position(START + fields)
    assert (score_of(game, 0), cube_of(game, 0)) == (score, cube)


def test_helped_matches_and_set_up_positions_do_not_count(reviews):
    match, *_rest, listing = reviews[0]
    game = parse_position(f"{START}:31")
    others = replace(match, helped=True), Match(game.settings, games=(GameLog(game),))
    statistics = Statistics(
        Seated(Listing.of(m)._replace(sheets=listing.sheets), 0) for m in others
    )
    assert (statistics.overall.matches, statistics.left_out) == (0, 2)


def test_the_user_is_known_by_any_name_or_else_by_seat():
    pairs = [("Ann", "Bob"), ("Bob", "ann77"), ("Cy", "Bob"), ("Ann", "ann77")]
    listings = [Listing("", each) for each in pairs] + [Listing("", ("Weiß", "Computer"), own=0)]
    names = frozenset({"Ann", "ann77"})
    assert [Player(names, True).seat(each) for each in listings] == [0, 1, None, None, 0]
    assert [each.opponent for each in seated(listings, Player(names))] == ["Bob", "Bob"]


@pytest.mark.parametrize(
    ("search", "ids"),
    [
        (Search(), "abc"),
        (Search(words="ZOE open"), "a"),
        (Search(opponent="Bob"), "bc"),
        (Search(since="2024-03"), "ab"),
        (Search(until="2024-03"), "a"),
        (Search(length=0), "c"),
        (Search(variant="dutch"), "c"),
        (Search(result="won"), "ac"),
        (Search(result="unfinished"), "b"),
        (Search(least_pr=4, most_pr=5), "a"),
        (Search(most_pr=4), ""),
        (Search(luck="lucky"), "a"),
    ],
)
def test_search(search, ids):
    sheets = Scoresheet(100, 1, 0.5, b"", b""), Scoresheet(100, 0, 0, b"", b"")
    listings = [
        Listing("a", ("Ann", "Zoë"), "standard", 5, (5, 2), "2024-03-31", "Open", sheets=sheets),
        Listing("b", ("Ann", "Bob"), "standard", 5, (3, 2), "2025-01-01"),
        Listing("c", ("Ann", "Bob"), "dutch", 0, (3, 2)),
    ]
    assert (
        "".join(each.listing.id for each in found((Seated(e, 0) for e in listings), search)) == ids
    )


@pytest.mark.parametrize("matches", [1, 5, 40])
def test_the_interval_holds_the_true_pr_about_95_times_in_100(matches):
    chance, held = random.Random(matches), 0
    for _season in range(200):
        rating = Rating()
        for _match in range(matches):
            losses = [chance.expovariate(1 / 0.06) for _ in range(100) if chance.random() < 0.2]
            rating.add(100, sum(losses), sum(each * each for each in losses))
        held += abs(rating.pr - 6) <= rating.interval
    assert 180 <= held <= 199


@pytest.mark.parametrize(
    ("matches", "said"),
    [
        (1, "100 decisions are too few"),
        (3, "No kind of position stands out"),
        (60, "is more than chance"),
    ],
)
def test_advice_claims_no_more_than_the_sample_shows(matches, said):
    parts = ("kind", "blitz", 20, 0.4), ("kind", "race", 80, 0.6), ("choice", "checkers", 100, 1)
    tallies = b"".join(TALLY.pack(code(*key), n, loss, loss / 10) for *key, n, loss in parts)
    listing = Listing("", sheets=(Scoresheet(100, 1, 0, tallies, b""),) * 2)
    ((text, weakness),) = advice(Statistics([Seated(listing, 0)] * matches))
    assert said in text
    assert (
        weakness is None
        if matches < 60
        else (weakness.key, text[:33])
        == (
            "blitz",
            "Blitz: PR 10.0, against 5.0 overa",
        )
    )


@pytest.mark.parametrize(
    ("decisions", "losses", "is_shown"),
    [(4, [0.14], False), (30, [0.1], False), (100, [0.06] * 20, True), (80, [], True)],
)
def test_a_pr_is_shown_only_where_chance_is_smaller_than_it(decisions, losses, is_shown):
    rating = Rating()
    rating.add(decisions, sum(losses), sum(each * each for each in losses))
    assert rating.is_telling == is_shown


@pytest.mark.parametrize("name", ["=1+1", "+49", "-x", "@SUM(A1)", " =A1", "007", "1-2", "\tx"])
def test_a_spreadsheet_takes_no_name_for_a_formula_or_a_number(name):
    text = as_csv([Seated(Listing("", ('Ann, "A"', name), event=name), 0)])
    (row,) = csv.DictReader(text.splitlines(keepends=True))
    assert (row["player"], row["opponent"], row["event"]) == ('Ann, "A"', f"'{name}", f"'{name}")
