"""Draws what people write for rounding's sake, and what invites rewrites that suit only some data.

Each idiom comes with data on which the wrong treatment loses many digits.
"""

from functools import partial

import numpy as np

from .evaluation import evaluate
from .expressions import (
    LETTERS,
    SCALAR,
    Expr,
    Unsuitable,
    add,
    call,
    extents_of,
    inverse,
    product,
    quotient,
    subtract,
    transpose,
)
from .index_forms import IndexForms
from .sparsity import sparse_system


def gram(x):
    return product(transpose(x), x)


def element(array, letters):
    return Expr("[]", None, (array,), letters)


class Idioms(IndexForms):
    def define(self, value, shape=None, letters=None):
        """A name for `value`, which a new statement assigns."""
        raise NotImplementedError

    def factor(self, matrix, function):
        """Adds a statement that asks for the factors of `matrix`."""
        raise NotImplementedError

    def part(self, value):
        """`value`, or a name for it."""
        return self.define(value) if self.chance(0.5) else value

    def idiom(self):
        """Its last expression. There are two sizes to work with, the larger first."""
        idioms = [
            *[self.centred_gram, self.low_rank_update, self.normal_equations, self.residual] * 2,
            self.centred_gram_by_index,
            self.joseph_form,
            self.second_projection,
            self.refinement,
            self.differences,
            self.ratios,
            self.extreme_norm,
            self.push_through,
            self.two_inverses,
            self.shifts,
            *[self.beside_factors] * 2,
            self.mixed_units,
            self.least_squares,
            self.along_a_mode,
            self.along_a_mode,
            *[partial(sparse_system, self)] * 3,
        ]
        sizes = self.program.sizes
        pair = (
            ["l", self.random.choice("mnk")]
            if self.chance(0.7)
            else self.random.sample(list(sizes), 2)
        )
        if not all(map(sizes.get, pair)):
            raise Unsuitable
        return self.random.choice(idioms)(*sorted(pair, key=sizes.get, reverse=True))

    def normal(self, *shape):
        return self.rng.standard_normal(extents_of(shape, self.program.sizes))

    def right_side(self, rows):
        return self.leaf((rows, self.random.choice([None, None, self.size()])))

    def identity(self, size):
        return self.declare((size, size), keyword="IdentityMatrix")

    def small_shift(self, size):
        weight = self.declare(SCALAR, ("Positive",), array=[[1 / self.hardship.factor(12)]])
        return product(weight, self.identity(size))

    def variances(self, size):
        """A diagonal matrix in which one element or two are tiny."""
        diagonal = self.rng.uniform(1, 2, self.program.sizes[size])
        diagonal[self.rng.integers(len(diagonal), size=2)] /= self.hardship.factor(12)
        return self.declare((size, size), ("Diagonal", "SPD"), array=np.diag(diagonal))

    def in_own_units(self, covariance):
        """Divides by the deviations, so that large elements cannot hide wrong small ones."""
        deviations = np.sqrt(np.abs(np.diag(evaluate(covariance, self.values).reference)))
        deviations[deviations == 0] = 1
        units = np.outer(deviations, deviations)
        divisor = self.declare(covariance.shape, ("Positive",), array=units)
        return Expr("./", covariance.shape, (self.part(covariance), divisor))

    def observations(self, n, p):
        """Data with large means, a vector of ones, and the means. Sparse data have thin columns."""
        array = self.normal(n, p) + self.hardship.factor(8) * self.normal(None, p)
        sparse = self.chance(0.3)
        if sparse:
            array[:, 1::2] = (self.normal(n, p) * (self.normal(n, p) > 0.5))[:, 1::2]
        x = self.declare((n, p), sparse=sparse, array=array)
        ones = self.declare((n, None), array=np.ones((len(array), 1)))
        if self.chance(0.3):
            return x, ones, self.declare((p, None), array=array.mean(axis=0)[:, None])
        count = Expr("name", SCALAR, data=n)
        return x, ones, self.part(quotient(product(transpose(x), ones), count))

    def centred_gram(self, n, p):
        x, ones, mean = self.observations(n, p)
        if self.chance(0.25):
            averages = quotient(product(ones, transpose(ones)), Expr("name", SCALAR, data=n))
            centred = self.part(product(subtract(self.identity(n), averages), x))
        else:
            centred = self.part(subtract(x, product(ones, transpose(mean))))
        return self.random.choice(
            [
                gram(centred),
                gram(centred),
                call("trace", SCALAR, gram(centred)),
                call("diag", (p, None), gram(centred)),
                call("column_norms", (p, None), centred),
                product(transpose(centred), centred, self.right_side(p)),
            ]
        )

    def centred_gram_by_index(self, n, p):
        x, _, mean = self.observations(n, p)
        i, j, k = LETTERS[n][2], *LETTERS[p][:2]
        k = self.random.choice([j, k, k])
        factors = [subtract(element(x, i + each), element(mean, each)) for each in (j, k)]
        shape, letters = ((p, None), j) if j == k else ((p, p), j + k)
        return self.define(Expr("*", None, tuple(factors)), shape, letters)

    def residual(self, n, p):
        """Of a near-solution, or of a fit to data that the model nearly explains."""
        a, x = self.declare((n, p), ("FullRank",)), self.right_side(p)
        if self.chance(0.4):
            b = self.near(product(a, x))
            x = self.part(product(inverse(gram(a)), transpose(a), b))
        else:
            a = self.declare((n, p), sparse=True) if self.chance(0.25) else a
            b = self.near(product(a, x))
        r = self.part(subtract(b, product(a, x)))
        return self.random.choice(
            [
                gram(r),
                call("norm", SCALAR, r),
                product(transpose(r), self.declare((n, n), ("Diagonal", "SPD")), r),
                call("fit", SCALAR, b, product(a, x)) if x.shape[1] else gram(r),
            ]
        )

    def joseph_form(self, n, m):
        """Precise measurements of a vague state."""
        spread = self.hardship.factor(8)
        p = self.declare((n, n), ("SPD",), array=spread * self.tame((n, n), ("SPD",)))
        r = self.declare((m, m), ("SPD",), array=self.tame((m, m), ("SPD",)) / spread)
        h = self.declare((m, n), ("FullRank",), array=np.eye(*self.normal(m, n).shape))
        innovation = add(product(h, p, transpose(h)), r)
        gain = self.part(product(p, transpose(h), inverse(innovation)))
        kept = self.part(subtract(self.identity(n), product(gain, h)))
        updated = add(product(kept, p, transpose(kept)), product(gain, r, transpose(gain)))
        return call("diag", (m, None), product(h, self.part(updated), transpose(h)))

    def second_projection(self, n, k):
        """The basis is close to the first axes, so the errors of one pass lie in its range."""
        extent = self.program.sizes[k]
        array, remainder = self.normal(n, k), self.normal(n, None)
        gap = 1 / self.hardship.factor(10)
        array[extent:] *= gap
        basis = np.linalg.qr(array)[0]
        q = self.declare((n, k), ("OrthogonalColumns",), array=basis)
        v = self.declare((n, None), array=basis @ self.normal(k, None) + gap * remainder)
        for name in (self.part, lambda value: value):
            v = name(subtract(v, product(q, product(transpose(q), v, bare=self.chance(0.3)))))
        return v

    def refinement(self, n, _):
        """The matrix is like Wilkinson's: well conditioned, but the factors of LU grow."""
        extent = self.program.sizes[n]
        growth = min(self.hardship.factor(10) ** (1 / extent) - 1, 0.9)
        array = np.eye(extent) - growth * np.tril(self.rng.uniform(0.9, 1, (extent, extent)), -1)
        array[:, -1] = self.rng.uniform(0.5, 1, extent)
        a, b = self.declare((n, n), array=array, private=True), self.right_side(n)
        x = self.part(product(inverse(a), b))
        return add(x, product(inverse(a), self.part(subtract(b, product(a, x)))))

    def differences(self, n, p):
        x, y = self.leaf((n, p)), self.leaf((n, p))
        first, second = (self.part(subtract(self.near(each), each)) for each in (x, y))
        return self.random.choice(
            [
                gram(first),
                product(transpose(first), second),
                product(first, self.right_side(p)),
                Expr(".*", x.shape, (first, second)),
                add(y, first) if self.chance(0.5) else add(first, second),
            ]
        )

    def at_range_end(self, shape, sign):
        """An operand whose square is out of range."""
        scale = float(np.finfo(self.program.dtype()).max) ** (0.6 * sign * self.hardship.is_hard())
        return self.declare(shape, array=scale * self.normal(*shape), private=True)

    def ratios(self, n, _):
        sign = self.random.choice([-1, 1])
        a, b, c, d = (self.at_range_end(SCALAR, sign) for _ in range(4))
        return self.random.choice(
            [
                product(quotient(a, b), quotient(c, d)),
                quotient(quotient(a, b), quotient(c, d)),
                product(quotient(a, b), self.at_range_end((n, None), sign)),
                product(quotient(a, b), quotient(self.at_range_end((n, None), sign), d)),
            ]
        )

    def extreme_norm(self, n, p):
        sign = self.random.choice([-1, 1])
        op, shape = self.random.choice([("norm", SCALAR), ("column_norms", (p, None))])
        lengths = call(op, shape, self.at_range_end((n, p), sign))
        return quotient(lengths, self.at_range_end(SCALAR, sign))

    def low_rank_update(self, n, k):
        """The sum is better conditioned than its diagonal part."""
        u = self.declare((n, k), ("FullRank",))
        middle = [self.declare((k, k), ("SPD",))] * self.chance(0.6)
        v = u if self.chance(0.7) else self.declare((n, k), ("FullRank",))
        total = self.part(add(self.variances(n), product(u, *middle, transpose(v))))
        return self.random.choice(
            [
                product(inverse(total), self.right_side(n)),
                product(*middle, transpose(v), inverse(total), self.right_side(n)),
                call("logdet", SCALAR, total),
                inverse(total),
            ]
        )

    def push_through(self, n, k):
        """In the other order the matrix is nearly singular, or one row swamps the others."""
        n, k = self.random.sample([n, k], 2)
        array, shift = self.normal(n, k), self.small_shift(n)
        if len(array) > len(array.T):
            array[0] *= self.hardship.factor(7)
            shift = self.identity(n)
        x = self.declare((n, k), self.random.choice([(), ("FullRank",)]), array=array)
        kernel = self.part(add(product(x, transpose(x)), shift))
        return product(transpose(x), inverse(kernel), self.right_side(n))

    def normal_equations(self, n, p):
        x = self.conditioned((n, p), ("FullRank",), 6)
        y = self.near(product(x, self.leaf((p, None)))) if self.chance(0.5) else self.right_side(n)
        weights = self.random.choice([self.variances(n), self.declare((n, n), ("SPD",))])
        weights = [inverse(weights) if self.chance(0.5) else weights] * self.chance(0.4)
        matrix = product(transpose(x), *weights, x)
        if self.chance(0.35):
            matrix = add(matrix, self.small_shift(p))
        return product(inverse(self.part(matrix)), transpose(x), *weights, y)

    def two_inverses(self, wide, n):
        a, b = (self.conditioned((n, n), (), 10) for _ in range(2))
        return product(inverse(a), inverse(b), self.leaf((n, wide)))

    def shifts(self, wide, n):
        """An eigendecomposition loses the small eigenvalues of a graded matrix, as LU does not."""
        properties = self.random.choice([("SPD",), ("Symmetric",)])
        array = self.hardship.scale_symmetrically(self.tame((n, n), properties))
        s = self.declare((n, n), properties, array=array)
        b = self.leaf((n, self.random.choice([None, wide])))
        count = self.random.choice([2, 3, 12])
        return add(*(product(inverse(add(s, self.small_shift(n))), b) for _ in range(count)))

    def beside_factors(self, n, _):
        """Orthogonal factors lose the small rows of a graded matrix, as LU does not."""
        function = self.random.choice(["eigh", "qr", "svd"])
        properties = self.random.choice(
            [("SPD",), ("Symmetric",), *[()] * 2 * (function != "eigh")]
        )
        array = self.tame((n, n), properties)
        if self.chance(0.5):
            array = self.hardship.scale_symmetrically(array)
        a = self.declare((n, n), properties, sparse=False, array=array)
        self.factor(a, function)
        matrix = self.random.choice([a, a, transpose(a), gram(a)])
        if self.chance(0.3):
            matrix = add(matrix, self.small_shift(n))
        return self.random.choice(
            [
                *[product(inverse(matrix), self.right_side(n))] * 2,
                product(call("pinv", a.shape, matrix), self.right_side(n)),
                call(self.random.choice(["logdet", "det"]), SCALAR, matrix),
            ]
        )

    def mixed_units(self, n, _):
        """A step of a filter whose state has parts of very different sizes, and one known part."""
        units = self.hardship.scales(self.program.sizes[n])
        array = self.tame((n, n), ("SPD",)) * np.outer(units, units)
        known = self.rng.integers(len(array))
        array[known], array[:, known] = 0, 0
        p = self.declare((n, n), ("SPSD",), array=array)
        f = self.declare((n, n), array=self.normal(n, n) * np.outer(units, 1 / units))
        return self.in_own_units(product(f, p, transpose(f)))

    def least_squares(self, n, p):
        shape = tuple(self.random.sample([n, p], 2))
        a = self.conditioned(shape, self.random.choice([(), ("FullRank",)]), 12)
        b = self.near(product(a, self.leaf((shape[1], None))))
        solver = call("pinv", shape[::-1], a)
        return self.random.choice([solver, product(solver, b), product(solver, b)])

    def along_a_mode(self, n, p):
        """A solve, a fit or a projection, applied to each fiber of a tensor."""
        match self.random.randrange(3):
            case 0:
                properties = self.random.choice([(), ("SPD",), ("LowerTriangular",)])
                array = self.hardship.grade(self.tame((n, n), properties), properties, 8)
                operator = inverse(self.declare((n, n), properties, array=array))
            case 1:
                x = self.conditioned((n, p), ("FullRank",), 5)
                operator = product(inverse(gram(x)), transpose(x))
            case _:
                q = self.declare((n, p), array=np.linalg.qr(self.normal(n, p))[0])
                operator = subtract(self.identity(n), product(q, transpose(q)))
        mode, others = self.random.randrange(3), [self.size(), self.size()]
        read, written = ((*others[:mode], size, *others[mode:]) for size in operator.shape[::-1])
        return Expr("mode_product", written, (self.leaf(read), self.part(operator)), mode + 1)
