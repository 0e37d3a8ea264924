"""What is counted on the board, or found by the engine, about two plays."""

from bgcore.language import N_

SENTENCES = {
    "enters": N_("{play} enters more checkers: {best} instead of {made}."),
    "earns-hitting": N_("{play} brings a checker home and earns the right to hit."),
    "heads-home": N_("{play} heads for home and the right to hit, reaching the {point}-point."),
    "hits": N_("{play} hits on the {point}-point, which costs the opponent {point} pips."),
    "hits-loose": N_("{play} hits loose on the {point}-point."),
    "other-hits": N_("{other_play} hits on the {point}-point with only a {board}-point board."),
    "other-hits-loose": N_(
        "{other_play} hits loose on the {point}-point, against a {theirs}-point board."
    ),
    "guards": N_("{play} covers the outfield from more points: {best} instead of {made}."),
    "other-hits-more": N_(
        "{other_play} hits on the {point}-point, with {count} on the bar already."
    ),
    "threatens": N_("{play} threatens to hit with {best} of 36 rolls instead of {made}."),
    "opens": N_("{play} opens the {point}-point."),
    "gives-up": N_("That is worth giving up the {point}-point."),
    "hits-and-runs": N_("{play} hits on the {point}-point and moves on."),
    "points-on": N_("{play} hits on the {point}-point and holds it."),
    "hits-several": N_("{play} hits {best} checkers instead of {made}."),
    "hits-further": N_("{play} sets the opponent back {best} pips instead of {made}."),
    "hits-instead": N_("{play} hits on the {point}-point instead of the {other}-point."),
    "makes": N_("{play} makes the {point}-point."),
    "covers": N_("{play} covers the blot on the {point}-point."),
    "makes-two": N_("{play} makes the {point}-point and the {other}-point."),
    "makes-instead": N_("{play} makes the {point}-point instead of the {other}-point."),
    "keeps": N_("{play} keeps the {point}-point."),
    "closes-board": N_("{play} leaves the home board closed."),
    "builds-prime": N_("{play} builds a prime of {best} points in a row."),
    "keeps-prime": N_("{play} keeps a prime of {best} points in a row."),
    "buries": N_("{other_play} puts a checker deep, on the {point}-point."),
    "unstacks": N_("{play} unstacks the {point}-point, to {best} checkers instead of {made}."),
    "avoids-stack": N_("{other_play} piles {made} checkers on the {point}-point."),
    "slots": N_("{play} starts the {point}-point."),
    "keeps-slot": N_("{play} keeps the {point}-point slotted."),
    "builders": N_("{play} aims more builders at the {point}-point: {best} instead of {made}."),
    "zone": N_(
        "{play} has more checkers in the zone, up to the 11-point: {best} instead of {made}."
    ),
    "home-blots": N_("{play} leaves fewer blots at home: {best} instead of {made}."),
    "keeps-spare": N_("{play} keeps a spare checker on the {point}-point."),
    "makes-anchor": N_("{play} makes an anchor on the {point}-point."),
    "keeps-anchor": N_("{play} keeps the anchor on the {point}-point."),
    "stays": N_("{play} stays back on the {point}-point."),
    "aims-at-blot": N_("{play} stays on the {point}-point, with an opposing blot ahead of it."),
    "safeties": N_(
        "{play} leaves nothing behind the {point}-point, where {other_play} leaves a blot on the "
        "{other}-point."
    ),
    "stays-back": N_("{play} keeps more checkers back: {best} instead of {made}."),
    "runs": N_("{play} runs a back checker, leaving {best} behind instead of {made}."),
    "escapes": N_("{play} leaves no checker at the back."),
    "steps-up": N_("{play} moves a back checker up to the {point}-point."),
    "splits": N_("{play} splits the back checkers, to the {point}-point."),
    "under-gun": N_("{other_play} puts a blot on the {point}-point, in range of {guns} builders."),
    "shots": N_("{play} cuts the shots from {made} to {best}."),
    "costly-shots": N_("{play} cuts the shots from {made} to {best}, back checkers aside."),
    "no-shots": N_("{play} leaves no shot, where {other_play} leaves {made}."),
    "no-costly-shots": N_(
        "{play} leaves no shot, where {other_play} leaves {made}, back checkers aside."
    ),
    "exposes": N_(
        "{other_play} leaves a blot on the {point}-point, which {made} of 36 rolls can hit."
    ),
    "advances": N_(
        "{play} takes the last checker to the {point}-point instead of the {other}-point."
    ),
    "to-clear": N_("{play} leaves fewer outside points to clear: {best} instead of {made}."),
    "blots": N_("{play} leaves fewer blots: {best} instead of {made}."),
    "duplicates": N_("{play} duplicates the opponent's {die}s."),
    "starts-clearing": N_("{play} starts to clear the {point}-point."),
    "worth-shots": N_("That is worth leaving {best} shots instead of {made}."),
    "worth-costly-shots": N_(
        "That is worth leaving {best} shots instead of {made}, back checkers aside."
    ),
    "worth-hit": N_("That is worth more than the hit on the {point}-point."),
    "breaks-contact": N_("{play} breaks contact."),
    "keeps-contact": N_("{play} keeps contact."),
    "clears": N_("{play} clears the {point}-point."),
    "strips-rear": N_("{play} leaves just two checkers on the {point}-point."),
    "safer-next": N_("{play} cuts the rolls that leave a blot next turn from {made} to {best}."),
    "bears-off": N_("{play} bears off more checkers: {best} instead of {made}."),
    "brings-home": N_("{play} brings more checkers home: {best} instead of {made}."),
    "leaves-far-home": N_(
        "{play} leaves fewer checkers in the opponent's home: {best} instead of {made}."
    ),
    "crossovers": N_("{play} cuts the crossovers needed to get home to {best} instead of {made}."),
    "pips-home": N_("{play} cuts the pips needed to get home to {best} instead of {made}."),
    "pips": N_("{play} cuts the pip count to {best} instead of {made}."),
    "fills": N_("{play} fills the empty {point}-point."),
    "extra-roll": N_(
        "{play} can be played in full and keeps the extra roll, which {other_play} loses."
    ),
    "played": N_("The two doubles are played {better} and {other}."),
    "wins-gammons": N_("{play} wins a gammon in {best:.0%} of games instead of {made:.0%}."),
    "loses-gammons": N_("{play} loses a gammon in {best:.0%} of games instead of {made:.0%}."),
    "wins-backgammons": N_(
        "{play} wins a backgammon in {best:.0%} of games instead of {made:.0%}."
    ),
    "loses-backgammons": N_(
        "{play} loses a backgammon in {best:.0%} of games instead of {made:.0%}."
    ),
    "wins": N_("{play} wins {best:.1%} of games instead of {made:.1%}."),
    "chances": N_(
        "{play} wins {best:.1%} of games instead of {made:.1%}, with gammons {won:.1%} for and "
        "{lost:.1%} against instead of {other_won:.1%} and {other_lost:.1%}."
    ),
    "checkers-paid": N_(
        "{play} wins {best:.1%} of games instead of {made:.1%}, and averages {mean:+.2f} checkers"
        " instead of {other:+.2f}."
    ),
    "play-for-money": N_(
        "For money {other_play} would be better, but not at {mine}-away against {theirs}-away."
    ),
    "reply-hits": N_("After {other_play}, rolls such as {rolls} hit on the {point}-point."),
    "reply-points-on": N_(
        "After {other_play}, rolls such as {rolls} hit on the {point}-point and make that point."
    ),
    "reply-anchors": N_(
        "After {other_play}, rolls such as {rolls} give the opponent an anchor on the "
        "{point}-point."
    ),
    "reply-runs": N_(
        "After {other_play}, rolls such as {rolls} let the opponent run a back checker."
    ),
    "reply-makes": N_(
        "After {other_play}, the opponent is free to make the {point}-point with rolls such as "
        "{rolls}."
    ),
    "hit-back": N_(
        "{other_play} hits loose on the {point}-point, where {made} of 36 rolls hit back."
    ),
    "other-sends-back": N_("{other_play} hits on the {point}-point."),
    "spreads-back": N_(
        "{play} waits on more points behind the opponent's checkers: {best} instead of {made}."
    ),
    "thickens": N_("{play} adds a checker to the thin {point}-point."),
    "to-pass": N_(
        "{play} leaves fewer checkers to bring past the anchor: {best} instead of {made}."
    ),
    "keeps-instead": N_("{play} keeps the {point}-point and gives up the {other}-point."),
    "anchor-instead": N_("{play} holds the {point}-point instead of the {other}-point."),
    "anchors": N_("{play} holds both the {point}-point and the {other}-point."),
    "pips-out": N_(
        "{play} cuts the pips that the back checkers need to get out to {best} instead of {made}."
    ),
}
