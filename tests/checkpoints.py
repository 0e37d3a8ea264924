"""The nets of the committed training runs."""

from tools.training.__main__ import RUNS
from tools.training.devices import processor
from tools.training.learner import Learner
from tools.training.recipe import Recipe
from tools.training.run import CHECKPOINT


def trained(net):
    return Learner(Recipe.of(net), RUNS / net / CHECKPOINT, processor()).averages()
