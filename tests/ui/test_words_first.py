"""Hints, the tutor, problems and lessons speak in words, and unfold their figures on request."""

import html
import re

import pytest

from bgcore.analysis.advice import advise, has_decision
from bgcore.analysis.reasons.wording import SENTENCES
from bgcore.engine.levels import LEVELS
from bgcore.formats import format_play
from bgcore.language import _
from bgcore.learning.course.answers import label_of
from bgcore.learning.course.chapters import LESSONS
from bgcore.learning.course.glossary import unexplained
from bgcore.learning.course.lesson import Task
from bgcore.rules import plays
from bgcore.ui.app import routes
from bgcore.ui.app.inputs import Hint, Key
from bgcore.ui.desk.messages import Pick
from tests.ui.driver import Driver

START = "standard:24x2,13x5,8x3,6x5:24x2,13x5,8x3,6x5"
BLUNDER = "6/5 6/3"
SAMPLED = "hitting", "paying", "threats", "acey-deucey"
ENGINE_WORDS = re.compile(r"\bply\b|[eE]quit(?:y|ies)|\bPR\b|±|\d\.\d{3}")


def read(markup):
    """With what only a screen reader or a tooltip tells."""
    labels = re.findall(r'(?:aria-label|title)="([^"]*)"', markup)
    return html.unescape(" ".join([*re.sub("<[^>]*>", " ", markup).split(), *labels]))


def engine_words(page):
    return ENGINE_WORDS.findall(" ".join([*map(read, page.page.html.values()), page.status]))


def said(page):
    return read(page.page.html["aloud"])


def arrows(page):
    return page.page.svg["arrow-layer"].count('class="arrow')


def hinted(kernel):
    return Driver("play=standard&dice=manual", kernel).type("roll 3 1").send(Hint())


@pytest.mark.parametrize("turns", [2, pytest.param(200, marks=pytest.mark.full)])
def test_no_word_of_the_engines_is_on_a_newcomers_way_to_the_result(kernel, turns):
    page = Driver(kernel=kernel)
    met = engine_words(page) + engine_words(page.press("Play"))
    for _turn in range(turns):
        if page.phase == "over":
            break
        game = page.session.game
        if not has_decision(game):
            page.type(
                format_play(plays(game.position, game.dice)[0].steps) if game.dice else "roll"
            )
            continue
        met += engine_words(page.press("Hint"))
        best, other, *_ = (each for _names, each in page.buttons() if isinstance(each, Pick))
        met += engine_words(page.send(other)) + engine_words(page.send(best).press("Play it"))
    if page.phase != "over":
        page.type("resign 3")
    assert "You " in read(page.page.html["result"])
    assert met + engine_words(page) == []
    assert "PR" in engine_words(page.press("Figures"))
    assert (
        engine_words(page.press("Figures").press("Menu")) + engine_words(page.press("Home")) == []
    )


def test_a_hint_is_the_play_its_arrows_and_one_sentence(kernel):
    page = hinted(kernel)
    assert re.fullmatch(r"Best: 8/5 6/5\. [^.]+\.", said(page))
    assert (arrows(page), engine_words(page)) == (2, [])
    assert sum(isinstance(message, Pick) for _names, message in page.buttons()) == 3


def test_esc_closes_a_dialog_and_then_the_hint_and_takes_back_what_the_tutor_holds(kernel):
    page = hinted(kernel).press("Menu").send(Key("Escape"))
    assert (page.sheet, arrows(page)) == (None, 2)
    assert (arrows(page.send(Key("Escape"))), page.model.aside) == (0, None)
    position = page.position
    assert page.prefer(tutor="on").type(BLUNDER).model.aside.holds()
    assert (page.send(Key("Escape")).position, page.steps, page.model.aside) == (position, [], None)


def test_another_play_is_told_what_is_wrong_with_it(kernel):
    page = hinted(kernel)
    names, pick = [each for each in page.buttons() if isinstance(each[1], Pick)][1]
    assert re.match(rf"{names[0]} is an? \w+\. Better: 8/5 6/5\. .*5-point", said(page.send(pick)))
    assert engine_words(page) == []


def test_a_play_on_the_board_is_judged_by_an_open_hint_until_it_is_undone(kernel):
    page = hinted(kernel).tap(6, 6)
    assert said(page).startswith(f"{BLUNDER} is a blunder. Better: 8/5 6/5.")
    assert said(page.press("Undo")).startswith("Best: 8/5 6/5.")


@pytest.mark.parametrize(("offer", "best"), [("", "Double"), (":offer=double", "Take")])
def test_the_cubes_hint_is_in_words_too(kernel, offer, best):
    page = Driver(f"position=standard:5,2:1{offer}&opponent=human", kernel).send(Hint())
    assert (said(page).startswith(f"Best: {best}. "), engine_words(page)) == (True, [])
    assert f"Better: {best}." in said(page.send(Pick("pass" if offer else "roll")))
    assert "Double/take" in page.press("Figures").markup


@pytest.mark.parametrize("code", ["en", "de", "es", "fr", "tr", "el"])
@pytest.mark.parametrize(("position", "wrong"), [("5,2:1", "pass"), ("1:6x4", "take")])
def test_a_cube_answer_is_named_once(kernel, code, position, wrong):
    page = Driver(kernel=kernel).prefer(language=code)
    page.go(f"position=standard:{position}:offer=double&opponent=human").send(Hint())
    told = [page.page.html["aloud"], page.send(Pick(wrong)).page.html["aloud"]]
    told.append(page.type(wrong).send(routes.Look((0, 0))).page.html["coach"])
    named = _(SENTENCES["cube-take" if wrong == "pass" else "cube-pass"])
    for each in map(read, told):
        why = named.partition(":")[2].strip()
        assert (why[1:] in each, " ".join(named.split()) in each) == (True, False)


def test_a_play_near_the_best_is_called_good(kernel):
    page = Driver("play=standard&dice=manual", kernel).type("roll 4 3").send(Hint())
    assert "<small>Good</small>" in page.page.html["coach"]


def test_the_figures_stay_unfolded_on_every_screen_until_they_are_folded(kernel):
    page = hinted(kernel).press("Figures").reloaded().send(Hint())
    assert {"ply", "Equity"} <= set(engine_words(page))
    assert engine_words(page.prefer(tutor="on").type(BLUNDER))
    assert engine_words(page.go(f"problem={START}:31").type(BLUNDER))
    assert engine_words(page.press("Figures")) == []


def test_the_tutor_warns_in_words(kernel):
    page = Driver(kernel=kernel).prefer(tutor="on").go("play=standard&dice=manual")
    assert page.type("roll 3 1", BLUNDER).status.startswith("That is a blunder. ")
    assert engine_words(page) + engine_words(page.press("Show the best")) == []
    assert "and loses 0." in said(page.press("Figures"))


def test_a_problems_answer_explains_whichever_choice_is_tapped(kernel):
    page = Driver(f"problem={START}:31", kernel).type("8/5 6/5")
    assert said(page).startswith("Best: 8/5 6/5. ")
    other = page.mode.question.answer.options[1].label
    assert said(page.press(other)).startswith(f"{other} is a")
    assert engine_words(page) == []


def test_the_first_lesson_teaches_taps_the_swap_and_undo():
    page = Driver("lesson=moving&step=2")
    assert "plays the first die" in said(page)
    assert "Press Confirm" in said(page.tap(8, 6))
    page.press("Confirm", "Next").drag(24, 13).press("Confirm", "Next").tap(24, 24, 13, 13)
    assert "points-to-dice" in page.press("Confirm", "Next").markup
    assert page.tap("dice", 8).steps == [(8, 7)]
    page.tap(13).press("Confirm", "Next")
    assert (page.steps, "so press Undo" in said(page)) == ([(13, 9)], True)
    assert page.press("Undo").tap(4).press("Confirm").status == "Right. Lesson done."


@pytest.mark.parametrize(
    ("taps", "why"),
    [
        ([6], "played the 3, and this checker needs the 1. Press Undo. A tap plays the first die"),
        (["dice", 8], "played the 1, and this checker needs the 3"),
        ([24], "used the 3 on a checker that should stay. Press Undo to see the arrows again."),
        ([24, 6], "An earlier step"),
    ],
)
def test_a_wrong_step_is_explained_at_once(taps, why):
    page = Driver("lesson=moving&step=2").tap(*taps)
    assert why in said(page)
    assert (page.status, arrows(page), "points-to-undo" in page.markup) == ("", 0, True)
    assert arrows(page.press(*["Undo"] * len(page.steps))) == 2


def test_the_first_lesson_follows_the_setting_for_taps():
    page = Driver("lesson=moving&step=2").prefer(tap_to_select="on")
    assert "Tap a checker, and then the place" in said(page)
    assert "first die" not in said(page) + said(page.tap(6, 3))


@pytest.mark.parametrize(
    "key", [key if key in SAMPLED else pytest.param(key, marks=pytest.mark.full) for key in LESSONS]
)
def test_after_a_miss_a_reason_follows_the_right_answer_and_has_no_new_word(kernel, key):
    page = Driver(kernel=kernel)
    for number, task in enumerate(LESSONS[key].steps):
        if not isinstance(task, Task) or task.guide:
            continue
        game = page.go(f"lesson={key}&step={number + 1}").mode.focus()
        right, options = label_of(task, game), kernel.think(advise(game, LEVELS["expert"])).options
        page.type(next(each.action for each in reversed(options) if each.label != right))
        assert f"Better: {right}. {task.why}" in said(page)
        assert unexplained(said(page), key, number) == set()
        assert engine_words(page) == []
