"""The SOAP optimiser (Vyas and others, 2024): Adam in the eigenbasis of each layer's gradients."""

import numpy as np

from tools.training.devices import Array, device_of

_MOMENTUM, _MEMORY = 0.9, 0.99
_WARM_UP = 80
_SAMPLED = 4
"""Steps between updates of the covariances."""


class Soap:
    """For one layer. It needs no saving: a few dozen steps rebuild it."""

    def __init__(self, layer: Array, refresh: int) -> None:
        self.device, self.refresh, self.steps = device_of(layer), refresh, 0
        zeros_like = self.device.xp.zeros_like
        self.momentum, self.variance = zeros_like(layer), zeros_like(layer)
        self.bases = [self.device.put(np.eye(size, dtype=np.float32)) for size in layer.shape]
        self.covariances = [zeros_like(basis) for basis in self.bases]

    def direction(self, gradient: Array) -> Array:
        """What to subtract from the layer, at a rate of 1."""
        if self.steps % _SAMPLED == 0 or self.steps < _WARM_UP / 2:
            for covariance, side in zip(self.covariances, (gradient, gradient.T), strict=True):
                covariance *= _MEMORY**_SAMPLED
                covariance += side @ side.T
        if self.steps % self.refresh == 0 or self.steps in (_WARM_UP / 2, _WARM_UP):
            self._refresh()
        self.steps += 1
        left, right = self.bases
        turned = left.T @ gradient @ right
        self.momentum += (1 - _MOMENTUM) * (turned - self.momentum)
        self.variance += (1 - _MEMORY) * (turned * turned - self.variance)
        spread = self.device.xp.sqrt(self.variance) + 1e-10
        scale = min(1.0, self.steps / _WARM_UP) * (1 - _MEMORY**self.steps) ** 0.5
        return left @ (self.momentum / spread) @ right.T * scale

    def _refresh(self) -> None:
        """One round of power iteration, with the averages carried over to the new bases."""
        xp = self.device.xp
        momentum = self.bases[0] @ self.momentum @ self.bases[1].T
        for axis, covariance in enumerate(self.covariances):
            floor = 1e-7 * xp.eye(len(covariance), dtype=xp.float64, device=self.device.name)
            scaled = covariance / (xp.trace(covariance) + 1e-30) + floor
            if self.steps == 0:
                basis = xp.flip(xp.linalg.eigh(scaled)[1], (1,))
            else:
                stretched = scaled @ xp.asarray(self.bases[axis], dtype=xp.float64)
                order = xp.argsort(-(self.bases[axis] * stretched).sum(axis=0))
                self.variance = self.variance[:, order] if axis else self.variance[order]
                basis = xp.linalg.qr(stretched[:, order])[0]
            self.bases[axis][:] = basis
        self.momentum = self.bases[0].T @ momentum @ self.bases[1]
