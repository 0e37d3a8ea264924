"""Nackgammon and Hypergammon in each format."""

import pytest

from bgcore.errors import BackgammonError, FormatError
from bgcore.formats import format_position, parse_action, parse_position, write_position
from bgcore.formats.files import read_match
from bgcore.rules import OFF, VARIANTS, Game, Settings, apply

NACKGAMMON, HYPERGAMMON = (Game.start(Settings(VARIANTS[n])) for n in ("nackgammon", "hypergammon"))


def test_the_starts():
    assert format_position(NACKGAMMON) == "nackgammon" + ":24x2,23x2,13x4,8x3,6x4" * 2
    assert format_position(HYPERGAMMON) == "hypergammon" + ":24,23,22" * 2
    assert HYPERGAMMON.position.mover[OFF] == 0


@pytest.mark.parametrize(("loser", "points"), [("6,5", 1), ("6,5,4", 2), ("bar,5,4", 3)])
def test_hypergammon_has_gammons(loser, points):
    game = apply(parse_position(f"hypergammon:1:{loser}:21"), parse_action("1/off"))
    assert (game.result.winner, game.result.points) == (0, points)


def test_hypergammon_has_three_checkers_a_side():
    with pytest.raises(BackgammonError, match="4 checkers, but 3 is the most"):
        parse_position("hypergammon:24,23,22,21:6")


@pytest.mark.parametrize(
    ("game", "kind", "text"),
    [
        (NACKGAMMON, "gnuid", "4Dl4ADbgOXgANg:"),
        (HYPERGAMMON, "gnuid", "AACgAgAAKgAAAA:"),
        (NACKGAMMON, "xgid", "XGID=-bb---D-C---dD---c-d---BB-:"),
    ],
)
def test_an_id_holds_the_checkers_and_says_that_the_rule_set_is_lost(game, kind, text):
    export = write_position(game, kind)
    assert export.text.startswith(text)
    assert ["the rule set" in sentence for sentence in export.left_out] == [True]


def test_an_xgid_cannot_hold_three_checkers():
    with pytest.raises(FormatError, match="Hypergammon"):
        write_position(HYPERGAMMON, "xgid")


FILES = {
    "mat": '; [Variation "{}"]\n1 point match\nGame 1\na : 0   b : 0\n1) 21: 24/21\n',
    "gnubg": "(;GM[6]RU[Crawford:{}];W[21xvvu])",
    "playstrategy": "(;GM[6]SU[{}];W[21xvvu])",
}


@pytest.mark.parametrize("form", FILES)
@pytest.mark.parametrize(
    ("name", "variant"),
    [
        ("Standard", "standard"),
        ("NackGammon", "nackgammon"),
        ("Hyper", "hypergammon"),
        ("HyperGammon (3)", "hypergammon"),
        ("Hypergammon3", "hypergammon"),
    ],
)
def test_a_file_names_its_rule_set(form, name, variant):
    match = read_match(FILES[form].format(name))
    assert match.settings.variant is VARIANTS[variant]
    assert match.game.side(0)[21] == 1


@pytest.mark.parametrize("form", FILES)
@pytest.mark.parametrize("name", ["Hypergammon2", "HyperGammon (1)", "Plakoto", "LongGammon"])
def test_a_rule_set_that_we_lack_is_refused_by_name(form, name):
    with pytest.raises(FormatError) as refusal:
        read_match(FILES[form].format(name))
    assert name in str(refusal.value)
