"""Bringing the game home."""

from bgcore.language import N_
from bgcore.learning.course.lesson import Chapter, Lesson, Show, Task

PAYING = Lesson(
    "paying",
    N_("Pay now or later?"),
    (
        Show(
            "standard:13x2,8x3,7x2,6x4,4x2,3x2:20x2,13x2,8,6x3,5x2,4x2,3,2x2",
            N_(
                "Sometimes you must clear a point, by moving all its checkers on, and no roll does "
                "it safely. Pay now, and take the risk, if your opponent's home has blots or is "
                "still growing, and waiting would wreck your own. Pay later if you have good moves "
                "to spare."
            ),
            arrows=((13, 8), (13, 7)),
            marks=(13,),
        ),
        Task(
            "standard:13x2,6x3,4x3,3x3,2x2,1x2:20x2,13x2,8x2,6x3,5x2,4,3,2,1:53",
            "13/10 13/8",
            N_("Pay now: the other home is full of blots, and you are running out of moves."),
        ),
        Task(
            "standard:13x2,8x3,7x2,6x4,4x2,3x2:20x2,13x2,8,6x3,5x2,4x2,3,2x2:64",
            "8/2 6/2",
            N_("Pay later: a hit would lose at once, and you have a safe move that makes a point."),
        ),
    ),
    themes=("pay-now",),
)

BEARING_IN = Lesson(
    "bearing-in",
    N_("Coming home against an anchor"),
    (
        Show(
            "standard:8x2,6x4,5x3,4x3,3x3:24x2,7,6x3,5x3,4x2,3x2,2x2",
            N_(
                "While an opposing checker waits behind you, safety comes before speed. Clear your "
                "points from the rear, leave no gaps, and keep an even number on the highest "
                "point. Check how 6-5 and 6-6 would play next."
            ),
            arrows=((8, 3), (8, 4)),
            marks=(8,),
        ),
        Task(
            "standard:8x2,6x4,5x3,4x3,3x3:24x2,7,6x3,5x3,4x2,3x2,2x2:53",
            "8/5 8/3",
            N_("Clear the rearmost point while you can."),
        ),
        Task(
            "standard:6x2,5x3,4x3,3x3,2x2:24x2,6x3,5x3,4x3,3x2,2x2:63",
            "6/3 6/off",
            N_("Taking two off would leave a blot on the 6-point."),
        ),
        Task(
            "standard:6x3,5x3,4x3,3x2,2x2,1x2:bar,6x3,5x3,4x2,3x2,2x2,1x2:65",
            "6/off 5/off",
            N_("A checker on the bar can hit too. Leave pairs, not blots."),
        ),
    ),
    themes=("bearing-in",),
)

RACING_HOME = Lesson(
    "racing-home",
    N_("Winning the bear-off"),
    (
        Show(
            "standard:8,7,6x4,4x3,3x3,2x3:7,6x4,5x3,4x3,3x2,2x2",
            N_(
                "With no contact, waste nothing. Bring checkers just into your home, to the 6, 5 "
                "and 4-points, and fill the gaps. Then take a checker off whenever you can, and "
                "use other numbers to fill empty points."
            ),
            arrows=((8, 5), (7, 5)),
        ),
        Task(
            "standard:8,7,6x4,4x3,3x3,2x3:7,6x4,5x3,4x3,3x2,2x2:32",
            "8/5 7/5",
            N_("Both come home, and fill the empty 5-point."),
        ),
        Task(
            "standard:6x2,5x2,3x2,2x2,1:6x2,5x2,4x2,3x2:32",
            "3/off 2/off",
            N_("Two checkers off beat any tidying up."),
        ),
    ),
    themes=("bear-off",),
)

SAVING = Lesson(
    "saving",
    N_("Saving and winning gammons"),
    (
        Show(
            "standard:11,9,7,6x4,5x3,4x3,3x2:2x2,1x3",
            N_(
                "A lost game can still cost double. To get one checker off in time, spend every "
                "pip on coming home: land on the 6-point, no deeper, and use small numbers to "
                "cross into the next quarter of the board."
            ),
            arrows=((11, 6), (9, 6), (7, 6)),
            marks=(6,),
        ),
        Task(
            "standard:11,9,7,6x4,5x3,4x3,3x2:2x2,1x3:53",
            "11/6 9/6",
            N_("Two checkers home, and not a pip wasted."),
        ),
        Task(
            "standard:12,8,7,6x4,5x3,4x3,3x2:2x2,1x3:61",
            "12/6 7/6",
            N_("The big number is for the farthest checker, and the 1 brings in another."),
        ),
        Task(
            "standard:8,6x5,5x3,4x3,3x2,1:1x2:41",
            "8/4 1/off",
            N_("One checker off, just in time."),
        ),
        Show(
            "standard:6x2,5x2,4x3,3x3,2x3,1x2:barx2,8x2,7,6x2,5x2,4x2,3x2,2x2",
            N_(
                "A gammon gains 1 point, but a win turned into a loss costs 2. So a risk must win "
                "two more gammons for each game that it loses. Speed that is safe is always "
                "welcome."
            ),
            arrows=((3, 0), (2, 0)),
        ),
        Task(
            "standard:6x2,5x2,4x3,3x3,2x3,1x2:barx2,8x2,7,6x2,5x2,4x2,3x2,2x2:43",
            "4/off 3/off",
            N_("Two off for the gammon, and your home stays closed."),
        ),
    ),
    themes=("gammons",),
)

CHAPTER = Chapter(N_("Endings"), (PAYING, BEARING_IN, RACING_HOME, SAVING))
