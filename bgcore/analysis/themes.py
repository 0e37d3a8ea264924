"""What an error was about. The keys are stored in reviews and problems, so they must not change."""

from bgcore.language import N_

GENERAL = "general"
"""No fact explains the gap."""

THEMES = {
    "shots": N_("Shots left"),
    "boldness": N_("Bold or safe"),
    "pay-now": N_("Pay now or later"),
    "duplication": N_("Duplication"),
    "points": N_("Making and keeping points"),
    "prime": N_("The prime"),
    "anchor": N_("The anchor"),
    "tempo": N_("Hits and tempo"),
    "attack": N_("The attack"),
    "contain": N_("Containing a checker"),
    "holding": N_("Keeping contact"),
    "timing": N_("Timing"),
    "purity": N_("Purity"),
    "bearing-in": N_("Bearing in against contact"),
    "bear-off": N_("Bear-off"),
    "back-checkers": N_("The back checkers"),
    "distribution": N_("Spare checkers"),
    "entering": N_("Entering"),
    "extra-roll": N_("The extra roll"),
    "race": N_("The race"),
    "gammons": N_("Gammons"),
    "score": N_("The score"),
    "missed-double": N_("Missed double"),
    "wrong-double": N_("Wrong double"),
    "too-good": N_("Too good to double"),
    "wrong-take": N_("Wrong take"),
    "wrong-pass": N_("Wrong pass"),
    "beaver": N_("Beavers"),
    GENERAL: N_("Overall judgement"),
}

CUBE_ERRORS = ("missed-double", "wrong-double", "too-good", "wrong-take", "wrong-pass", "beaver")
"""These themes are named after the wrong choice, and not after the kind of position."""
