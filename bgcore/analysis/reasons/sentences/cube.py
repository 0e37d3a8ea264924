"""Why a cube decision was wrong. The doubler is the side that doubles, or could."""

from bgcore.language import N_

SENTENCES = {
    "cube-double": N_("Double while the opponent can still take: next turn may be too late."),
    "cube-double-race": N_(
        "The lead in the race is big enough to double, and the opponent can still take."
    ),
    "cube-last-rolls": N_(
        "In the last rolls there is no later chance to double, so a small edge is enough."
    ),
    "cube-cash": N_(
        "Cash the game: the opponent should pass, and playing on gives them chances for free."
    ),
    "cube-not-too-good": N_(
        "Cash the game: the opponent should pass, and the gammons do not pay for the risk of "
        "playing on."
    ),
    "cube-cash-jacoby": N_(
        "Cash the game: the opponent should pass, and under the Jacoby rule playing on wins no "
        "gammon."
    ),
    "cube-after-crawford": N_(
        "After the Crawford game the trailer should double at once: a loss ends the match anyway,"
        " and a win counts twice."
    ),
    "cube-free": N_(
        "A loss ends the match anyway, so the redouble costs nothing, and a win counts twice."
    ),
    "cube-too-good": N_(
        "Too good to double: the opponent would pass, and playing on for a gammon is worth more."
    ),
    "cube-too-good-take": N_(
        "Too good to double: playing on for a gammon is worth more than a take or a pass."
    ),
    "cube-underdog": N_(
        "Do not double as the underdog: it raises the stake and gives the cube away."
    ),
    "cube-early": N_("Too early to double: the edge is not worth giving the opponent the cube."),
    "cube-keep": N_(
        "Keep the cube: a redouble needs more, since it lets the opponent use the cube again."
    ),
    "cube-take": N_("Take: there are enough winning chances left, and passing costs more."),
    "cube-pass": N_("Pass: there are too few winning chances to play for twice the stake."),
    "cube-pass-gammons": N_(
        "Pass because of the gammons: the wins alone would be about enough to take."
    ),
    "cube-free-drop": N_(
        "Use the free drop: the trailer needs an even number of points, so a pass costs almost "
        "nothing."
    ),
    "cube-no-free-drop": N_(
        "There is no free drop: the trailer needs an odd number of points, so a pass saves them a"
        " game."
    ),
    "cube-beaver": N_("Beaver: with the cube in hand, the taker is the favourite."),
    "cube-wrong-beaver": N_(
        "Even with the cube the taker is the underdog, so a beaver only costs more."
    ),
    "cube-wins": N_("The doubler wins {win:.0%} of games."),
    "cube-gammons": N_("The doubler wins {win:.0%} of games, and a gammon in {won:.0%}."),
    "take-point": N_("The taker wins {has:.1%}, and needs about {needs:.1%} here."),
    "take-point-gammons": N_(
        "The taker wins {has:.1%}, and against these gammons needs about {needs:.1%} here."
    ),
    "for-money": N_(
        "For money it would be “{verdict}”, but the doubler is {mine}-away and the taker "
        "{theirs}-away."
    ),
    "score-take-point": N_(
        "At this score the take point without gammons or redoubles is {needs:.0%}, and for money "
        "25%."
    ),
    "score-their-gammons": N_(
        "Here the taker's gammons are worth {worth:.2f} of a win, and for money 0.5."
    ),
    "score-no-gammons": N_(
        "After a double the doubler's gammons count for nothing, since any win takes the match."
    ),
    "score-dead-cube": N_("After a take the taker has no use for the cube or for gammons."),
    "score-recube": N_(
        "The taker trails and could redouble early, for points that the doubler cannot use."
    ),
    "market": N_(
        "The doubler wins {win:.0%} of games, and after {share:.0%} of the next exchanges the "
        "opponent would no longer take."
    ),
    "market-gammons": N_(
        "The doubler wins {win:.0%} of games and a gammon in {won:.0%}, and after {share:.0%} of "
        "the next exchanges the opponent would no longer take."
    ),
    "market-small": N_(
        "The doubler wins {win:.0%} of games, and waiting costs little: only {share:.0%} of the"
        " next exchanges lead to a pass."
    ),
    "cube-too-few": N_(
        "The doubler wins {win:.0%} of games, and would need about {needs:.0%} to double here."
    ),
    "score-decides": N_(
        "The score decides: with the doubler {mine}-away and the taker {theirs}-away it is "
        "“{verdict}”, but for money “{for_money}”."
    ),
    "score-widens": N_(
        "The score decides: with the doubler {mine}-away and the taker {theirs}-away it is "
        "clearly “{verdict}”, and for money much closer."
    ),
    "score-gammons": N_(
        "The doubler wins a gammon in {won:.0%} of games, and here each is worth {worth:.2f} of"
        " a win instead of the usual 0.5."
    ),
    "score-no-recube": N_("The taker leads the match, and so has little use for a redouble."),
}

UNNAMED = {
    "cube-double": N_("The opponent can still take, and next turn may be too late."),
    "cube-take": N_("There are enough winning chances left, and passing costs more."),
    "cube-pass": N_("There are too few winning chances to play for twice the stake."),
    "cube-pass-gammons": N_(
        "The gammons cost too much: the wins alone would be about enough to take."
    ),
    "cube-beaver": N_("With the cube in hand, the taker is the favourite."),
}
"""In place of the sentences that begin with their choice's name, where that has just been said."""

LEAD_INS = {
    "by-race": N_("The pip count decides:"),
    "by-race-and-threats": N_("Race and threats decide together:"),
    "by-rolls": N_("The number of checkers decides:"),
    "by-attack": N_("The attack decides:"),
    "by-threats": N_("The threats decide:"),
    "by-gammons": N_("The gammons decide:"),
    "by-position": N_("The position decides:"),
    "by-defence": N_("The taker's defence decides:"),
    "by-work": N_("What decides is the work still to do:"),
}
"""Each begins a sentence that the facts after it complete."""

FACTS = {
    "race-level": N_("The race is level, with a pip count of {mine} to {theirs}."),
    "race-ahead": N_("The doubler leads the race by {pips} pips, {mine} to {theirs}."),
    "race-behind": N_("The doubler trails in the race by {pips} pips, {mine} to {theirs}."),
    "race-share": N_("The doubler leads the race by {share:.0%}, {mine} pips to {theirs}."),
    # Only in reviews that an earlier release stored.
    "checkers-left": N_("Checkers left: {mine} for the doubler, {theirs} for the taker."),
    "taker-on-bar": N_("The taker has {count} on the bar against a {board}-point board."),
    "doubler-on-bar": N_("The doubler has {count} on the bar against a {board}-point board."),
    "threat-hits": N_("The doubler threatens to hit with {shots} of 36 rolls."),
    "doubler-prime": N_("The taker is behind a prime of {row} points."),
    "doubler-blockade": N_(
        "The doubler holds {count} blocking points in front of the taker's back checkers."
    ),
    "doubler-board": N_("The doubler has the stronger board, {mine} points to {theirs}."),
    "doubler-escaped": N_("The doubler's back checkers have escaped."),
    "taker-no-anchor": N_("The taker has no anchor."),
    "taker-buried": N_("The taker has {count} checkers buried on the two lowest points."),
    "taker-anchor": N_("The taker has an anchor on the {anchor}-point."),
    "taker-blockade": N_(
        "The taker holds {count} blocking points in front of the doubler's back checkers."
    ),
    "taker-prime": N_("The doubler has still to escape a prime of {row} points."),
    "doubler-back": N_("The doubler still has {count} at the back to bring round."),
    "taker-back": N_("The taker still has {count} at the back to bring round."),
    "doubler-to-clear": N_("The doubler still has outside points to clear, {count} in all."),
    "taker-board": N_("The taker has a {board}-point board, should a hit come."),
    "race-narrow": N_("The doubler leads by only {pips} pips, {mine} to {theirs}."),
    "rolls-left": N_("The doubler rolls first, with a checker count of {mine} to {theirs}."),
    "taker-open": N_("The taker has no anchor against {zone} checkers in attacking range."),
}
"""Two of these in a row make one sentence."""
