"""The shape of the nets, and the weights file that the kernel reads.

A layer is one matrix whose first row holds the biases, as in the kernel.
"""

import struct
import zlib
from typing import Any

import numpy as np

INPUTS, OUTPUTS = 328, 16
PLAIN_INPUTS, SCOUT_UNITS = 208, 64
_MOST_LAYERS = 6
_GRAIN = 2**-11

Layers = list[Any]


def halves(large: Layers, scout: Layers) -> bytes:
    # Only differences between the scout's scores matter, so its last bias is left out.
    parts = [*large, scout[0], scout[1][1:]]
    numbers = np.concatenate([part.ravel() for part in parts]).astype("<f2")
    return numbers.view(np.uint8).reshape(-1, 2).T.tobytes()


def compressible(large: Layers, scout: Layers) -> dict[str, Layers]:
    """The nets rounded so that gzip saves a fifth more, which moves an equity by about 0.001."""
    return {"large": [np.round(layer / _GRAIN) * _GRAIN for layer in large], "scout": scout}


def weights_file(large: Layers, scout: Layers) -> bytes:
    units = [layer.shape[1] for layer in large[:-1]]
    shape = struct.pack("<7I", len(units), *units, *[0] * (_MOST_LAYERS - len(units)))
    checked = shape + halves(large, scout)
    return b"BGNN" + struct.pack("<2I", 1, zlib.adler32(checked)) + checked
