"""The SOAP optimiser (Vyas and others, 2024): Adam in the eigenbasis of each layer's gradients."""

import numpy as np

from tools.training.selfplay import Array

_MOMENTUM, _MEMORY = 0.9, 0.99
_REFRESH = 40
"""Steps between updates of the eigenbases."""
_SAMPLED = 4
"""Steps between updates of the covariances."""


class Soap:
    """For one layer. It needs no saving: a few dozen steps rebuild it."""

    def __init__(self, layer: Array) -> None:
        self.steps = 0
        self.momentum, self.variance = np.zeros_like(layer), np.zeros_like(layer)
        self.covariances = [np.zeros((size, size), np.float32) for size in layer.shape]
        self.bases = [np.eye(size, dtype=np.float32) for size in layer.shape]

    def direction(self, gradient: Array) -> Array:
        """What to subtract from the layer, at a rate of 1."""
        if self.steps % _SAMPLED == 0 or self.steps < _REFRESH:
            for covariance, side in zip(self.covariances, (gradient, gradient.T), strict=True):
                covariance *= _MEMORY**_SAMPLED
                covariance += side @ side.T
        if self.steps % _REFRESH == 0:
            self._refresh()
        self.steps += 1
        left, right = self.bases
        turned = left.T @ gradient @ right
        self.momentum += (1 - _MOMENTUM) * (turned - self.momentum)
        self.variance += (1 - _MEMORY) * (turned * turned - self.variance)
        spread = np.sqrt(self.variance / (1 - _MEMORY**self.steps)) + 1e-10
        warm_up = min(1.0, self.steps / (2 * _REFRESH))
        step: Array = left @ (self.momentum / spread) @ right.T
        return step * warm_up

    def _refresh(self) -> None:
        """One round of power iteration, with the averages carried over to the new bases."""
        momentum = self.bases[0] @ self.momentum @ self.bases[1].T
        for axis, covariance in enumerate(self.covariances):
            scaled = covariance / (np.trace(covariance) + 1e-30) + 1e-7 * np.eye(len(covariance))
            if self.steps == 0:
                self.bases[axis] = np.linalg.eigh(scaled)[1][:, ::-1].astype(np.float32)
                continue
            stretched = scaled @ self.bases[axis]
            order = np.argsort(-(self.bases[axis] * stretched).sum(axis=0))
            self.variance = np.take(self.variance, order, axis)
            self.bases[axis] = np.linalg.qr(stretched[:, order])[0].astype(np.float32)
        self.momentum = self.bases[0].T @ momentum @ self.bases[1]
