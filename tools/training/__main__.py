"""Trains a net by self-play. It resumes from the folder's checkpoint, and Ctrl+C saves one."""

import argparse
import contextlib
import json
import os
import signal
from pathlib import Path

# Each process keeps to one core. This has to be said before NumPy is loaded.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

from tools.training.recipe import Recipe
from tools.training.run import train


def main() -> None:
    parser = argparse.ArgumentParser(prog="build.py train", description=__doc__)
    parser.add_argument("--folder", type=Path, default=Path(__file__).parent / "runs/standard")
    parser.add_argument("--workers", type=int, default=os.cpu_count(), help="default: all cores")
    parser.add_argument("--minutes", type=float, default=float("inf"))
    parser.add_argument("--recipe", type=json.loads, default={}, help='changes, like {"rate": 0.001}')
    arguments = parser.parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with contextlib.suppress(KeyboardInterrupt):
        train(Recipe(**arguments.recipe), arguments.folder, arguments.workers, 60 * arguments.minutes)


if __name__ == "__main__":
    main()
