"""The results of decompositions. Each is the pair that TensorLy's functions take."""

from typing import Any, Self

import numpy as np

from texc._arrays import Array


class _Model(tuple[Array, list[Array]]):
    # 1 - norm(X - model)/norm(X) over the known elements, after each iteration.
    fits: list[float]
    converged: bool

    def __new__(cls, pair: tuple[Array, list[Array]], fits: list[float], converged: bool) -> Self:
        model = super().__new__(cls, pair)
        model.fits, model.converged = fits, converged
        return model

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (tuple(self), self.fits, self.converged)

    def __repr__(self) -> str:
        return f"<texc.{type(self).__name__} of shape {self.shape}, with the fit {self.fit:.6g}>"

    @property
    def factors(self) -> list[Array]:
        return self[1]

    @property
    def fit(self) -> float:
        return self.fits[-1]

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(len(factor) for factor in self.factors)


class CPTensor(_Model):
    """`(weights, factors)`. The columns of each factor have norm 1, and the weights descend."""

    __module__ = "texc"

    @property
    def weights(self) -> Array:
        return self[0]

    @property
    def rank(self) -> int:
        return len(self.weights)

    def to_tensor(self) -> Array:
        """The model as a dense array."""
        rows = self.weights
        for factor in self.factors[:-1]:
            rows = rows[..., np.newaxis, :] * factor
        return rows @ self.factors[-1].T


class TuckerTensor(_Model):
    """`(core, factors)`. Each factor has orthonormal columns, or non-negative ones of norm 1."""

    __module__ = "texc"

    @property
    def core(self) -> Array:
        return self[0]

    @property
    def rank(self) -> tuple[int, ...]:
        return self.core.shape

    def to_tensor(self) -> Array:
        """The model as a dense array."""
        tensor = self.core
        for factor in self.factors:
            tensor = np.tensordot(tensor, factor, (0, 1))
        return tensor
