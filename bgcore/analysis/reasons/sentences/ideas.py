"""The plans and principles with which the reason for a play begins."""

from bgcore.language import N_

SENTENCES = {
    "idea-enter": N_("Get the checkers into play."),
    "idea-right-to-hit": N_("The side that may hit first controls the game."),
    "idea-hit": N_("Hit: it gains ground in the race and sets the opponent's plans back."),
    "idea-take-shot": N_("This is the shot to wait for, and the board is ready: hit."),
    "idea-right-hit": N_("Hit the checker that has the most to lose."),
    "idea-front-checker": N_("Hit the front checker, on the point that both sides want."),
    "idea-two-on-bar": N_(
        "Attack: with two checkers on the bar, the opponent has no time for anything else."
    ),
    "idea-lone-checker": N_("Attack the last back checker before it escapes."),
    "idea-attack": N_(
        "With the stronger board and {zone} checkers in the zone, the plan is to attack."
    ),
    "idea-no-anchor": N_("Attack the blot before the opponent can anchor there."),
    "idea-point-on": N_("Attack: make a home point on the blot's head."),
    "idea-second-checker": N_("Go after another checker while the opponent is on the bar."),
    "idea-no-gammon-won": N_("At this score winning a gammon adds little, so play for the win."),
    "idea-no-gammon-lost": N_("At this score losing a gammon costs little, so play for the win."),
    "idea-fight": N_("Fight for a good point before the opponent makes it."),
    "idea-tempo": N_("Hit for tempo: entering takes half of the opponent's roll."),
    "idea-close-board": N_(
        "The plan is to attack: against a checker on the bar, every home point counts."
    ),
    "idea-ammunition": N_("An attack needs ammunition: bring more checkers to bear."),
    "idea-build-board": N_(
        "The plan is to wait for a shot, so build the board that will make a hit count."
    ),
    "idea-save-board": N_("Timing: a later hit only wins if the board is still there."),
    "idea-keep-in-play": N_("Timing: keep the checkers in play for when the shot comes."),
    "idea-outfield": N_("Hold the outfield, to make the opponent's way home harder."),
    "idea-link": N_("Keep a landing place for the back checkers."),
    "idea-landing": N_("The plan is to come home safely, and that takes landing places."),
    "idea-block-sixes": N_("Block the opponent's sixes."),
    "idea-keep-point": N_("Do not give up a point that is still doing a job."),
    # Only in reviews that an earlier release stored.
    "idea-better-point": N_("With a choice of points, make the one that does the most."),
    "idea-home-point": N_(
        "Build the board: a home point lasts, and makes every later hit count for more."
    ),
    "idea-blocking-point": N_("Take a point that blocks the opponent's back checkers."),
    "idea-safe-point": N_("Take a point: it is safe now, and a landing place later."),
    "idea-prime": N_("The plan is to prime: points in a row keep the opponent's back checkers in."),
    "idea-extend-prime": N_("Extend a prime from the back."),
    "idea-purity": N_(
        "Keep the position pure: a checker played deep can no longer help to make the good points."
    ),
    "idea-unstack": N_("Put the stacked checkers to work."),
    "idea-slot": N_("Start the point that is needed next, to cover it next turn."),
    "idea-builders": N_("Develop: place the spare checkers where they make the next point."),
    "idea-tidy-board": N_("Keep the home board tidy: blots there spoil an exchange of hits."),
    "idea-flexible": N_("Stay flexible: without spare checkers, the next roll may break a point."),
    "idea-advanced-anchor": N_(
        "Take the advanced anchor: it is safe from attack and hard to prime."
    ),
    "idea-keep-anchor": N_("Keep the anchor: without it the back checkers can be attacked."),
    "idea-anchor": N_("Defence first: an anchor cannot be attacked or closed out."),
    "idea-two-anchors": N_("Far behind in the race, play for a late shot from two anchors."),
    "idea-second-anchor": N_("A second point at the back gives more safety and more contact."),
    "idea-no-split": N_("This is not the moment to split the back checkers."),
    "idea-hold": N_("Behind by {pips} pips, the plan is to hold on and wait for a shot."),
    "idea-contact": N_("Contact is worth more here than a plain race."),
    "idea-no-race": N_("Behind by {pips} pips, there is little to gain by running."),
    "idea-together": N_("Keep the back checkers together."),
    "idea-escape": N_("Get out while the dice allow it: the opponent has {row} points in a row."),
    "idea-race": N_("Ahead by {pips} pips after the roll, the plan is to race."),
    "idea-run-for-time": N_(
        "Timing: run from the back now, so that the front position need not break."
    ),
    "idea-free-back": N_("Use the roll to free a back checker."),
    "idea-last-checker": N_("Bring the back checkers out before they are attacked or primed."),
    "idea-edge": N_(
        "Head for the edge of the opponent's {row} points in a row, to be able to jump them."
    ),
    "idea-get-moving": N_("Move the last back checker up, to where it can escape."),
    "idea-split": N_("Fight for an advanced anchor before the opponent's blockade grows."),
    "idea-small-split": N_("Spread the back checkers, for more ways to anchor, hit or escape."),
    "idea-under-gun": N_(
        "Stay out of the line of fire: do not step where the opponent wants to attack."
    ),
    "idea-back-blot": N_(
        "Mind where the back checkers stand: do not give the opponent a good target."
    ),
    "idea-wrong-blot": N_(
        "Mind where the blots stand: leave none that the opponent is glad to hit."
    ),
    "idea-bring-round": N_(
        "All depends on getting the last checker home, so use the roll for that."
    ),
    "idea-break-prime": N_("Hit the blot before it extends the opponent's prime."),
    "idea-spread-spares": N_("Spread the spare checkers, for a safe bear-off."),
    "idea-clear-points": N_(
        "The plan is to come home safely, so clear the outside points while the roll allows it."
    ),
    "idea-close": N_("The plays are close."),
    "idea-while-on-bar": N_("Get the back checkers moving while the opponent is on the bar."),
    "idea-spare-back": N_(
        "With an anchor to fall back on, move the spare back checker up, to where it can get out."
    ),
    "idea-indirect": N_("Give no needless shots: even a few rolls that hit are worth avoiding."),
    # Only in reviews that an earlier release stored.
    "idea-mixed": N_("No single idea decides here."),
    "idea-contact-back": N_("Behind in the race, keep a checker back for the most contact."),
    "idea-extricate": N_("The main task is to get the back checkers out."),
    "idea-more-shots": N_("Behind in the race, play for more shots at the opponent's blots."),
    "idea-trap": N_(
        "A trap: against a dead board, force a checker off the opponent's anchor, and then attack."
    ),
    "idea-tidy": N_("Tidy up: with fewer blots, one hit does not lead to another."),
    "idea-duplication": N_("Duplicate: let the opponent need the same number in two places."),
    "idea-least-shots": N_("When a blot must be left, leave it where the fewest rolls hit."),
    "idea-no-hit": N_("The hit risks more than it gains."),
    "idea-hit-later": N_("Timing: in a back game, do not hit before the board is ready."),
    "idea-outboarded": N_("Do not start an exchange of hits against a stronger board."),
    "idea-contain": N_("The plan is to contain: the opponent must not get the last checkers out."),
    "idea-guard": N_("Guard the outfield, for another shot at a checker that gets out."),
    "idea-spares-high": N_(
        "Keep the spare checkers high, where they can still play awkward rolls."
    ),
    "idea-pay-later": N_("Pay later: there is still time to wait for a safer roll."),
    "idea-their-board": N_("Against a board of {theirs} points a hit is costly, so play safe."),
    "idea-safe-ahead": N_(
        "Ahead by {pips} pips after the roll, there is much to lose, so play safe."
    ),
    "idea-safe": N_("Play safe: the extra risk buys too little."),
    "idea-pay-now": N_("Pay now: the point has to be given up, and waiting makes that no easier."),
    "idea-pay-now-blots": N_("Pay now, while the opponent has a blot at home."),
    "bold-board": N_("With the stronger board, {mine} points to {theirs}, play boldly."),
    "bold-blots": N_("The opponent has a blot at home, so play boldly."),
    "bold-anchor": N_("With an anchor to fall back on, play boldly."),
    "bold-behind": N_("Behind by {pips} pips there is little to lose, so play boldly."),
    "idea-get-out": N_("Staying has more to lose than to gain."),
    "idea-checkers-off": N_("Take checkers off: each one counts."),
    "idea-clear-rear": N_("Clear from the rear while the roll allows it."),
    "idea-prepare": N_("Get ready to clear the rearmost point."),
    "idea-next-roll": N_("Look a roll ahead: leave a position that plays safely next turn."),
    "idea-bear-in": N_("In a race, bring the checkers home without wasting pips."),
    "idea-no-waste": N_("Waste no pips."),
    "idea-gaps": N_("Fill the gaps, so that later rolls do not miss."),
    "idea-save-gammon": N_("Save the gammon: here that matters more than winning chances."),
    "idea-save-backgammon": N_("Save the backgammon: here that matters more than winning chances."),
    "idea-win-gammon": N_("Play for the gammon: here that matters more than winning chances."),
    "idea-gammon-go": N_("At this score a gammon won counts for more than usual, so play for it."),
    "idea-gammon-save": N_(
        "At this score a gammon lost costs more than usual, so guard against it."
    ),
    "idea-deep-hit": N_(
        "A loose hit deep in the board gains little: it risks a return shot, and takes a "
        "checker out of play."
    ),
    "idea-no-need": N_(
        "Far ahead in the race there is no need to hit: one more checker back only gives the "
        "opponent more chances of a shot."
    ),
    "idea-not-deep": N_("Make a point that blocks: checkers on a deep point are out of play."),
    "idea-higher-point": N_(
        "Make the higher home point: it is worth more, and keeps the checkers in play."
    ),
    "idea-keep-board": N_("Keep the board: every home point makes a hit count for more."),
    "idea-keep-block": N_("Keep the point that stands in the way of the opponent's back checkers."),
    "idea-no-gaps": N_(
        "Bearing off against contact, give up points from the rear and open no gaps."
    ),
    "idea-keep-closed": N_(
        "Keep the opponent on the bar for as long as possible, and take checkers off meanwhile."
    ),
    "idea-run-ahead": N_(
        "Ahead by {pips} pips after the roll, the main job is to get the back checkers out."
    ),
    "idea-split-for-shot": N_("Spread the back checkers, for more chances of a shot."),
    "idea-slot-to-close": N_(
        "Start the next point at once: to hold the opponent's last checker, the board must "
        "close quickly."
    ),
    "idea-smooth": N_(
        "Spread the checkers evenly over the home points, so that later rolls do not miss."
    ),
    "idea-get-past": N_(
        "Safety first: bring the checkers past the anchor before hurrying to take them off."
    ),
    "idea-hit-risks-gammon": N_(
        "The hit is not worth the risk: when it goes wrong, it loses gammons."
    ),
    "idea-rear-first": N_("Coming home, give up the points from the rear."),
    "idea-which-point": N_("When a point has to go, keep the one that is needed longest."),
    "idea-structure": N_("A good point lasts, and is worth more here than another loose hit."),
    "idea-higher-anchor": N_(
        "Of two anchors, hold the higher one: it is harder to prime, and easier to leave."
    ),
    "idea-deeper-anchor": N_(
        "Behind in the race, hold the deeper anchor: it keeps contact for longer."
    ),
    "idea-dead-board": N_("Against a dead board a blot risks little, so stay for more contact."),
    "idea-enough-hit": N_(
        "Enough checkers are closed out: one more adds few gammons, and makes the bear-off riskier."
    ),
    "idea-save-gammon-free": N_("The wins hardly differ, so save the gammon."),
    "idea-save-backgammon-free": N_("The wins hardly differ, so save the backgammon."),
    "idea-win-gammon-free": N_("The wins hardly differ, so play for the gammon."),
    "idea-round-to-contain": N_(
        "Bring the back checkers round: they are needed to contain the opponent's last checker."
    ),
    "idea-hit-spare": N_(
        "Attack the loose checker: on the bar it adds gammons, and gives time to come home."
    ),
    "idea-attack-from-prime": N_(
        "Timing: a full prime cannot be held for ever, so attack the checker behind it."
    ),
    "idea-close-in": N_(
        "To hold the opponent's last checker the board must close, so bring builders for it."
    ),
    "idea-roll-prime": N_("Roll the prime forward: start the point at its front edge."),
    "idea-clear-on-bar": N_("Clear the rearmost point while the opponent is on the bar."),
    "idea-invite": N_("With the stronger board, invite an exchange of hits."),
}
