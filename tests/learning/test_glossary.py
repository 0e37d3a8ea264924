"""The course, read in order by a beginner, uses no players' word before it has explained it."""

from bgcore.learning.course.chapters import LESSONS
from bgcore.learning.course.glossary import terms_in, texts_of, unexplained

EXPLANATIONS = {
    "point": "triangles are called points",
    "home": "your home, points 1 to 6",
    "making a point": "Two checkers together make a point",
    "double": "Two equal dice are a double",
    "blot": "A lone checker is a blot",
    "hit": "Land on an opposing blot and you hit it",
    "bar": "the bar, the ridge in the middle",
    "enter": "enter, or come back in",
    "bear off": "you bear off: each die takes one off",
    "gammon": "If the loser has none off it is a gammon",
    "backgammon": "on the bar, it is a backgammon",
    "bar-point": "7-point, also called the bar-point",
    "board": "Your home is also called your board",
    "spare": "the rest are spares",
    "builder": "Spread out, they are builders",
    "stack": "Piled up in a stack",
    "back checker": "back checkers are those that start on 24",
    "split": "split them: move just one up",
    "run": "run one to 13",
    "midpoint": "on 13, the midpoint",
    "anchor": "in your opponent's home is an anchor",
    "high anchor": "High anchors, on the 20-point or the 21-point",
    "race": "you lead the race: you have less far to go",
    "shot": "A shot is a chance to hit",
    "direct shot": "within six points is a direct shot",
    "tempo": "a tempo: half of the next roll",
    "duplication": "the same number: that is duplication",
    "pip": "pip count is how far a side has still to go",
    "contact": "keep contact: stay where a hit is still possible",
    "prime": "Points in a row are a prime",
    "blitz": "A blitz attacks blots in your home",
    "cover": "Cover the blot with a second checker",
    "holding game": "you wait: that is a holding game",
    "back game": "a back game: hold two anchors",
    "timing": "timing: spare pips to play",
    "contain": "contain that checker, so that it cannot get away",
    "clear": "clear a point, by moving all its checkers on",
    "pay now": "Pay now, and take the risk",
    "cube": "The cube, the die on the bar",
    "pass": "passes and loses 1 point",
    "redouble": "may double next, which is a redouble",
    "beaver": "a beaver: the side that is doubled redoubles",
    "market": "pass next turn, you lose your market",
    "too good": "too good to double: your opponent would be glad",
    "match": "A match is played to a set score",
    "Crawford": "without the cube: the Crawford game",
    "trailer": "the trailer, who is behind",
    "for money": "For money, where there is no match",
}


def test_a_term_is_explained_where_it_is_first_used():
    first = {}
    for lesson in LESSONS.values():
        for text in (text for step in lesson.steps for text in texts_of(step)):
            first = dict.fromkeys(terms_in(text), text) | first
    assert first.keys() == EXPLANATIONS.keys()
    assert {term: text for term, text in first.items() if EXPLANATIONS[term] not in text} == {}


def test_a_title_is_explained_on_its_first_page_at_the_latest():
    early = {key: unexplained(each.title, key, 0) for key, each in LESSONS.items()}
    assert {key: terms for key, terms in early.items() if terms} == {}


def test_a_term_is_unexplained_until_its_step():
    assert unexplained("Split to make an anchor.", "builders", 2) == {"split", "anchor"}
    assert unexplained("Split to make an anchor.", "builders", 3) == {"anchor"}
