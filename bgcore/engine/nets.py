"""Which net plays which rule set, by its file in weights/."""

from bgcore.rules import Variant

NETS = {
    "standard": "standard.bin",
    "nackgammon": "standard.bin",
    "hypergammon": "hypergammon.bin",
    "dutch": "dutch.bin",
    "acey-deucey": "acey-deucey.bin",
    "acey-deucey-bar-first": "acey-deucey.bin",
}

CHECKSUMS = {
    "acey-deucey.bin": "7f9fa659",
    "dutch.bin": "0fe1a7bf",
    "hypergammon.bin": "3c82f585",
    "standard.bin": "9ef52969",
}
"""As in each file's header. A test checks that they agree."""
_SEARCH = 5
"""Goes up with each release whose search gives other answers."""


def engine_name(variant: Variant) -> str:
    """Tells apart the engines whose stored reviews of this rule set may differ."""
    return f"{CHECKSUMS[NETS[variant.name]]}-{_SEARCH}"
