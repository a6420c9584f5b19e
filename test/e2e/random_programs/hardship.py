"""Makes operands ill conditioned, badly scaled or far from zero, and keeps their properties."""

from dataclasses import dataclass

import numpy as np

from .operands import bandwidths, is_symmetric


@dataclass(frozen=True)
class Hardship:
    rng: np.random.Generator
    # What multiplies every power of ten: 1 for f64, less for f32, and 0 for tame data.
    degree: float

    def is_hard(self):
        return self.degree > 0

    def factor(self, digits):
        """A large number, up to 10 to the power `digits`."""
        return 10.0 ** (self.degree * digits * min(self.rng.uniform(0.3, 1.1), 1))

    def scales(self, count):
        return self.factor(9) ** self.rng.uniform(-1, 1, count)

    def scale_symmetrically(self, matrix):
        scales = self.scales(len(matrix))
        return matrix * np.outer(scales, scales)

    def scale_mode(self, array):
        """Scales the rows, the columns or other slices."""
        mode = self.rng.integers(array.ndim)
        return (array.swapaxes(mode, -1) * self.scales(array.shape[mode])).swapaxes(mode, -1)

    def grade(self, matrix, properties, digits=12):
        """Spreads the singular values of a full or triangular matrix, evenly or with one gap."""
        rank = min(matrix.shape)
        steps = np.linspace(0, 1, rank)
        spectrum = self.factor(digits) ** -(steps if self.rng.random() < 0.7 else steps // 1)
        if is_symmetric(properties):
            values, vectors = np.linalg.eigh(matrix)
            result = (vectors * values * self.rng.permutation(spectrum)) @ vectors.T
            return (result + result.T) / 2
        left, values, right = np.linalg.svd(matrix, full_matrices=False)
        result = (left * values * spectrum) @ right
        lower, upper = bandwidths(properties)
        if 0 not in (lower, upper):
            return result
        triangle = np.linalg.qr(result if lower == 0 else result.T, "complete")[1]
        return triangle if lower == 0 else triangle.T

    def harden(self, array, properties):
        """Does one of the things that the properties allow."""
        has = set(properties)
        if not array.size or any(name.startswith(("Orthogonal", "Permutation")) for name in has):
            return array
        if "UnitDiagonal" in has:
            scales = self.scales(len(array))
            return array * (scales[:, None] / scales)
        band = sorted(bandwidths(has))
        kinds = ["whole", "slices"] + ["mean"] * (band[0] == np.inf and array.size > 1)
        if array.ndim == 2 and band in ([np.inf] * 2, [0, np.inf]) and "Positive" not in has:
            kinds += ["condition"] * 2 * (min(array.shape) > 1)
        match self.rng.choice(kinds):
            case "whole":
                return array * self.factor(9) ** self.rng.choice([-1, 1])
            case "slices" if is_symmetric(has):
                return self.scale_symmetrically(array)
            case "slices":
                return self.scale_mode(array if self.rng.random() < 0.7 else self.scale_mode(array))
            case "mean":
                return array + self.factor(8) * np.abs(array).max()
        return self.grade(array, has)
