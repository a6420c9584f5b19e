"""Draws slices, blocks, choices and reductions, and the functions of a whole matrix."""

from itertools import pairwise

from .expressions import SCALAR, Expr, Unsuitable, add, call, inverse, number, product, transpose
from .parts import REDUCTIONS
from .tensor_forms import TensorForms


def joined(sides):
    """The side of a block matrix whose blocks have these."""
    return sides[0] if len(sides) == 1 else "+".join(side or "1" for side in sides)


def block_matrix(rows, columns, blocks):
    return Expr("blocks", (joined(rows), joined(columns)), tuple(blocks), len(columns))


def constant_block(text, shape):
    sides = (Expr("name", SCALAR, data=side) if side else number(1) for side in shape)
    return Expr("constant_block", shape, tuple(sides), text)


class PartForms(TensorForms):
    def forms(self, shape):
        forms = [*super().forms(shape), self.choice, self.block_product, self.slice]
        if shape == SCALAR:
            return [*forms, self.whole_reduction, self.whole_reduction]
        if shape[0] == shape[1]:
            forms += [self.matrix_function] * 2
        return forms + [self.part_of_blocks, self.block_solve] * bool(shape[0])

    def extent(self, side):
        return self.program.sizes[side] if side else 1

    def choice(self, shape, depth):
        compared = self.matrix(shape, depth), self.leaf(self.random.choice([shape, SCALAR]))
        chosen = [self.matrix(shape, depth), self.matrix(self.random.choice([shape, SCALAR]), 0)]
        return Expr("where", shape, (*compared, *self.random.sample(chosen, 2)))

    def whole_reduction(self, shape, depth):
        size = self.size()
        match self.random.randrange(4):
            case 0:
                return call("det", shape, self.matrix((size, size), depth))
            case 1:
                order = self.random.choice([1, "inf"])
                return Expr("vector_norm", shape, (self.matrix((size, None), depth),), order)
        array = self.matrix((size, self.side()), depth)
        return Expr("reduction", shape, (array,), self.random.choice(list(REDUCTIONS)))

    def matrix_function(self, shape, depth):
        op = self.random.choice(["chol", "chol", "sqrtm", "expm", "tril", "triu"])
        if op not in ("chol", "sqrtm"):
            return call(op, shape, self.matrix(shape, depth))
        x, definite = self.matrix((self.size(), shape[0]), depth - 1), self.declare(shape, ("SPD",))
        matrix = add(definite, product(transpose(x), x)) if self.chance(0.5) else definite
        value = call(op, shape, matrix)
        return product(value, inverse(matrix)) if self.chance(0.3) else value

    def take(self, whole, shape, subscripts):
        """Each subscript is a text, and the bounds of a Python slice."""
        texts, spans = zip(*subscripts, strict=True)
        kept = (text for text, side in zip(texts, whole.shape, strict=True) if side)
        return Expr("part", shape, (whole,), (",".join(kept), spans))

    def slice(self, shape, depth):
        """A row, a column or an element of a matrix, or all of it."""
        sides = [side or self.size() for side in shape]
        subscripts = []
        for wanted, side in zip(shape, sides, strict=True):
            extent = self.extent(side)
            if extent < 2:
                raise Unsuitable
            if not wanted:
                text, at = self.random.choice([("2", 1), ("end", -1), (f"{side}-1", -2)])
                subscripts.append((text, (at, at + 1 or None)))
            else:
                subscripts.append((self.random.choice([":", "1:end", f"1:{side}"]), (None,)))
        return self.take(self.matrix(tuple(sides), depth), shape, subscripts)

    def sides_around(self, side):
        """The sides of some blocks, and the subscript of the one that has `side`."""
        if not side:
            return [None], (":", (None,))
        other = self.side()
        if self.chance(0.5):
            return [side, other], (f"1:{side}", (self.extent(side),))
        return [other, side], (f"{other or 1}+1:end", (self.extent(other), None))

    def draw_blocks(self, rows, columns, depth):
        """The first row and the last column say how large the zeros and identities are."""
        blocks = []
        for i, row in enumerate(rows):
            for j, column in enumerate(columns):
                if i == 0 or j == len(columns) - 1 or self.chance(0.4):
                    blocks.append(self.matrix((row, column), depth - 1))
                else:
                    text = "I" if row == column and row and self.chance(0.6) else "0"
                    blocks.append(constant_block(text, (row, column)))
        return block_matrix(rows, columns, blocks)

    def block_product(self, shape, depth):
        first, second = ([self.side(), self.size()] for _ in range(2))
        chain = [shape[:1], first, *[second] * self.chance(0.5), shape[1:]]
        return product(*(self.draw_blocks(*pair, depth) for pair in pairwise(chain)))

    def part_of_blocks(self, shape, depth):
        (rows, down), (columns, across) = map(self.sides_around, shape)
        whole = self.draw_blocks(rows, columns, depth)
        if self.chance(0.4):
            whole = add(whole, transpose(self.draw_blocks(columns, rows, depth)))
        if self.chance(0.5):
            whole = product(self.draw_blocks(rows, rows, depth), whole)
        return self.take(whole, shape, [down, across])

    def block_solve(self, shape, depth):
        """A saddle-point system, one with a block of zeros on one side, or any other."""
        sides, down = self.sides_around(shape[0])
        first, second = sides
        matrix = self.draw_blocks(sides, sides, depth)
        if first and self.extent(first) >= self.extent(second) and self.chance(0.6):
            border = self.matrix((second, first), depth - 1)
            corner = constant_block("0", (second, second))
            blocks = self.declare((first, first), ("SPD",)), transpose(border), border, corner
            matrix = block_matrix(sides, sides, blocks)
        solution = product(inverse(matrix), self.draw_blocks(sides, shape[1:], depth))
        return self.take(solution, shape, [down, (":", (None,))])
