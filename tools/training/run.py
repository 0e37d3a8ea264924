"""The training loop: workers play while this process learns."""

import time
from collections import deque
from concurrent.futures import Future, ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import numpy as np

from tools.training import selfplay
from tools.training.learner import Learner, Progress
from tools.training.recipe import Recipe
from tools.training.selfplay import CONTESTS, LABEL, Array, Games

CHECKPOINT, WEIGHTS, CURVE = "checkpoint.npz", "net.bin", "curve.csv"
_SAVE_SECONDS = 120


class Pool:
    """The newest rows of all that were added."""

    def __init__(self, kind: np.dtype[np.void], most: int) -> None:
        self.most, self.end = most, 0
        self.rows = np.empty(2 * most, kind)

    def add(self, rows: Array) -> None:
        if self.end + len(rows) > len(self.rows):
            self.rows[: self.most] = self.rows[self.end - self.most : self.end]
            self.end = self.most
        self.rows[self.end : self.end + len(rows)] = rows
        self.end += len(rows)

    def newest(self, count: float) -> Array:
        return self.rows[max(0, self.end - min(int(count), self.most)) : self.end]


def train(
    recipe: Recipe, folder: Path, workers: int, seconds: float, parent: Path | None = None
) -> None:
    """Goes on from the folder's checkpoint, until the time is up or it is interrupted.

    A new run starts from the weights of the `parent` run, if one is given.
    """
    folder.mkdir(parents=True, exist_ok=True)
    selfplay.kernel()
    learner = Learner(recipe, folder / CHECKPOINT)
    if parent and not learner.progress.steps:
        learner = Learner(recipe, parent / CHECKPOINT)
        # Past the first steps, whose rate would wreck what the parent knows.
        learner.progress = Progress(steps=2 * recipe.rate_steps)
    progress = learner.progress
    pairs = Pool(np.dtype((LABEL, 2)), recipe.most_labels // 2)
    contests = Pool(CONTESTS, recipe.most_labels // 10)
    began = saved = time.monotonic()
    with ProcessPoolExecutor(workers, get_context("spawn")) as executor:
        pending: deque[Future[Games]] = deque()
        try:
            while time.monotonic() - began < seconds:
                while len(pending) <= workers:
                    seed = int(learner.chance.integers(2**63))
                    job = recipe, learner.weights(), seed, recipe.round_turns
                    pending.append(executor.submit(selfplay.play, *job))
                left = max(0, 1 - (time.monotonic() - began) / seconds)
                heat = min(1, 0.03 + left / recipe.cooling)
                _learn(learner, pending.popleft().result(), pairs, contests, heat)
                if time.monotonic() - saved > _SAVE_SECONDS:
                    saved = time.monotonic()
                    _save(learner, folder, pairs)
        finally:
            executor.shutdown(cancel_futures=True)
            if progress.steps and pairs.end:
                _save(learner, folder, pairs)


def _learn(learner: Learner, games: Games, pairs: Pool, contests: Pool, heat: float) -> None:
    recipe, progress, began = learner.recipe, learner.progress, time.process_time()
    pairs.add(games.pairs)
    contests.add(games.contests)
    progress.labels += games.pairs.size
    progress.games += games.played
    window = max(recipe.window * progress.labels, 4 * recipe.round_turns)
    # After a restart, a trained net would only overfit the first few rounds.
    if 2 * pairs.end >= min(window, recipe.most_labels, progress.labels) / 10:
        for _ in range(round(recipe.reuse * games.pairs.size / recipe.batch)):
            learner.step(pairs.newest(window / 2), contests.newest(window), heat)
    progress.core_seconds += games.seconds + time.process_time() - began


def _save(learner: Learner, folder: Path, pairs: Pool) -> None:
    learner.save(folder / CHECKPOINT)
    (folder / WEIGHTS).write_bytes(learner.weights())
    _log(folder / CURVE, learner.progress, pairs.newest(100_000)["residual"])


def _log(curve: Path, progress: Progress, residuals: Array) -> None:
    """The residual is how far one ply of search moves the bare net's equity, on average."""
    line = (
        f"{progress.core_seconds / 3600:.3f},{progress.games}"
        f",{progress.labels},{np.abs(residuals).mean():.5f}"
    )
    heading = "" if curve.exists() else "core_hours,games,labels,residual\n"
    with curve.open("a") as file:
        file.write(f"{heading}{line}\n")
    print(heading + line, flush=True)
