"""Draws expressions in matrix notation."""

from . import operands
from .elements import OF_POSITIVES, TRANSCENDENTAL
from .expressions import SCALAR, Expr, add, inverse, product, subtract, transpose
from .scope import Scope


class MatrixForms(Scope):
    def matrix(self, shape, depth):
        if depth <= 0 or self.chance(0.1):
            flip = shape != SCALAR and self.chance(0.3)
            return transpose(self.leaf(shape[::-1])) if flip else self.leaf(shape)
        known = [expr for expr in self.pool if expr.shape == shape]
        known += [transpose(expr) for expr in self.pool if expr.shape == shape[::-1]]
        if known and self.chance(0.2):
            return self.random.choice(known)
        self.pool.append(self.random.choice(self.forms(shape))(shape, depth - 1))
        return self.pool[-1]

    def forms(self, shape):
        """The ways to make a value of this shape, each as often as it should be taken."""
        forms = [self.chain] * 6 + [self.sum] * 4 + [self.scaled] * 2 + [self.elementwise] * 2
        forms += [self.near_difference] * 3 * self.hardship.is_hard()
        if shape == SCALAR:
            forms += [self.reduction] * 5
        elif shape[0] == shape[1]:
            forms += [self.inverse] * 4 + [self.symmetric] * 4 + [self.square] * 2
        if shape[0]:
            forms += [self.solve] * 4
        return forms

    def chain(self, shape, depth):
        sides = [shape[0]]
        for _ in range(self.random.randint(1, 3)):
            sides.append(self.random.choice([self.size(), sides[-1], shape[1]]) or self.size())
        if None not in shape and self.chance(0.1):
            sides = [shape[0], None]
        pairs = zip(sides, [*sides[1:], shape[1]], strict=True)
        factors = [self.matrix(pair, depth - self.chance(0.5)) for pair in pairs]
        return product(*factors, bare=self.chance(0.7))

    def sum(self, shape, depth):
        terms = [self.matrix(shape, depth) for _ in range(self.random.randint(2, 3))]
        if self.chance(0.3) and shape[0] and shape[1]:
            # A factor that the terms have in common.
            common = self.matrix((shape[0], shape[0]), depth - 1)
            terms = [product(common, term) for term in terms]
        return Expr(self.random.choice("+-"), shape, tuple(terms))

    def near_difference(self, shape, depth):
        value = self.matrix(shape, depth)
        return subtract(*self.random.sample([value, self.near(value)], 2))

    def scaled(self, shape, depth):
        value, scalar = self.matrix(shape, depth), self.matrix(SCALAR, depth - 1)
        return self.random.choice(
            [
                product(scalar, value),
                product(value, scalar),
                Expr("/", shape, (value, scalar)),
                Expr("neg", shape, (value,)),
            ]
        )

    def elementwise(self, shape, depth):
        value = self.matrix(shape, depth)
        if self.chance(0.3):
            return self.function(value)
        op = self.random.choice([".*", ".*", "./", ".^", "abs", "trans", "max", "min", "+", "-"])
        if op == "trans":
            return Expr(op, shape, (self.matrix(shape[::-1], depth),))
        if op in ("max", "min", "+", "-"):
            other = self.matrix(SCALAR if op in "+-" or self.chance(0.5) else shape, depth)
            return Expr(op, shape, tuple(self.random.sample([value, other], 2)))
        if op in (".*", "./"):
            other = self.matrix(shape, depth) if op == ".*" else self.declare(shape, ("Positive",))
            return Expr(op, shape, (value, other))
        return Expr(op, shape, (value,), 2)

    def function(self, value):
        shape, magnitude = value.shape, Expr("abs", value.shape, (value,))
        op = self.random.choice([*TRANSCENDENTAL, *OF_POSITIVES, "sqrt", "sign", ".^", "atan2"])
        if op == ".^":
            return Expr(op, shape, (magnitude,), self.random.choice([1.5, -0.25, 0.3]))
        if op == "atan2":
            return Expr(op, shape, (value, self.leaf(self.random.choice([shape, SCALAR]))))
        return Expr(op, shape, (magnitude if op in OF_POSITIVES else value,))

    def reduction(self, shape, depth):
        op, size = self.random.choice(["trace", "logdet", "log_det", "norm"]), self.size()
        return Expr(op, shape, (self.matrix((size, self.side() if op == "norm" else size), depth),))

    def inverse(self, shape, depth):
        inner = (
            self.symmetric(shape, depth - 1) if self.chance(0.4) else self.matrix(shape, depth - 1)
        )
        return inverse(inner)

    def square(self, shape, depth):
        if self.chance(0.5):
            return Expr("^", shape, (self.matrix(shape, depth - 1),), self.random.randint(-2, 3))
        vector = Expr("diag", (shape[0], None), (self.matrix(shape, depth),))
        return Expr(
            "diag", shape, (vector if self.chance(0.5) else self.matrix(vector.shape, depth),)
        )

    def symmetric(self, shape, depth):
        """The forms that the identities of linear algebra apply to."""
        inner = self.size()
        x = self.matrix((inner, shape[0]), depth - 1)
        match self.random.randrange(4):
            case 0:
                result = product(transpose(x), x)
            case 1:
                y = self.matrix(x.shape, depth - 1)
                result = add(product(transpose(x), y), product(transpose(y), x))
            case _:
                weight = self.declare((inner, inner), self.random.choice(operands.SQUARE[:9]))
                weight = inverse(weight) if self.chance(0.4) else weight
                result = product(transpose(x), weight, x)
        if self.chance(0.3):
            identity = self.declare(shape, keyword="IdentityMatrix")
            return add(result, product(self.declare(SCALAR, ("Positive",)), identity))
        if self.chance(0.4):
            shift = self.declare(shape, self.random.choice(operands.SQUARE[:9]))
            return add(inverse(shift) if self.chance(0.3) else shift, result)
        return result

    def solve(self, shape, depth):
        if self.chance(0.6):
            return product(self.inverse((shape[0], shape[0]), depth), self.matrix(shape, depth - 1))
        inner = self.size()
        x, y = self.matrix((inner, shape[0]), depth - 1), self.matrix((inner, shape[1]), depth - 1)
        if self.chance(0.3):
            return product(Expr("pinv", x.shape[::-1], (x,)), y)
        return product(inverse(product(transpose(x), x)), transpose(x), y)
