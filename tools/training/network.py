"""A stack of ReLU layers, and the weights file.

A layer is one matrix whose first row holds the biases, as in the kernel. The gradients are a few
lines of NumPy, which at this size is quicker on one core than a framework, and far smaller.
"""

import struct
import zlib
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from tools.training.selfplay import Array, kernel, pointer

OUTPUTS, SCOUT_UNITS = 16, 64
_MOST_LAYERS, _TILE, _LINE = 6, 64, 64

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


def product(sparse: Array, dense: Array, *, turned: bool = False) -> Array:
    """`sparse @ dense`, or `sparse.T @ dense`, without the work for the zeros."""
    width = dense.shape[1]
    if width % _TILE or dense.dtype != np.float32:
        result: Array = (sparse.T if turned else sparse) @ dense
        return result
    if dense.ctypes.data % _LINE or not dense.flags.c_contiguous:
        dense = np.add(dense, 0, out=_zeros(*dense.shape))
    sparse, result = np.ascontiguousarray(sparse, np.float32), _zeros(sparse.shape[turned], width)
    kernel().library.bg_product(
        *map(pointer, (sparse, dense, result)), *sparse.shape, width, turned
    )
    return result


def _zeros(rows: int, columns: int) -> Array:
    """Starts on a line of the cache, which NumPy's arrays need not."""
    room = np.zeros(rows * columns + _LINE, np.float32)
    return room[-room.ctypes.data % _LINE // 4 :][: rows * columns].reshape(rows, columns)


def forward(layers: Layers, inputs: Array) -> list[Array]:
    """The inputs, each hidden layer's activity, and the outputs."""
    activity = [inputs]
    for layer in layers:
        sums = product(activity[-1], layer[1:])
        sums += layer[0]
        activity.append(sums if layer is layers[-1] else np.maximum(sums, 0, out=sums))
    return activity


def backward(layers: Layers, activity: list[Array], error: Array, sparsity: float = 0) -> Layers:
    """The gradient of the mean loss, given that of each case's loss by its outputs."""
    gradients = []
    for index in reversed(range(len(layers))):
        inputs = activity[index]
        gradients.append(
            np.vstack([error.sum(axis=0), product(inputs, error, turned=True)]) / len(error)
        )
        if index:
            error = product(error, layers[index][1:].T)
            error += sparsity
            error *= inputs > 0
    return gradients[::-1]


def weights_file(large: Layers, scout: Layers) -> bytes:
    units = [layer.shape[1] for layer in large[:-1]]
    # Only differences between the scout's scores matter, so its last bias is left out.
    parts = [*large, scout[0], scout[1][1:]]
    halves = np.concatenate([part.ravel() for part in parts]).astype("<f2")
    shape = struct.pack("<7I", len(units), *units, *[0] * (_MOST_LAYERS - len(units)))
    checked = shape + halves.view(np.uint8).reshape(-1, 2).T.tobytes()
    return b"BGNN" + struct.pack("<2I", 1, zlib.adler32(checked)) + checked
