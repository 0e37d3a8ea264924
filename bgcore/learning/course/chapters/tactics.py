"""Shots, hits and when to risk them."""

from bgcore.language import N_
from bgcore.learning.course.lesson import START, Chapter, Count, Lesson, Show, Task

SHOTS = Lesson(
    "shots",
    N_("Counting shots"),
    (
        Show(
            "standard:8,6x4,5x3,4x3,3x2,1x2:23,6x3,5x3,4x3,3x2,2x2,1",
            N_(
                "A shot is a chance to hit. Two dice fall in 36 ways. A given number shows in 11 "
                "of them, and combinations add more. A blot within six points is a direct shot, "
                "hit by 11 to 17 rolls. Further away it is an indirect shot, hit by 6 at most."
            ),
            arrows=((2, 8),),
            marks=(8,),
        ),
        Count(
            "standard:7,5x4,4x3,3x3,2x2,1x2:19,6x3,5x3,4x3,3x2,2x2,1",
            "shots",
            (6, 11, 12),
            11,
            N_("Only a 1 hits: 1-1, and five other rolls that can each fall in two ways."),
        ),
        Count(
            "standard:12,5x4,4x3,3x3,2x2,1x2:19,6x3,5x3,4x3,3x2,2x2,1",
            "shots",
            (11, 14, 17),
            17,
            N_("Eleven rolls show a 6. Add 5-1 and 4-2, twice each, and 3-3 and 2-2."),
        ),
        Count(
            "standard:14,5x4,4x3,3x3,2x2,1x2:19,6x3,5x3,4x3,3x2,2x2,1",
            "shots",
            (2, 6, 12),
            6,
            N_("Eight away: 6-2 and 5-3, twice each, and 4-4 and 2-2."),
        ),
    ),
)

SAFETY = Lesson(
    "safety",
    N_("Playing safe"),
    (
        Show(
            "standard:13x4,11,8x3,6x3,5x2,4x2:24x2,13x2,8x2,6x3,5x2,4x2,3x2",
            N_(
                "When you lead and your opponent has a strong home, one hit can lose the game. "
                "Look for a play with no blot. If there is none, leave the fewest shots: out of "
                "direct range, or else as close as you can."
            ),
            arrows=((11, 5),),
            marks=(11,),
        ),
        Task(
            "standard:13x4,11,8x3,6x3,5x2,4x2:24x2,13x2,8x2,6x3,5x2,4x2,3x2:51",
            "11/5",
            N_("No blot is left, and the checker is still useful."),
        ),
        Task(
            "standard:13,8x2,6x4,5x2,4x3,3x3:18x2,6x3,5x2,4x2,3x2,2x2,1x2:43",
            "13/6",
            N_("The straggler gets past the anchor, and nothing can be hit."),
        ),
        Task(
            "standard:14,4x3,3x3,2x4,1x4:19,5x3,4x2,3x4,2x2,1x3:42",
            "14/8",
            N_("Two away is hit by 12 rolls, and four away by 15."),
        ),
    ),
    themes=("shots",),
)

TEMPO = Lesson(
    "tempo",
    N_("Hitting and tempo"),
    (
        Show(
            "standard:24,20,13x4,9,8x3,6x5:24,21,13x3,10,9,8x3,6x5",
            N_(
                "A hit gains in the race, most of all on your opponent's side of the board. It "
                "also gains a tempo: half of the next roll goes on entering, not on attacking you. "
                "In the opening, when in doubt, hit."
            ),
            arrows=((20, 16), (20, 15), (6, 4)),
        ),
        Task(
            f"standard:{START}:24x2,13x4,11,8x3,6x4,5:31",
            "24/20",
            N_(
                "This hit sets your opponent back a long way, and takes away the start of their "
                "best point."
            ),
        ),
        Task(
            f"standard:{START}:24,20,13x4,10,8x3,6x5:31",
            "8/5 6/5",
            N_("Best of all is to hit with two checkers, and make the point at once."),
        ),
        Task(
            "standard:24,20,13x4,9,8x3,6x5:24,21,13x3,10,9,8x3,6x5:41",
            "20/16/15",
            N_("With two on the bar, your opponent's whole roll goes on entering."),
        ),
    ),
    themes=("tempo",),
)

BOLD = Lesson(
    "bold",
    N_("Bold or safe?"),
    (
        Show(
            "standard:20x2,24,13x3,8x2,6x3,5x2,4x2:22,13x4,8x4,6x4,3,2",
            N_(
                "Ask what a hit would cost you. Play boldly with an anchor, with more checkers "
                "back, or with the stronger home, above all if there are blots in the other one. "
                "When these favour your opponent, play safe."
            ),
            arrows=((13, 3),),
            marks=(20, 22, 23),
        ),
        Task(
            "standard:20x2,24,13x3,8x2,6x3,5x2,4x2:22,13x4,8x4,6x4,3,2:64",
            "13/3",
            N_("You have an anchor and the better home, so an exchange of hits suits you."),
        ),
        Task(
            "standard:24,13x5,8x4,6x5:24,23,20x2,13x2,8x2,6x3,5x2,4x2:43",
            "13/6",
            N_("No anchor, the weaker home and a lead to lose: ugly, but safe."),
        ),
        Task(
            "standard:24x2,20x2,13x4,8x2,6x5:24,13x5,8x4,6x5:51",
            "13/8 6/5",
            N_("With four back and an anchor, a fifth costs little. Start your best point."),
        ),
    ),
    themes=("boldness",),
)

DUPLICATION = Lesson(
    "duplication",
    N_("Duplication"),
    (
        Show(
            "standard:16,9,8x2,6x3,4x2,3x2,2x2,1x2:20x2,13x2,6x3,5x2,4x2,3x2,2x2",
            N_(
                "A die can be played only once. If you must leave two targets, let both need the "
                "same number: that is duplication. Here a 4 hits either blot, so your opponent has "
                "far fewer good rolls."
            ),
            arrows=((5, 9), (12, 16)),
        ),
        Task(
            "standard:16,15,8x2,6x3,4x2,3x2,2x2,1x2:20x2,13x2,6x3,5x2,4x2,3x2,2x2:42",
            "15/9",
            N_("Both blots are four away, and only 17 rolls hit."),
        ),
        Task(
            "standard:17,13,8x2,6x3,4x2,3x2,2x2,1x2:20x2,13x2,6x3,5x2,4x2,3x2,2x2:21",
            "13/10",
            N_("Now both hits need a 5."),
        ),
    ),
    themes=("duplication",),
)

CHAPTER = Chapter(N_("Tactics"), (SHOTS, SAFETY, TEMPO, BOLD, DUPLICATION))
