import json
import random
from pathlib import Path

import pytest

from bgcore.errors import BackgammonError
from bgcore.learning.progress import Attempt, Progress, merged, steps
from bgcore.storage.kinds.learning import COURSE

SAMPLE = Path(__file__).parents[1] / "samples/course-1.json"


def read(stored):
    return merged(map(COURSE.parse, stored.values()))


def documents(progress):
    return {key: COURSE.item(key, step).text for key, step in steps(progress).items()}


@pytest.mark.parametrize("strength", [900, 1700])
def test_the_rating_finds_a_solvers_strength(strength):
    chance, progress = random.Random(1), Progress()
    for at in range(150):
        difficulty = progress.rating - 100
        right = chance.random() < 1 / (1 + 10 ** ((difficulty - strength) / 400))
        progress = progress.with_attempt(Attempt(1, at, str(at), difficulty, right))
    assert progress.rating == pytest.approx(strength, abs=100)


def test_a_streak_ends_at_a_miss_or_a_day_left_out():
    days = {10: True, 12: True, 13: True, 14: False}
    progress = Progress(
        attempts=tuple(Attempt(d, 0, "p", 1400, ok, True) for d, ok in days.items())
    )
    assert [progress.streak(day) for day in range(10, 16)] == [1, 1, 1, 2, 0, 0]


def test_the_documents_of_two_devices_add_up():
    shared = Progress().with_lesson("moving").with_attempt(Attempt(1, 0, "a", 1200, True))
    phone = shared.with_lesson("primes").with_attempt(Attempt(3, 1, "c", 1300, False))
    tablet = shared.with_attempt(Attempt(2, 1, "b", 1250, True, True))
    assert steps(phone).keys() - steps(shared) == {"answer 3 1 c", "lesson primes"}
    both = read(documents(phone) | documents(tablet))
    assert both.done == {"moving", "primes"}
    assert [each.problem for each in both.attempts] == ["a", "b", "c"]


def test_version_1_opens():
    stored = json.loads(SAMPLE.read_text())
    attempt = Attempt(20816, 0, "0a1b2c3d", 1400, True, True)
    assert read(stored) == Progress(frozenset(["moving"]), (attempt,))
    assert documents(read(stored)) == stored


@pytest.mark.parametrize(
    "text", ["", "[]", '{"course":2,"lesson":"x"}', '{"course":1}', '{"course":1,"lesson":3}']
)
def test_a_damaged_document_is_refused(text):
    with pytest.raises(BackgammonError):
        COURSE.parse(text)
