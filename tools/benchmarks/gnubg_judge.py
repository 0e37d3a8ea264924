"""Runs inside GNU Backgammon for engine.py. It answers the XGIDs in the file that TASK names."""

import importlib
import json
import os
import time
from pathlib import Path

gnubg = importlib.import_module("gnubg")
file = Path(os.environ["TASK"])
task = json.loads(file.read_text())
for setting in (
    "player 0 human",
    "automatic roll off",
    "display off",
    "confirm new off",
    "threads 1",
):
    gnubg.command(f"set {setting}")
search = {"plies": task["plies"], "cubeful": 1, "prune": 1, "deterministic": 1, "noise": 0.0}
answers: list[object] = []
spent = 0.0
for xgid, dice in task["positions"]:
    gnubg.command(f"set xgid {xgid}")
    situation = gnubg.board(), gnubg.cubeinfo(), search
    began = time.process_time()
    answers.append(
        gnubg.findbestmove(*situation, tuple(dice)) if dice else gnubg.cfevaluate(*situation)[1:4]
    )
    spent += time.process_time() - began
file.write_text(json.dumps({"answers": answers, "seconds": spent}))
