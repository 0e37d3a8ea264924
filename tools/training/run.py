"""The training loop: workers play while this thread learns."""

import random
import time
from collections import deque
from concurrent.futures import Future
from pathlib import Path

from tools.training import selfplay
from tools.training.devices import Array, Device, Processor
from tools.training.learner import Learner, Progress
from tools.training.recipe import Recipe
from tools.training.records import CONTESTS, LABEL, field
from tools.training.selfplay import Round
from tools.training.weights import compressible, weights_file

CHECKPOINT, WEIGHTS, CURVE = "checkpoint.npz", "net.bin", "curve.csv"


class Pool:
    """The newest rows of all that were added, in a ring."""

    def __init__(self, device: Device, most: int, *shape: int) -> None:
        self.device, self.rows, self.added = device, device.empty(most, *shape), 0

    def add(self, rows: Array) -> None:
        places = self.device.xp.arange(len(rows), device=self.device.name)
        self.rows[(self.added + places) % len(self.rows)] = rows
        self.added += len(rows)

    def sample(self, count: int, newest: float) -> Array:
        ages = self.device.draw(min(int(newest), self.added, len(self.rows)), count)
        return self.rows[(self.added - 1 - ages) % len(self.rows)]


def train(
    recipe: Recipe,
    folder: Path,
    device: Device,
    workers: int,
    seconds: float,
    parent: Path | None = None,
) -> None:
    """Goes on from the folder's checkpoint, until the time is up or it is interrupted.

    A new run starts from the weights of the `parent` run, if one is given.
    """
    folder.mkdir(parents=True, exist_ok=True)
    learner = Learner(recipe, folder / CHECKPOINT, device)
    if parent and not learner.progress.steps:
        learner = Learner(recipe, parent / CHECKPOINT, device)
        # Past the first steps, whose rate would wreck what the parent knows.
        learner.progress = Progress(steps=2 * recipe.rate_steps)
    progress, gpu_seconds = learner.progress, learner.progress.gpu_seconds
    pairs = Pool(device, recipe.most_labels // 2, 2, LABEL.itemsize)
    contests = Pool(device, recipe.most_labels // 10, CONTESTS.itemsize)
    began = saved = time.monotonic()
    with device.players(workers) as executor:
        pending: deque[Future[Round]] = deque()
        try:
            while time.monotonic() - began < seconds:
                nets = learner.averages(playing=True)
                while len(pending) <= workers:
                    kind = recipe.drill if random.random() < recipe.drills else recipe
                    pending.append(executor.submit(selfplay.play, kind, device.name, **nets))
                left = max(0, 1 - (time.monotonic() - began) / seconds)
                heat = recipe.coolest + (1 - recipe.coolest) * min(1, left / recipe.cooling)
                # A GPU may read this until the averages are next fetched, so it is kept till then.
                played = pending.popleft().result()
                _learn(learner, played, pairs, contests, heat)
                if not isinstance(device, Processor):
                    progress.gpu_seconds = gpu_seconds + time.monotonic() - began
                if time.monotonic() - saved > recipe.save_seconds:
                    saved = time.monotonic()
                    _save(learner, folder, pairs)
        finally:
            executor.shutdown(cancel_futures=True)
            if progress.steps and pairs.added:
                _save(learner, folder, pairs)


def _learn(learner: Learner, played: Round, pairs: Pool, contests: Pool, heat: float) -> None:
    recipe, progress, began = learner.recipe, learner.progress, time.thread_time()
    pairs.add(played.pairs)
    contests.add(played.contests)
    labels = 2 * len(played.pairs)
    progress.labels += labels
    progress.games += played.games
    window = max(recipe.window * progress.labels, 4 * recipe.round_turns)
    # After a restart, a trained net would only overfit the first few rounds.
    if 2 * pairs.added >= min(window, recipe.most_labels, progress.labels) / 10:
        for _ in range(round(recipe.reuse * labels / recipe.batch)):
            batch = pairs.sample(recipe.batch // 2, window / 2)
            learner.step(batch, contests.sample(recipe.batch // 20, window), heat)
    progress.core_seconds += played.seconds + time.thread_time() - began


def _save(learner: Learner, folder: Path, pairs: Pool) -> None:
    learner.save(folder / CHECKPOINT)
    (folder / WEIGHTS).write_bytes(weights_file(**compressible(**learner.averages())))
    newest = pairs.sample(200_000, max(100_000, learner.recipe.round_turns))
    _log(folder / CURVE, learner.progress, float(abs(field(newest, LABEL, "residual")).mean()))


def _log(curve: Path, progress: Progress, residual: float) -> None:
    """The residual is how far one ply of search moves the bare net's equity, on average."""
    line = (
        f"{progress.core_seconds / 3600:.3f},{progress.gpu_seconds / 60:.1f},{progress.games}"
        f",{progress.labels},{residual:.5f}"
    )
    heading = "" if curve.exists() else "core_hours,gpu_minutes,games,labels,residual\n"
    with curve.open("a") as file:
        file.write(f"{heading}{line}\n")
    print(heading + line, flush=True)
