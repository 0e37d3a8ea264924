"""The first few moves."""

from bgcore.language import N_
from bgcore.learning.course.lesson import OPENING, START, Chapter, Lesson, Show, Task

POINTS = Lesson(
    "points",
    N_("Making points"),
    (
        Show(
            OPENING,
            N_(
                "Points block your opponent and give your checkers safe places to land. The best "
                "are the 5-point, the 4-point and the 7-point, also called the bar-point. Make "
                "them when you can."
            ),
            arrows=((8, 5), (6, 5)),
            marks=(4, 5, 7),
        ),
        Task(
            f"{OPENING}:42",
            "8/4 6/4",
            N_(
                "A home point blocks now, and makes every later hit hurt more. Your home is also "
                "called your board, and the more points you own there, the stronger it is."
            ),
        ),
        Task(
            f"{OPENING}:61",
            "13/7 8/7",
            N_("The bar-point gives you three points in a row."),
        ),
        Task(
            f"standard:24x2,13x3,10,9,8x3,6x5:{START}:53",
            "10/5 8/5",
            N_("The 5-point is worth far more than the 3-point."),
        ),
    ),
    themes=("points",),
)

BUILDERS = Lesson(
    "builders",
    N_("Builders and stacks"),
    (
        Show(
            f"standard:24x2,13x3,10,9,8x3,6x5:{START}",
            N_(
                "A point needs only two checkers; the rest are spares. Spread out, they are "
                "builders, and many rolls make a new point. Piled up in a stack, they do little. "
                "Early on, a small risk is a fair price for builders."
            ),
            arrows=((10, 5), (9, 5), (8, 5), (6, 5)),
        ),
        Task(
            f"standard:24x2,13x3,10,9,8x3,6x5:{START}:41",
            "9/5 6/5",
            N_("A builder and a spare from the tall stack make your best point."),
        ),
        Task(
            f"standard:24x2,13x3,10,9,8x3,6x5:{START}:62",
            "10/4 6/4",
            N_("This makes a home point and puts the stack on the 6-point to work."),
        ),
        Show(
            f"{OPENING}:43",
            N_(
                "Your back checkers are those that start on 24. When an opening roll makes no good "
                "point, split them: move just one up, and bring down a builder with the other die. "
                "With a 6-5, run one to 13."
            ),
            arrows=((24, 21), (13, 9)),
        ),
        Task(
            f"{OPENING}:55",
            "13/3(2)",
            N_("The spares come from the stack on 13, the midpoint, and you keep the 8-point."),
        ),
    ),
    themes=("distribution",),
)

ANCHORS = Lesson(
    "anchors",
    N_("Anchors"),
    (
        Show(
            "standard:24,20,13x4,9,8x3,6x5:24x2,13x3,10,9,8x2,6x4,4x2",
            N_(
                "A point that you own in your opponent's home is an anchor. With one you can "
                "always enter, and never be shut out. High anchors, on the 20-point or the "
                "21-point, are the best, so split your back checkers early and try to make one."
            ),
            arrows=((24, 20),),
            marks=(20,),
        ),
        Task(
            "standard:24,20,13x4,9,8x3,6x5:24x2,13x3,10,9,8x2,6x4,4x2:31",
            "24/20",
            N_("With an attack coming, the anchor matters even more than your 5-point."),
        ),
        Task(
            "standard:24,21,13x5,8x3,6x5:24x2,13x3,11,8x3,6x4,5x2:53",
            "24/21 13/8",
            N_("Two blots become a high anchor, safe for the rest of the game."),
        ),
        Task(
            "standard:20x2,13x4,8x3,6x4,4x2:24x2,13x2,10,9,8x2,6x3,4x2,3x2:64",
            "8/2 6/2",
            N_("Even a hit is not worth your anchor against this strong home."),
        ),
    ),
    themes=("anchor",),
)

ESCAPING = Lesson(
    "escaping",
    N_("Escaping"),
    (
        Show(
            "standard:22,13x4,8x3,6x3,5x2,4x2:24x2,13x4,8x3,6x4,4x2",
            N_(
                "Your back checkers have the longest way, and each new opposing point makes it "
                "harder. A last one has no anchor to hope for: run it when you can. Against a wall "
                "of points, first step up to its edge, from where a 6 jumps it."
            ),
            arrows=((22, 13),),
        ),
        Task(
            "standard:22,13x4,8x3,6x3,5x2,4x2:24x2,13x4,8x3,6x4,4x2:54",
            "22/13",
            N_(
                "Your last back checker is safe, and you lead the race: you have less far to go "
                "than your opponent."
            ),
        ),
        Task(
            "standard:24,13x3,8x3,6x4,5x2,4x2:24x2,13x2,8x2,7x2,6x3,5x2,4x2:52",
            "24/22 13/8",
            N_("From 24 no die gets past the wall. From 22, any 6 does."),
        ),
        Task(
            "standard:22,13x3,8x3,6x4,5x2,4x2:24x2,13x2,8x2,7x2,6x3,5x2,4x2:63",
            "22/13",
            N_("You may not get another 6 in time."),
        ),
    ),
    themes=("back-checkers",),
)

CHAPTER = Chapter(N_("The opening"), (POINTS, BUILDERS, ANCHORS, ESCAPING))
