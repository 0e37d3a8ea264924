"""The rules for players, each part with a picture."""

from typing import NamedTuple

from bgcore.language import N_
from bgcore.ui.shared.narration import TAVLA_TITLE


class Part(NamedTuple):
    title: str
    words: str
    position: str = ""
    """The picture, with White to play."""
    play: str = ""


_START = "24x2,13x5,8x3,6x5"
_NACK = "24x2,23x2,13x4,8x3,6x4"
_TERMS = Part(
    N_("Older words"),
    N_(
        "Older books call the home board the inner table, points 7 to 12 the outer table, and the "
        "7-point the bar-point. Checkers are men or stones, and doubles are doublets."
    ),
)
BOOK = {
    "standard": (
        Part(
            N_("The race"),
            N_(
                "Bring your fifteen checkers round to your home board, points 1 to 6, and take "
                "them all off before your opponent does. You move from 24 down to 1, and your "
                "opponent comes the other way. To begin, each side throws one die; the higher "
                "starts with both."
            ),
            f"standard:{_START}:{_START}",
        ),
        Part(
            N_("Moving"),
            N_(
                "Each die moves one checker that many points: two checkers, or one twice. Doubles "
                "are played four times. You cannot land on two or more opposing checkers, even in "
                "passing. Play both dice if you can; if only one of them, the larger. Here 3-1 "
                "makes the 5-point."
            ),
            f"standard:{_START}:{_START}",
            "8/5 6/5",
        ),
        Part(
            N_("Hitting"),
            N_(
                "A lone checker is a blot. Land on it, and it goes to the bar. A side with a "
                "checker on the bar must enter it in the other's home board before anything else. "
                "Here White enters with a 4, and hits with a 6."
            ),
            "standard:bar,24,13x5,8x3,6x5:24,18,13x5,8x2,6x4,5x2",
            "bar/21 13/7",
        ),
        Part(
            N_("Bearing off"),
            N_(
                "Once all your checkers are home, a die takes one off the point of its number. A "
                "die larger than you need takes one off your highest point. You may move within "
                "your home instead. Here 6-2 takes off two."
            ),
            "standard:5x2,4x3,3x2,2x2,1:6x3,5x3,4x2,3x2,2x2",
            "5/off 2/off",
        ),
        Part(
            N_("Scoring"),
            N_(
                "A game is worth one point. If the loser has taken no checker off it is a gammon, "
                "worth two. If the loser also has a checker on the bar or in the winner's home it "
                "is a backgammon, worth three. You may offer to resign any of these."
            ),
        ),
        Part(
            N_("The cube"),
            N_(
                "Before you roll you may offer to double the stakes. Your opponent passes and "
                "loses the present value, or takes and alone may double next. In a match, nobody "
                "doubles in the one game after a side first comes within a point of winning: the "
                "Crawford game."
            ),
        ),
        Part(
            N_("Optional rules for money"),
            N_(
                "Jacoby: gammons count only once a double has been taken. Beavers: a doubled side "
                "may redouble at once and keep the cube. Automatic doubles: a tied opening throw "
                "turns the cube."
            ),
        ),
        Part(
            TAVLA_TITLE,
            N_(
                "In Turkey and Greece there is no cube, and a backgammon counts as a gammon: two "
                "points. The opening throw only decides who starts. That side rolls both dice "
                "again, and may roll a double. After that, the winner of each game starts the "
                "next. A match is usually to 5 or 7 points."
            ),
        ),
        _TERMS,
    ),
    "dutch": (
        Part(
            N_("Enter all fifteen"),
            N_(
                "Dutch is backgammon from an empty board. Your checkers start in hand and enter "
                "as if from the bar: a 1 on the 24-point, a 6 on the 19-point. All must have "
                "entered before any moves on. A checker on the bar enters before one in hand."
            ),
            "dutch:handx11,24,22x2,19:handx11,23x2,21,20",
            "hand/19 hand/24",
        ),
        Part(
            N_("Earn the right to hit"),
            N_(
                "Until one of your checkers has reached your home board you may not hit, and an "
                "opposing blot blocks you. The right starts with the very next step, and is never "
                "lost. Here the 2 brings a checker home, so the 3 may hit."
            ),
            "dutch:24x3,22x4,21x3,19x3,13,8:24x4,23x3,22x3,21x2,20x2,15",
            "8/6 13/10",
        ),
        Part(
            N_("The rest is backgammon"),
            N_(
                "Moving, bearing off, gammons and the cube are the same. For a backgammon, a "
                "checker in hand counts as one on the bar."
            ),
        ),
        _TERMS,
    ),
    "acey-deucey": (
        Part(
            N_("Enter when you like"),
            N_(
                "Checkers move as in backgammon, but all start in hand. Enter them whenever you "
                "wish; even a hit checker may wait, unless you play “bar first”. All must be home "
                "before you bear off. The side that starts picks the table on which it enters."
            ),
            "acey-deucey:handx10,22x2,19x2,13:handx10,24,21x2,16x2",
            "hand/22 13/8",
        ),
        Part(
            N_("The acey-deucey"),
            N_(
                "A throw of 1-2 has three stages. Play the 1 and the 2; name any double and play "
                "it; then roll again. If you cannot play a stage in full, play what you can, and "
                "your turn ends there. Here White has named 5-5."
            ),
            "acey-deucey:handx7,24,23,19x2,13x2,10x2:handx9,24x2,21x2,16x2",
            "13/8(2) 10/5(2)",
        ),
        Part(
            N_("Paying by the checker"),
            N_(
                "There is no cube and no gammon. The loser pays a point for each checker not "
                "borne off, so every checker saved counts. With “stake doubles”, every 1-2 thrown "
                "doubles the payment. Here White wins seven points."
            ),
            "acey-deucey:3:6x2,5x2,4,3,2",
            "3/off",
        ),
        _TERMS,
    ),
    "nackgammon": (
        Part(
            N_("Four checkers back"),
            N_(
                "Nackgammon is backgammon from another start. One checker from the midpoint and "
                "one from the 6-point begin on the 23-point instead."
            ),
            f"nackgammon:{_NACK}:{_NACK}",
        ),
        Part(
            N_("Longer battles"),
            N_(
                "Moving, hitting, gammons and the cube are the same. With four checkers back an "
                "anchor comes early, and few games are a plain race. Here 4-3 makes the 20-point."
            ),
            f"nackgammon:{_NACK}:{_NACK}",
            "24/20 23/20",
        ),
        _TERMS,
    ),
    "hypergammon": (
        Part(
            N_("Three checkers"),
            N_(
                "Hypergammon is backgammon with three checkers a side, which start on the 24-, "
                "23- and 22-points. Bring them home and take them off."
            ),
            "hypergammon:24,23,22:24,23,22",
        ),
        Part(
            N_("One hit decides"),
            N_(
                "Moving, hitting and the cube are the same. So are gammons and backgammons, which "
                "come far more often. Here 6-4 hits."
            ),
            "hypergammon:20,13,8:22,15,6",
            "20/14 14/10",
        ),
        _TERMS,
    ),
}
