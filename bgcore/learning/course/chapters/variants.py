"""The other rule sets."""

from bgcore.language import N_
from bgcore.learning.course.lesson import Chapter, Lesson, Show, Task

NACKGAMMON = Lesson(
    "nackgammon",
    N_("Nackgammon"),
    (
        Show(
            "nackgammon:24x2,23x2,13x4,8x3,6x4:24x2,23x2,13x4,8x3,6x4",
            N_(
                "The rules are the same, but each side starts with four checkers back. Quick races "
                "and blitzes are rare. Fight for a high anchor, and build your prime with "
                "patience."
            ),
            arrows=((24, 20), (23, 20)),
            marks=(23, 24),
        ),
        Task(
            "nackgammon:24x2,23x2,13x4,8x3,6x4:24x2,23x2,13x4,8x3,6x4:43",
            "24/20 23/20",
            N_("The best anchor, on the first roll."),
        ),
        Task(
            "nackgammon:24x2,23x2,13x4,8x3,6x4:24x2,23x2,13x4,8x3,6x4:65",
            "24/18 23/18",
            N_("Running one checker gains little with three left behind. Make a point."),
        ),
    ),
)

HYPERGAMMON = Lesson(
    "hypergammon",
    N_("Hypergammon"),
    (
        Show(
            "hypergammon:24,23,22:24,23,22",
            N_(
                "Each side has only three checkers. Nothing can be blocked for long, so the game "
                "is about shots and the race. One late hit turns it around, and gammons are "
                "common."
            ),
            arrows=((24, 18), (23, 18)),
        ),
        Task(
            "hypergammon:20,13,6:22,16,9:43",
            "13/9/6",
            N_("Hit, and go on to safety."),
        ),
        Task(
            "hypergammon:22,8,5:23,14,6:21",
            "8/5",
            N_("Pair up. A hit deep in your home gains little and risks a lot."),
        ),
    ),
)

DUTCH = Lesson(
    "dutch",
    N_("Dutch"),
    (
        Show(
            "dutch:24x3,22x4,21x3,19x3,13,8:24x4,23x3,22x3,21x2,20x2,15",
            N_(
                "All checkers start off the board, and all must enter before any moves on. You may "
                "not hit until one of yours has reached home; until then even a blot blocks you. "
                "So hurry one checker home."
            ),
            arrows=((8, 6),),
            marks=(10,),
        ),
        Task(
            "dutch:24x3,22x4,21x3,19x3,13,8:24x4,23x3,22x3,21x2,20x2,15:32",
            "8/6 13/10",
            N_("Once earned, the right to hit is never lost."),
            guide=N_("Bring the checker on 8 home with the 2, then hit from 13 with the 3."),
        ),
        Task(
            "dutch:24x3,22x4,21x3,19x3,13,7:24x4,23x3,22x3,21x2,20x2,15:31",
            "7/6 13/10",
            N_("First home, then the hit."),
        ),
    ),
)

ACEY_DEUCEY = Lesson(
    "acey-deucey",
    N_("Acey-Deucey"),
    (
        Show(
            "acey-deucey:handx11,22x2,20x2:handx11,24x2,19x2",
            N_(
                "All checkers start off the board, and enter when you like. After playing a 1-2 "
                "you name any double, play it, and roll again, but only if you could play it all. "
                "There is no cube: the loser pays a point for each checker left."
            ),
            arrows=((26, 24), (26, 23)),
        ),
        Task(
            "acey-deucey:6x2,5x2,2:6x3,5x2:choose",
            "choose 6",
            N_("Four checkers off, and another roll to come."),
            guide=N_("You have played a 1-2. Name the double that takes off the most checkers."),
        ),
        Task(
            "acey-deucey:24,6x3,5x3,4x2,3x2,2x2,1x2:13x2,7x2,5x2,4x3,3x3,2x3:choose",
            "choose 5",
            N_("Only 5s get out, and all four can be played, so you roll again."),
        ),
    ),
    themes=("extra-roll",),
)

CHAPTER = Chapter(N_("Other games"), (NACKGAMMON, HYPERGAMMON, DUTCH, ACEY_DEUCEY))
