"""eXtreme Gammon's files and texts with notes and rollouts, put together from its format."""

from bgcore.formats import parse_action, parse_position
from bgcore.rules import Settings
from bgcore.rules.referee import act
from tests.formats.test_xg import board, header, record, with_notes, xg_file

START = "standard:24x2,13x5,8x3,6x5:24x2,13x5,8x3,6x5"
RACE = "standard:9x3,6x5,4x4:10x3,6x4,3x5"
NO_ROLLOUT = -1
CHANCES = (0.005, 0.12, 0.45, 0.55, 0.17, 0.008)
"""From losing a backgammon to winning one."""


def run(trials=1296, interval=0.005, seed=42, **fields):
    """With 3-ply plays, XG Roller's cube and variance reduction."""
    usual = {"at28": ("3i?3x2i", 2, 2, 0, True, 1000, 1000), "at64": ("i", seed)}
    usual |= {"at84": ("i", trials), "at2020": ("2f", interval, 2 * interval)}
    return record(0, **usual | {"at2140": ("i", trials)} | fields)[:2184]


def play(game, *candidates, made=None, note=-1):
    """A candidate is a play, its equity, and its rollout's index."""

    def after(text):
        return board(act(game, parse_action(text)).after, game.turn)

    fields = {"at9": board(game, 0), "at64": ("i", 1 - 2 * game.turn), "at2524": ("i", note)}
    fields |= {"at100": ("3i", *game.dice, cube_code(game)), "at120": ("i", len(candidates))}
    for at, (text, equity, index) in enumerate(candidates):
        fields[f"at{192 + 26 * at}"] = after(text)
        fields[f"at{1280 + 4 * at}"] = "h", 2 if index == NO_ROLLOUT else 100
        fields[f"at{1408 + 28 * at}"] = "7f", *CHANCES, equity
        fields[f"at{2344 + 4 * at}"] = "i", index
    return record(3, **fields | ({"at35": after(made)} if made else {}))


def cube(game, index=NO_ROLLOUT, *, answers=(0, -1), note=-1):
    """Its equities are 0.61 for no double and 0.72 for double and take."""
    return record(
        2,
        at12=("6i", 1 - 2 * game.turn, *answers, -1, -1, cube_code(game)),
        at36=board(game, 0),
        at92=("i", 2 if index == NO_ROLLOUT else 100),
        at124=("10f4x7f", *CHANCES, 0.4, 0.61, 0.72, 1, *CHANCES, 0.8),
        at224=("i", index),
        at292=("i", note),
    )


def cube_code(game):
    return (game.cube.value.bit_length() - 1) * (-1 if game.cube.owner else 1)


def archive(settings, *records, score=(0, 0), notes=(), runs=()):
    data = xg_file(header(settings), record(1, at12=("2i", *score), at56=("2i", -1, -1)), *records)
    return with_notes(data, *notes, runs=runs)


def xgp(dice="31", note=b"Keep it simple.", **run_fields):
    """A race, with one rolled-out play."""
    game = parse_position(f"{RACE}:{dice}")
    best = f"9/{9 - game.dice[0]} 9/{9 - game.dice[1]}"
    records = cube(game, answers=(-2, -1)), play(game, (best, 0.25, 0), note=0)
    return archive(Settings(), *records, notes=[note], runs=[run(**run_fields)])


FIRST = parse_position(f"{START}:31")
SECOND = act(act(FIRST, parse_action("8/5 6/5")).after, parse_action("roll 6 2")).after


def rolled_out_match(**run_fields):
    """Two plays. The first is rolled out, and so is the cube before the second."""
    candidates = ("8/5 6/5", 0.167, 0), ("24/23 13/10", -0.011, 1), ("13/9", -0.02, NO_ROLLOUT)
    return archive(
        Settings(),
        play(FIRST, *candidates, made="8/5 6/5", note=0),
        cube(SECOND, 2, note=1),
        play(SECOND, made="24/18 13/11"),
        notes=[b"The golden point.", b"No cube yet."],
        runs=[run(**run_fields), run(**run_fields | {"interval": 0.007}), run(648, 0.01)],
    )


COPIED_PLAY = """XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10

X:Player 1   O:Player 2
Score is X:0 O:0. Unlimited Game
 +13-14-15-16-17-18------19-20-21-22-23-24-+
 | X           O    |   | O              X |
 +12-11-10--9--8--7-------6--5--4--3--2--1-+
Pip count  X: 167  O: 167 X-O: 0-0
Cube: 1
X to play 31

    1. Rollout¹    8/5 6/5                      eq:+0,167
      Player:   55,00% (G:17,00% B:0,80%)
      Opponent: 45,00% (G:12,00% B:0,50%)
      Confidence: ±0,005 (+0,162..+0,172) - [100,0%]

    2. Rollout²    24/23 13/10                  eq:-0,011 (-0,178)
    3. 3-ply       13/9                         eq:-0,020 (-0,187)

¹  1296 Games rolled with Variance Reduction.
   Dice Seed: 42
   Moves: 3-ply, cube decisions: XG Roller
²  648 Games rolled.
   Moves and cube decisions: 2-ply
"""
COPIED_CUBE = """XGID=-b----E-C---eE---c-e----B-:0:0:1:D:0:0:0:0:10

Analyzed in Rollout
Cubeful Equities:
       No double:     +0.610 (-0.110)
       Double/Take:   +0.720
       Double/Pass:   +1.000 (+0.280)

Rollout:
648 Games rolled with Variance Reduction.
Moves: 3-ply, cube decisions: XG Roller
Confidence No Double: ± 0.010 (+0.600..+0.620)
Confidence Double:    ± 0.020 (+0.700..+0.740)
"""
