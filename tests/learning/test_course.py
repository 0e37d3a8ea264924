import pytest

from bgcore.analysis import board_facts
from bgcore.analysis.advice import NO_DOUBLE, advise
from bgcore.analysis.themes import GENERAL, THEMES
from bgcore.api.runner import Runner
from bgcore.engine.levels import LEVELS
from bgcore.engine.stakes import unit
from bgcore.formats import parse_action, parse_position
from bgcore.learning.course.answers import is_right
from bgcore.learning.course.chapters import LESSONS, lesson_on, next_lesson
from bgcore.learning.course.lesson import Count, Show, Task
from bgcore.rules import BAR, HAND, VARIANTS
from bgcore.rules.position import pips

MARGIN = 0.04


def steps(kind):
    return [
        pytest.param(step, id=f"{key}-{number}")
        for key, lesson in LESSONS.items()
        for number, step in enumerate(lesson.steps)
        if isinstance(step, kind)
    ]


@pytest.fixture(scope="module")
def engine(kernel):
    return Runner()


@pytest.mark.parametrize("task", steps(Task))
@pytest.mark.parametrize("level", ["world-class", pytest.param("deepest", marks=pytest.mark.full)])
def test_every_answer_is_the_best_by_a_clear_margin(engine, level, task):
    game, deep = parse_position(task.position), LEVELS[level]
    # The runners-up are searched to the full depth too, however far behind they seem.
    stages = [each._replace(keep=4, within=1) for each in deep.stages[:-1]]
    deep = deep._replace(stages=(*stages, deep.stages[-1]._replace(keep=2, within=1)))
    best, *others = engine.think(game.settings.variant, advise(game, deep)).options
    assert is_right(task, game, None if best.action == NO_DOUBLE else parse_action(best.action))
    for other in others:
        assert best.equity - other.equity >= MARGIN * unit(game.settings.variant), other.label
    for other in others[:2]:
        action = None if other.action == NO_DOUBLE else parse_action(other.action)
        assert not is_right(task, game, action)


@pytest.mark.parametrize("count", steps(Count))
def test_every_count_agrees_with_the_board(count):
    position = parse_position(count.position).position
    counted = {
        "shots": board_facts.shots(position, board_facts.blots(position)),
        "pips": pips(position.mover),
        "lead": pips(position.opponent) - pips(position.mover),
    }
    assert count.answer == counted[count.what]
    assert count.choices.count(count.answer) == 1


@pytest.mark.parametrize("show", steps(Show))
def test_every_arrow_starts_on_a_checker(show):
    position = parse_position(show.position).position
    assert show.arrows
    for source, target in show.arrows:
        assert position.mover[source] if source > target else position.opponent[BAR - source]
        assert 0 <= target < HAND


def test_every_lesson_shows_an_idea_and_then_asks():
    for lesson in LESSONS.values():
        assert isinstance(lesson.steps[0], Show)
        assert sum(not isinstance(step, Show) for step in lesson.steps) >= 2


def test_every_theme_and_game_has_a_lesson():
    assert [theme for theme in THEMES if not lesson_on(theme)] == [GENERAL]
    taught = {step.position.split(":")[0] for each in LESSONS.values() for step in each.steps}
    assert set(VARIANTS) - taught == {"acey-deucey-bar-first"}


def test_the_next_lesson_is_the_first_not_done():
    first, second, third, *rest = LESSONS
    assert next_lesson({first}).key == second
    assert next_lesson({second}, after=second).key == third
    assert next_lesson({second, third, *rest}, after=third).key == first
    assert next_lesson(set(LESSONS)) is None
