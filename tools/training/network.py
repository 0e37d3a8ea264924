"""A stack of ReLU layers, and the weights file.

A layer is one matrix whose first row holds the biases, as in the kernel. The gradients are a few
lines of NumPy, which at this size is quicker on one core than a framework, and far smaller.
"""

import ctypes
import struct
import zlib
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from tools.training.selfplay import Array, kernel, pointer

OUTPUTS, SCOUT_UNITS = 16, 64
_MOST_LAYERS, _STRIP = 6, 64

Layers = list[Array]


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
    job.rows, job.columns, job.width = *sparse.shape, dense.shape[1]
    getattr(kernel().library, function)(ctypes.byref(job))


def _suits_c(dense: Array) -> bool:
    return dense.shape[1] % _STRIP == 0 and dense.dtype == np.float32


def product(sparse: Array, dense: Array, first_row: Array, gate: Array | None = None) -> Array:
    """`first_row + sparse @ dense` where `gate` is positive, or else itself, and zero elsewhere."""
    if not _suits_c(dense):
        sums: Array = first_row + sparse @ dense
        return np.where((sums if gate is None else gate) > 0, sums, 0)
    result = np.empty((len(sparse), dense.shape[1]), np.float32)
    _run("bg_product", sparse, dense, result, first_row, result if gate is None else gate)
    return result


def gradient(inputs: Array, error: Array) -> Array:
    """Of one layer: the mean error, and below it the mean product of each input with it."""
    result = np.zeros((inputs.shape[1] + 1, error.shape[1]), error.dtype)
    result[0] = np.ones(len(error), error.dtype) @ error
    if _suits_c(error):
        _run("bg_turned_product", inputs, error, result[1:])
    else:
        result[1:] = inputs.T @ error
    result /= len(error)
    return result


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
            cost = np.full(inputs.shape[1], sparsity, inputs.dtype)
            error = product(error, layers[index][1:].T, cost, inputs)
    return gradients[::-1]


def weights_file(large: Layers, scout: Layers) -> bytes:
    units = [layer.shape[1] for layer in large[:-1]]
    # Only differences between the scout's scores matter, so its last bias is left out.
    parts = [*large, scout[0], scout[1][1:]]
    halves = np.concatenate([part.ravel() for part in parts]).astype("<f2")
    shape = struct.pack("<7I", len(units), *units, *[0] * (_MOST_LAYERS - len(units)))
    checked = shape + halves.view(np.uint8).reshape(-1, 2).T.tobytes()
    return b"BGNN" + struct.pack("<2I", 1, zlib.adler32(checked)) + checked
