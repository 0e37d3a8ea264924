"""Trains a net by self-play. It resumes from the run's checkpoint, and Ctrl+C saves one."""

import argparse
import contextlib
import json
import os
import signal
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import Any

# Each process keeps to one core. This has to be said before NumPy is loaded.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

from bgcore.engine.nets import NETS
from tools.training.devices import device_named
from tools.training.recipe import Recipe
from tools.training.run import train
from tools.training.solution import solved_table

RUNS = Path(__file__).parent / "runs"


def main() -> None:
    nets = sorted({file.removesuffix(".bin") for file in NETS.values()})
    parser = argparse.ArgumentParser(prog="build.py train", description=__doc__)
    parser.add_argument("net", nargs="?", choices=nets, default="standard")
    parser.add_argument("--folder", type=Path, help="default: tools/training/runs/NET")
    parser.add_argument("--parent", type=Path, help="a run whose weights a new run starts from")
    parser.add_argument("--workers", type=int, default=os.cpu_count(), help="default: all cores")
    parser.add_argument("--gpu", action="store_true", help="an NVIDIA GPU does all; needs PyTorch")
    parser.add_argument("--minutes", type=float, default=float("inf"))
    parser.add_argument(
        "--recipe", type=json.loads, default={}, help='changes, like {"rate": 0.001}'
    )
    arguments = parser.parse_args()
    changes: dict[str, Any] = {
        key: tuple(value) if isinstance(value, list) else value
        for key, value in arguments.recipe.items()
    }
    usual = Recipe.of(arguments.net)
    recipe = replace(usual.on_gpu if arguments.gpu else usual, **changes)
    if recipe.solved and arguments.gpu:
        parser.error("a solved game is learned on the processor")
    if recipe.solved:
        solved_table()
    if arguments.gpu:
        import_module("tools.training.gpu")
    device = device_named("cuda" if arguments.gpu else "cpu")
    workers = 1 if arguments.gpu else arguments.workers
    folder = arguments.folder or RUNS / arguments.net
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with contextlib.suppress(KeyboardInterrupt):
        train(recipe, folder, device, workers, 60 * arguments.minutes, arguments.parent)


if __name__ == "__main__":
    main()
