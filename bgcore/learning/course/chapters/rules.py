"""The controls and the rules."""

from bgcore.language import N_
from bgcore.learning.course.lesson import OPENING, START, Chapter, Lesson, Show, Slip, Task

MOVING = Lesson(
    "moving",
    N_("Moving"),
    (
        Show(
            OPENING,
            N_(
                "You are White, and the 24 triangles are called points. Your checkers travel from "
                "24 down to 1, and Black's go the other way. Bring all fifteen to your home, "
                "points 1 to 6, and take them off first to win."
            ),
            arrows=((24, 13), (13, 7), (8, 3)),
            marks=(1, 2, 3, 4, 5, 6),
        ),
        Task(
            f"{OPENING}:31",
            "8/5 6/5",
            N_(
                "Two checkers together make a point. You now own the 5-point, and your opponent "
                "cannot land there. Players write this play as 8/5 6/5."
            ),
            guide=N_(
                "Each die moves a checker that many points. Play the 3 from point 8 and the 1 from "
                "point 6."
            ),
            by_taps=N_(
                "A tap on a checker plays the first die: the left one, or the upper. Tap 8, then 6."
            ),
        ),
        Task(
            f"{OPENING}:65",
            "24/13",
            N_(
                "Each die is a step of its own, so the checker needs a place to stop on the way: a "
                "point that your opponent does not own."
            ),
            guide=N_("One checker may use both dice. Move one from 24 to 13."),
            by_taps=N_("Drag it all the way, or tap it once for each die."),
        ),
        Task(
            f"{OPENING}:66",
            "24/18(2) 13/7(2)",
            N_("Doubles move far, and often make two points at once."),
            guide=N_(
                "Two equal dice are a double, which is played four times. Move two checkers from "
                "24 and two from 13."
            ),
        ),
        Task(
            f"{OPENING}:61",
            "13/7 8/7",
            N_(
                "You may play the dice in either order. Until you swap them, the higher one is "
                "first."
            ),
            guide=N_("Make the 7-point, and start with the 1, from 8."),
            by_taps=N_(
                "The 6 is the first die, so tap the dice: they swap places. Then tap 8 and 13."
            ),
            swaps=True,
        ),
        Task(
            f"{OPENING}:42",
            "8/4 6/4",
            N_(
                "Undo takes back one step at a time, so you can try a play and look at it before "
                "you confirm."
            ),
            guide=N_("Now make the 4-point, from 8 and 6."),
            by_taps=N_("There is a short cut: tap the empty point, and both checkers go there."),
            slip=Slip(
                13,
                4,
                N_(
                    "A slip of the finger has moved a checker from 13 to 9. Nothing counts until "
                    "you confirm, so press Undo."
                ),
            ),
        ),
    ),
)

HITTING = Lesson(
    "hitting",
    N_("Hitting"),
    (
        Show(
            f"standard:{START}:24,18,13x4,11,8x3,6x5",
            N_(
                "A lone checker is a blot. Land on an opposing blot and you hit it: it goes to the "
                "bar, the ridge in the middle, to start its whole way again."
            ),
            arrows=((13, 7),),
            marks=(7,),
        ),
        Task(
            f"standard:{START}:24,18,13x4,11,8x3,6x5:61",
            "13/7 8/7",
            N_("You hit, and left no blot of your own. A star marks a hit: 13/7*."),
            guide=N_("Hit from 13 with the 6, and join that checker from 8 with the 1."),
        ),
        Task(
            f"standard:{START}:24x2,13x4,9,8x3,6x5:62",
            "24/16",
            N_("One checker can use both dice to hit."),
        ),
    ),
)

ENTERING = Lesson(
    "entering",
    N_("Entering from the bar"),
    (
        Show(
            "standard:bar,24,13x5,8x3,6x5:24x2,13x4,8x2,6x5,5x2",
            N_(
                "A checker on the bar must enter, or come back in, before any other moves. A 1 "
                "enters on 24, a 6 on 19. Points that your opponent owns are closed, and if both "
                "dice are blocked you lose the turn."
            ),
            arrows=((25, 21),),
            marks=(19, 20),
        ),
        Task(
            "standard:bar,24,13x5,8x3,6x5:24x2,13x4,8x2,6x5,5x2:53",
            "bar/22 13/8",
            N_("The more home points a side owns, the worse it is to be hit by it."),
            guide=N_("The 5 is blocked. Enter with the 3, then play the 5 from 13."),
        ),
        Task(
            "standard:bar,24,13x5,8x3,6x5:24x2,13x4,8x3,6x4,5,4:41",
            "bar/21/20",
            N_("You may hit as you enter, and hit again with the other die."),
        ),
        Task(
            "standard:24,13,1x13:22x2,18x2,7x2,6x9:64",
            "24/20/14",
            N_("If only one die can be played, it must be the larger where there is a choice."),
            guide=N_(
                "You must play both dice if there is a way. Every 6 is blocked for now, so start "
                "with the right 4."
            ),
        ),
    ),
    themes=("entering",),
)

BEARING_OFF = Lesson(
    "bearing-off",
    N_("Bearing off"),
    (
        Show(
            "standard:6x3,5x3,4x3,3x2,2x2,1x2:13x2,8x3,6x4,5x3,4x3",
            N_(
                "Once all your checkers are home, you bear off: each die takes one off its point. "
                "A win is worth 1 point. If the loser has none off it is a gammon, worth 2. If one "
                "is also still in your home or on the bar, it is a backgammon, worth 3."
            ),
            arrows=((6, 0), (4, 0)),
        ),
        Task(
            "standard:6,4,2,1:4,3,2:42",
            "4/off 2/off",
            N_("You may also move inside your home, but taking checkers off is faster."),
            guide=N_("Take off the checkers on 4 and 2."),
        ),
        Task(
            "standard:4,3,2,1:3,2,1:62",
            "4/off 2/off",
            N_("With the 6-point and the 5-point empty, a 6 takes the highest checker."),
        ),
        Task(
            "standard:8,5x2,3x2,1:6x2,5x2,4x2:52",
            "8/6 5/off",
            N_("The 2 brings the last checker home, so the 5 can take one off."),
        ),
    ),
)

CHAPTER = Chapter(N_("The rules"), (MOVING, HITTING, ENTERING, BEARING_OFF))
