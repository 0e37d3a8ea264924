"""A stack of ReLU layers.

The gradients are a few lines, which at this size is quicker on one core than a framework.
"""

import ctypes
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from tools.training.devices import Array, device_of, pointer, processor
from tools.training.weights import Layers

_STRIP = 64


def fresh(sizes: Sequence[int], chance: np.random.Generator) -> Layers:
    layers = []
    for inputs, units in pairwise(sizes):
        layer = chance.normal(0, (2 / inputs) ** 0.5, (inputs + 1, units)).astype(np.float32)
        layer[0] = 0
        layers.append(layer)
    layers[-1] *= 0.1
    return layers


def widened(layers: Layers, sizes: Sequence[int], chance: np.random.Generator) -> Layers:
    """The same function with more units, which as yet feed none of the old ones."""
    units = [layer.shape[1] for layer in layers]
    if any(old > new for old, new in zip(units, sizes[1:], strict=True)):
        raise ValueError(
            f"A net cannot be narrowed: the recipe needs units of {units[:-1]} or more."
        )
    wider = fresh(sizes, chance)
    for old, new in zip(layers, wider, strict=True):
        new[:, : old.shape[1]] = 0
        new[: old.shape[0], : old.shape[1]] = old
    return wider


class _Product(ctypes.Structure):
    _fields_ = (
        *((name, ctypes.c_void_p) for name in ("sparse", "dense", "out", "first_row", "gate")),
        *((name, ctypes.c_int32) for name in ("rows", "columns", "width")),
    )


def _run(function: str, sparse: Array, dense: Array, *others: Array) -> None:
    arrays = np.ascontiguousarray(sparse, np.float32), np.ascontiguousarray(dense), *others
    job = _Product(*map(pointer, arrays))
    job.rows, job.columns, job.width = len(sparse), sparse.shape[1], dense.shape[1]
    getattr(processor().kernel.library, function)(ctypes.byref(job))


def _suits_c(dense: Array) -> bool:
    return isinstance(dense, np.ndarray) and dense.shape[1] % _STRIP == 0 and dense.dtype == "f4"


def product(sparse: Array, dense: Array, first_row: Array, gate: Array | None = None) -> Array:
    """`first_row + sparse @ dense` where `gate` is positive, or else itself, and zero elsewhere."""
    if not _suits_c(dense):
        sums = sparse @ dense
        sums += first_row
        return sums.clip(0) if gate is None else device_of(sums).xp.where(gate > 0, sums, 0)
    result = np.empty((len(sparse), dense.shape[1]), np.float32)
    _run("bg_product", sparse, dense, result, first_row, result if gate is None else gate)
    return result


def gradient(inputs: Array, error: Array) -> Array:
    """Of one layer: the mean error, and below it the mean product of each input with it."""
    result = device_of(error).zeros(inputs.shape[1] + 1, error.shape[1], kind="float32")
    result[0] = error.sum(axis=0)
    if _suits_c(error):
        _run("bg_turned_product", inputs, error, result[1:])
    else:
        result[1:] = inputs.T @ error
    result /= len(error)
    return result


def encode(boards: Array, width: int) -> Array:
    """The inputs of the large net or the scout, whichever has this many."""
    device = device_of(boards)
    rows = device.zeros(len(boards), width, kind="float32")
    device.run("bg_encode", len(boards), width, boards, rows)
    return rows


def forward(layers: Layers, inputs: Array) -> list[Array]:
    """The inputs, each hidden layer's activity, and the outputs."""
    activity = [inputs]
    for layer in layers[:-1]:
        activity.append(product(activity[-1], layer[1:], layer[0]))
    return [*activity, layers[-1][0] + activity[-1] @ layers[-1][1:]]


def backward(layers: Layers, activity: list[Array], error: Array, sparsity: float = 0) -> Layers:
    """The gradient of the mean loss, given that of each case's loss by its outputs."""
    gradients = []
    for index in reversed(range(len(layers))):
        inputs = activity[index]
        gradients.append(gradient(inputs, error))
        if index:
            # A unit of the first layer feeds the most others, and so takes the most time.
            cost = device_of(inputs).xp.full_like(inputs[0], sparsity / (1 if index == 1 else 3))
            error = product(error, layers[index][1:].T, cost, inputs)
    return gradients[::-1]
