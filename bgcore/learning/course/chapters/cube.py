"""The doubling cube, for money and in matches."""

from bgcore.language import N_
from bgcore.learning.course.lesson import OPENING, START, Chapter, Lesson, Show, Task

DOUBLING = Lesson(
    "doubling",
    N_("Doubling and taking"),
    (
        Show(
            "standard:5,2:1",
            N_(
                "Before you roll, you may offer to double the stakes. Your opponent passes and "
                "loses 1 point, or takes, plays for 2, and alone may double next, which is a "
                "redouble. The cube, the die on the bar, shows the stakes; 64 in the middle stands "
                "for 1."
            ),
            arrows=((5, 0), (2, 0)),
        ),
        Task(
            "standard:5,2:1",
            "double",
            N_("19 rolls of 36 win. On the last roll, any advantage is enough to double."),
        ),
        Show(
            "standard:1:5,2",
            N_(
                "Four passes lose 4 points. So do three losses and one win for 2 each. So take if "
                "you win one game in four. Some players also allow a beaver: the side that is "
                "doubled redoubles at once, and keeps the cube."
            ),
            arrows=((1, 0),),
        ),
        Task(
            "standard:5,2:1:offer=double",
            "take",
            N_("You win 17 games in 36, far more than one in four."),
        ),
        Task(
            "standard:4,1:1:offer=double",
            "pass",
            N_("Only 7 rolls of 36 miss, and you would need 9."),
        ),
    ),
    themes=("wrong-pass", "beaver"),
)

RACE_CUBE = Lesson(
    "race-cube",
    N_("The cube in a race"),
    (
        Show(
            "standard:8,7,6x4,5x3,4x3,3x2,2:11,10,6x4,5x3,4x4,3x2",
            N_(
                "Compare your lead with your own pip count. In a long race, double with a lead of "
                "about 8%, and redouble with 9%. Your opponent can take until it passes 12%. "
                "Doubling too soon gives away the cube for little."
            ),
            arrows=((8, 6), (7, 6)),
        ),
        Task(
            "standard:8,7,6x4,5x3,4x3,3x2,2:9,8,6x4,5x3,4x3,3x2,2",
            "roll",
            N_("74 pips against 76 is a lead of 3%. Wait."),
        ),
        Task(
            "standard:8,7,6x4,5x3,4x3,3x2,2:11,10,6x4,5x3,4x4,3x2",
            "double",
            N_("74 against 82 is 11%: a double, and still a take."),
        ),
        Task(
            "standard:8,7,6x4,5x3,4x3,3x2,2:13,11,8,6x3,5x3,4x4,3x2:offer=double",
            "pass",
            N_("87 against 74: you trail by 18%."),
        ),
    ),
)

THREATS = Lesson(
    "threats",
    N_("Position, race and threats"),
    (
        Show(
            "standard:24x2,13x3,9,8x2,6x3,3x2,1x2:bar,21,13x5,8x3,6x5",
            N_(
                "With contact, weigh three things: position, race and threats. Double if you lead "
                "clearly in two. Threats count most: if a good roll now would make your opponent "
                "pass next turn, you lose your market by waiting."
            ),
            arrows=((9, 4), (8, 4), (6, 4)),
        ),
        Task(
            "standard:24x2,13x3,9,8x2,6x3,3x2,1x2:bar,21,13x5,8x3,6x5",
            "double",
            N_("You lead in all three, and most rolls put a second checker on the bar."),
        ),
        Task(
            "standard:24x2,13x5,8x2,6x4,5x2:24x2,13x4,9,8x3,6x5",
            "roll",
            N_("A better position, but an even race and little threat. That is not enough."),
        ),
        Task(
            "standard:13x2,8x3,7x2,6x4,4x2,3x2:20x2,13x2,8,6x3,5x2,4x2,3,2x2:offer=double",
            "take",
            N_(
                "With a high anchor you rarely lose a gammon, and you can win by a shot or in the "
                "race."
            ),
        ),
    ),
    themes=("missed-double", "wrong-double"),
)

TOO_GOOD = Lesson(
    "too-good",
    N_("Gammons and the cube"),
    (
        Show(
            "standard:24x2,13x2,10,8x2,6x2,5x2,4x2,3x2:barx2,13x5,8x3,6x5",
            N_(
                "Gammons change the sum. For every two that you lose, you need one more win to "
                "take. And if you are likely to win a gammon at little risk, you are too good to "
                "double: your opponent would be glad to pass."
            ),
            arrows=((10, 2), (8, 2)),
        ),
        Task(
            "standard:24x2,13x3,9,8x2,6x3,3x2,1x2:bar,21,13x5,8x3,6x5:offer=double",
            "pass",
            N_("You win about three games in ten, but lose a gammon in more than four."),
        ),
        Task(
            "standard:8x2,7,6x2,5x2,4x2,3x2,2x2,1x2:barx3,13x4,8x3,6x5",
            "roll",
            N_("A double would win 1 point. Playing on nearly always wins 2."),
        ),
    ),
    themes=("too-good", "wrong-take"),
)

CRAWFORD = Lesson(
    "crawford",
    N_("The end of a match"),
    (
        Show(
            f"{OPENING}:length=7:score=3-6:crawford=game",
            N_(
                "A match is played to a set score. When a side first comes within one point of it, "
                "one game is played without the cube: the Crawford game. After it the trailer, who "
                "is behind, has nothing to lose, and should double at once. Only the points that "
                "you still need matter."
            ),
            arrows=((24, 13),),
        ),
        Task(
            f"standard:{START}:24x2,13x4,9,8x3,6x4,5:length=7:score=3-6",
            "double",
            N_("Any loss ends the match, so your wins may as well count twice."),
        ),
        Task(
            "standard:5x3,4x3,3x2,2x2,1x2:bar,13,10,6x2,5x2,4x2,3x2,2x2,1x2:33:length=5:score=3-4:crawford=game",
            "5/2 4/1 3/off(2)",
            N_("You need 2 points, so a gammon wins the match. Take checkers off."),
        ),
        Task(
            "standard:5x3,4x3,3x2,2x2,1x2:bar,13,10,6x2,5x2,4x2,3x2,2x2,1x2:33:length=5:score=4-4",
            "5/2(3) 4/1",
            N_("Now a gammon is worth nothing. Clear the rear point."),
        ),
    ),
)

SCORE = Lesson(
    "score",
    N_("Playing to the score"),
    (
        Show(
            "standard:24x2,13x4,8x2,6x3,5x2,4x2:24x2,13x4,8x3,6x5,10:length=5:score=1-3",
            N_(
                "The trailer doubles sooner, above all with gammon chances. The leader doubles "
                "later and passes sooner, since points beyond the end of the match are wasted. "
                "When both need 2, double early: a take needs almost one win in three."
            ),
            arrows=((13, 7), (8, 7)),
        ),
        Task(
            "standard:24x2,13x3,9,8x2,6x3,3x2,1x2:bar,21,13x5,8x3,6x5:length=5:score=3-1",
            "roll",
            N_(
                "For money, where there is no match to win, you would double. Here a gammon wins "
                "the match without the cube."
            ),
        ),
        Task(
            "standard:24x2,13x4,8x2,6x3,5x2,4x2:24x2,13x4,8x3,6x5,10:offer=double:length=5:score=1-3",
            "pass",
            N_("For money you would take. Here a doubled gammon loses the match."),
        ),
        Task(
            "standard:8,7,6x4,5x3,4x3,3x2,2:11,10,6x4,5x3,4x4,3x2:offer=double:length=5:score=3-3",
            "pass",
            N_("One win in four is not enough when both need 2 points."),
        ),
    ),
    themes=("score",),
)

CHAPTER = Chapter(N_("The cube"), (DOUBLING, RACE_CUBE, THREATS, TOO_GOOD, CRAWFORD, SCORE))
