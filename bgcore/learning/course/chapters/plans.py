"""The plans of the middle game."""

from bgcore.language import N_
from bgcore.learning.course.lesson import Chapter, Count, Lesson, Show, Task

PIPS = Lesson(
    "pips",
    N_("Counting pips"),
    (
        Show(
            "standard:6x2,5x2,4:8,6x2,3x2",
            N_(
                "The pip count is how far a side has still to go: each checker counts the number "
                "of its point. Here that is 12 + 10 + 4 = 26. The lower count leads the race. Both "
                "start at 167, and an average roll is about 8."
            ),
            arrows=((6, 0), (5, 0), (4, 0)),
        ),
        Count(
            "standard:6x3,5x2,4x2,2:6x2,5x3,3x3",
            "pips",
            (34, 38, 42),
            38,
            N_("18 + 10 + 8 + 2."),
        ),
        Count(
            "standard:13x2,6x2,5x2,4x2,3x2,2x2,1x2:11,8x2,6x3,5x3,4x3,3x3",
            "pips",
            (62, 68, 74),
            68,
            N_("Two on each home point always make 42. Add 26 for the two on 13."),
        ),
        Count(
            "standard:10,6x3,5x3,4x3:9,8,6x3,5x3,4x3",
            "lead",
            (3, 7, 12),
            7,
            N_("Skip what is the same on both sides: 17 against 10."),
        ),
    ),
)

RACE = Lesson(
    "race",
    N_("Racing"),
    (
        Show(
            "standard:20x2,8x2,7x2,6x3,5x2,4x2,3x2:13x3,8x3,7x2,6x3,4x2,3x2",
            N_(
                "When ahead in the race, race: get past your opponent, so that nothing can be hit. "
                "When behind, keep contact: stay where a hit is still possible, since that is your "
                "way back. Count the pips as they will be after your roll."
            ),
            arrows=((20, 10), (20, 10)),
        ),
        Task(
            "standard:20x2,8x2,7x2,6x3,5x2,4x2,3x2:13x3,8x3,7x2,6x3,4x2,3x2:55",
            "20/10(2)",
            N_("This roll puts you 17 pips ahead, so leave."),
        ),
        Task(
            "standard:13x2,8x2,7,6x3,5,3x2,2x2,1x2:13x2,10,7,6x3,5x2,4x2,3x2,2x2:65",
            "13/8 13/7",
            N_("You lead by 16 pips, and now there is no contact left."),
        ),
        Task(
            "standard:21,6x3,5x2,4x4,3x3,2x2:7x2,6x3,3x6,2x2,1x2:53",
            "6/1 4/1",
            N_("You would trail by 14 pips. Stay, and hope for a shot."),
        ),
    ),
    themes=("race",),
)

PRIMES = Lesson(
    "primes",
    N_("Primes"),
    (
        Show(
            "standard:24x2,13x2,8x2,7x2,6x3,5x2,4x2:24x2,13x4,8x3,6x4,5x2",
            N_(
                "Points in a row are a prime. Five are hard to jump, and six cannot be passed at "
                "all. Build them side by side, and keep your checkers in front of the trapped "
                "ones: a checker on your 1-point or 2-point is out of play."
            ),
            arrows=((13, 9),),
            marks=(4, 5, 6, 7, 8),
        ),
        Task(
            "standard:24x2,13x2,10,8x3,6x3,5x2,4x2:24x2,13x4,8x3,6x4,5x2:31",
            "10/7 8/7",
            N_("Filling the gap makes five in a row."),
        ),
        Task(
            "standard:24x2,13x2,10,9,8x2,7x2,6x3,5x2:24x2,13x4,8x3,6x4,5x2:65",
            "10/4 9/4",
            N_("The prime grows at its front, and you give up none of it."),
        ),
    ),
    themes=("prime", "purity"),
)

BLITZ = Lesson(
    "blitz",
    N_("The blitz"),
    (
        Show(
            "standard:24x2,13x3,9,8x2,6x3,3x2,1x2:bar,21,13x5,8x3,6x5",
            N_(
                "A blitz attacks blots in your home before they can anchor, to close every point "
                "and win a gammon. Any home point will do. It needs about ten checkers within "
                "reach, so keep hitting and keep bringing more."
            ),
            arrows=((9, 4), (8, 4), (6, 4)),
            marks=(4,),
        ),
        Task(
            "standard:24x2,13x3,9,8x2,6x3,3x2,1x2:bar,21,13x5,8x3,6x5:52",
            "9/4 6/4",
            N_("Two on the bar against four home points."),
        ),
        Task(
            "standard:24x2,13x3,9,8x2,6x3,3x2,1x2:bar,21,13x5,8x3,6x5:63",
            "13/4",
            N_("Hit even with a lone checker: an anchor would end your attack."),
        ),
        Task(
            "standard:24x2,13x2,10,8x2,6x3,5x2,4,3x2:barx2,13x5,8x3,6x5:51",
            "10/4",
            N_("Cover the blot with a second checker, and a fourth point is closed."),
        ),
    ),
    themes=("attack",),
)

HOLDING = Lesson(
    "holding",
    N_("Holding games"),
    (
        Show(
            "standard:20x2,13x2,8x2,7,6x3,4x2,3x2,2:13x2,8x3,7x2,6x4,4x2,3x2",
            N_(
                "Behind in the race with a high anchor, you wait: that is a holding game. Your "
                "opponent has to bring the last checkers past you, and may leave a shot. Keep the "
                "anchor, and build your home meanwhile, so that a hit will win."
            ),
            arrows=((13, 5), (7, 5)),
            marks=(20,),
        ),
        Task(
            "standard:18x2,13x3,6x2,5x3,3x3,2x2:18x2,6x3,5x2,4x2,3x3,2,1x2:53",
            "13/5",
            N_("A spare checker moves, and you keep both the 18-point and the midpoint."),
        ),
        Task(
            "standard:20x2,9,8x2,7,6x3,4x2,3x2,2x2:11,8x3,7x2,6x3,4x3,3x3:62",
            "20/14 9/7",
            N_("This is the shot that you waited for. Tidy up with the 2."),
        ),
    ),
    themes=("holding",),
)

BACK_GAMES = Lesson(
    "back-games",
    N_("Back games"),
    (
        Show(
            "standard:24x2,22x2,20,13x2,8x2,6x4,5x2:13,9x2,8x2,7x2,6x3,4x3,2x2",
            N_(
                "Far behind, you can play a back game: hold two anchors, and wait for a late shot. "
                "You also need timing: spare pips to play, so that your home is still whole when "
                "it comes. A back game loses many gammons, so it is a last resort."
            ),
            arrows=((20, 13),),
            marks=(22, 24),
        ),
        Task(
            "standard:bar,24x2,22,20,13x2,8x2,6x4,5x2:13x2,10x2,9,8x3,7x2,6x3,4x2:21",
            "bar/22",
            N_("The second anchor makes the back game."),
        ),
        Task(
            "standard:24x2,22x2,20,8,7,6x2,5x2,4x2,3x2:9x2,8x2,7x2,6x3,4x3,2x3:54",
            "20/11",
            N_("Free the spare checker: its pips will keep your home from crumbling."),
        ),
    ),
    themes=("timing",),
)

CONTAINING = Lesson(
    "containing",
    N_("Containing a checker"),
    (
        Show(
            "standard:20,14,9,8x2,7x2,6x2,5x2,4x2,3x2:bar,3x2,2x3,1x3",
            N_(
                "A late hit wins only if you contain that checker, so that it cannot get away. "
                "Build a prime in front of it, and hit it when it reaches the edge. Once your "
                "opponent's home has fallen apart, being hit costs you almost nothing."
            ),
            arrows=((9, 2),),
            marks=(3, 4, 5, 6, 7, 8),
        ),
        Task(
            "standard:18,16,13,11,9,8x2,7x2,6x2,5x2,4x2:22,3x2,2x3,1x3:63",
            "18/9",
            N_("Six in a row: nothing gets out while you hold them."),
        ),
        Task(
            "standard:20,16,13,11,9,7x2,6x2,5x2,4x2,3x2:17,3x2,2x3,1x3:53",
            "13/8 11/8",
            N_("Hit it before it gets away, and complete the prime."),
        ),
    ),
    themes=("contain",),
)

CHAPTER = Chapter(N_("Game plans"), (PIPS, RACE, PRIMES, BLITZ, HOLDING, BACK_GAMES, CONTAINING))
