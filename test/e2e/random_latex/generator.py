"""Draws a program and writes it both ways at once."""

from dataclasses import dataclass
from random import Random

from .style import Style

SIZES = {"m": 3, "n": 5, "r": 7}
INDICES = {"m": ["i", "j", "i_1"], "n": ["k", "l", "k_prime"], "r": ["p", "mu", "q_bar"]}
LETTERS = [*"ABCDEFGKLMNQUVWXYZabcduwxyz", "Sigma", "Phi", "alpha", "beta", "lambda", "tau"]
DETERMINANTS = [
    r"\begin{vmatrix} @ & @ \\ @ & @ \end{vmatrix}",
    r"\det\left(\begin{array}{cc} @ & @ \\[2pt] @ & @ \\ \end{array}\right)",
]
CASES = [
    r"\begin{cases} @ & @ \le 1 \\ @ & \text{otherwise} \end{cases}",
    r"\begin{dcases} @, & \text{if } @ \leq 1, \\ @, & \mbox{else.} \end{dcases}",
]
SUM, INFIX, PRODUCT, SCRIPTED, ATOM = range(5)


@dataclass
class Text:
    plain: str
    latex: str
    level: int


class Generator:
    """A shape is a tuple of the names of sizes."""

    def __init__(self, seed):
        self.random = Random(seed)
        self.style = Style(self.random)
        self.shapes = {}

    def declare(self, shape, labels=("", "", "_0", "_2", "_old")):
        while True:
            name = self.random.choice(LETTERS)
            name += self.random.choice(["", "", "_hat", "_tilde", "_bar"]) + self.random.choice(
                labels
            )
            # With both `x` and `x_0`, other readings of a subscript could fit.
            if all(name.split("_")[:2] != other.split("_")[:2] for other in self.shapes):
                self.shapes[name] = shape
                return name

    def at(self, level, text):
        if text.level >= level:
            return text
        return Text(f"({text.plain})", self.style.group(text.latex), ATOM)

    def size(self):
        return self.random.choice(list(SIZES))

    def product(self, *factors):
        factors = [self.at(SCRIPTED, factor) for factor in factors]
        latex = factors[0].latex + "".join(self.style.times() + f.latex for f in factors[1:])
        return Text("*".join(factor.plain for factor in factors), latex, PRODUCT)

    def raised(self, base, plain, script):
        base = self.at(ATOM, base)
        return Text(plain.format(base.plain), base.latex + script, SCRIPTED)

    def transposed(self, base):
        return self.raised(base, "{}'", self.style.transposed())

    def call(self, function, templates, argument):
        latex = self.style.fill(self.style.pick(*templates), argument.latex)
        return Text(f"{function}({argument.plain})", latex, SCRIPTED)

    def join(self, plain, templates, *arguments, order=None):
        """`order` is that of the arguments in LaTeX."""
        texts = [arguments[i].latex for i in order or range(len(arguments))]
        latex = self.style.fill(self.style.pick(*templates), *texts)
        return Text(plain.format(*(argument.plain for argument in arguments)), latex, SCRIPTED)

    def terms(self, draw, count):
        """Each with its sign."""
        terms = [self.at(INFIX, draw()) for _ in range(count)]
        signs = ["", *self.random.choices(["+ ", "- "], k=count - 1)]
        return [
            Text(f"{sign}({term.plain})", sign + self.style.colour(term.latex), SUM)
            for sign, term in zip(signs, terms, strict=True)
        ]

    def sum(self, draw):
        terms = self.terms(draw, self.random.randint(2, 3))
        return Text(" ".join(t.plain for t in terms), " ".join(t.latex for t in terms), SUM)

    def number(self):
        return self.style.pick(
            Text("0.5", self.style.pick(r"\frac{1}{2}", r"\tfrac12", "0.5"), ATOM),
            Text("3", "3", ATOM),
            Text("(1/3)", r"\frac 1 3", ATOM),
        )

    def draw(self, shape, depth):
        if depth == 0:
            name = self.declare(shape)
            return Text(name, self.style.name(name), ATOM)

        def sub(*sizes):
            return self.draw(sizes, self.random.randrange(depth))

        def infix(plain, symbol):
            left, right = self.at(PRODUCT, sub(*shape)), self.at(PRODUCT, sub(*shape))
            return Text(
                f"({left.plain}){plain}({right.plain})",
                f"{left.latex} {symbol} {right.latex}",
                INFIX,
            )

        def quotient():
            above, below = sub(*shape), sub()
            latex = self.style.fill(r"\frac{@}{@}", above.latex, below.latex)
            return Text(f"(({above.plain})/({below.plain}))", latex, SCRIPTED)

        k = self.size()
        rules = [
            lambda: self.sum(lambda: sub(*shape)),
            lambda: self.product(self.number(), sub(*shape)),
            quotient,
        ]
        if shape:
            rules.append(lambda: self.product(sub(shape[0], k), sub(k, *shape[1:])))
            rules.append(lambda: infix(".*", self.style.pick("*", r"\ast")))
        else:
            rules += self.scalar_rules(sub, k)
        if len(shape) == 1:
            rules += self.vector_rules(sub, shape[0], k)
        if len(shape) == 2:
            rules.append(lambda: self.transposed(sub(*reversed(shape))))
            rules.append(lambda: self.raised(sub(*reversed(shape)), "pinv({})", r"^\dagger "))
            rules.append(lambda: self.product(sub(shape[0]), self.transposed(sub(shape[1]))))
        if len(shape) == 2 and shape[0] == shape[1]:
            rules += self.square_rules(sub, shape)
        return self.random.choice(rules)()

    def scalar_rules(self, sub, k):
        norms = [r"\|@\|", r"\lVert @\rVert", r"\left\|@\right\|", r"\Vert @\Vert"]
        traces = [r"\operatorname{tr}(@)", r"\Trace\left[@\right]", r"\mathrm{Tr}\,(@)"]
        return [
            lambda: self.product(self.transposed(sub(k)), sub(k)),
            lambda: self.call("norm", [norm + "_2" for norm in norms], sub(k)),
            lambda: self.call("norm", [norm + "_F" for norm in norms], sub(k, self.size())),
            lambda: self.call("trace", traces, sub(k, k)),
            lambda: self.call("sqrt", [r"\sqrt{@}"], sub()),
            lambda: self.call("exp", [r"\exp(@)", r"\exp\left\{@\right\}"], sub()),
            lambda: self.call("tanh", [r"\tanh(@)", r"\tanh\left[@\right]"], sub()),
            lambda: self.call("sign", [r"\operatorname{sgn}(@)", r"\mathrm{sign}(@)"], sub()),
            lambda: self.raised(sub(), "{}^2", self.style.pick("^2", "^{2}", "²")),
            lambda: self.call("det", [r"\det(@)", r"\operatorname{det}\left[@\right]"], sub(k, k)),
            lambda: self.join("norm({}, 1)", [norm + "_1" for norm in norms], sub(k)),
            lambda: self.join("norm({}, inf)", [norm + r"_\infty " for norm in norms], sub(k)),
            lambda: self.join("det([{}, {}; {}, {}])", DETERMINANTS, *(sub() for _ in range(4))),
            lambda: self.join(
                "where({} <= 1, {}, {})", CASES, sub(), sub(), sub(), order=(1, 0, 2)
            ),
        ]

    def vector_rules(self, sub, size, k):
        ones = [rf"\left(@\right) {one}" for one in (r"\mathbf{1}", rf"\bm 1_{k} ", r"\vec{1}")]
        columns = [r"\left(@\right)_{:,2}", r"\left[@\right]_{\cdot 2}"]
        return [
            lambda: self.join("(({}) ./ ({}))", [r"\frac{@}{@}"], sub(size), sub(size)),
            lambda: self.join(f"(({{}})*ones({k}))", [f"({one})" for one in ones], sub(size, k)),
            lambda: self.join("({})[:,2]", [f"({column})" for column in columns], sub(size, k)),
        ]

    def square_rules(self, sub, shape):
        def shifted():
            other = self.at(INFIX, sub(*shape))
            identity = self.style.name("I") + self.style.pick("", f"_{shape[0]}")
            return Text(f"({other.plain}) + I_{shape[0]}", f"{other.latex} + {identity}", SUM)

        return [
            lambda: self.raised(sub(*shape), "inv({})", self.style.fill("^{-1}")),
            lambda: self.raised(sub(*shape), "inv({}')", self.style.pick("^{-T}", r"^{-\top}")),
            lambda: self.raised(sub(*shape), "{}^3", "^3"),
            lambda: self.call("diag", [r"\operatorname{diag}(@)"], sub(shape[0])),
            lambda: self.call("sqrtm", [r"\operatorname{sqrtm}(@)"], sub(*shape)),
            shifted,
        ]

    def contraction(self, free):
        """A product of elements in which each other index stands twice."""
        unused = [(name, size) for size in SIZES for name in INDICES[size] if name not in free]
        summed = dict(self.random.sample(unused, self.random.randint(1, 2)))
        sizes = free | summed
        factors = [list(summed), list(summed)]
        for index in free:
            self.random.choice(factors).append(index)
        elements = []
        for indices in factors:
            self.random.shuffle(indices)
            name = self.declare(tuple(sizes[index] for index in indices), labels=[""])
            plain = f"{name}[{','.join(indices)}]"
            elements.append(Text(plain, self.style.element(name, indices), SCRIPTED))
        product = self.product(*elements)
        limits = "".join(rf"\sum_{{{self.style.index(i)}=1}}^{{{n}}} " for i, n in summed.items())
        sign = self.style.pick("", rf"\sum_{{{self.style.indices(summed)}}} ", limits)
        return Text(product.plain, sign + product.latex, INFIX)

    def equation(self):
        """Its plain statement, and its left side and terms in LaTeX."""
        count = self.random.randint(1, 3)
        if self.random.random() < 0.7:
            shape = self.style.pick((), (self.size(),), (self.size(), self.size()), ("n", "n"))
            name = self.declare(shape)
            left = Text(name, self.style.name(name), ATOM)
            terms = self.terms(lambda: self.draw(shape, 3), count)
        else:
            every = [(name, size) for size in SIZES for name in INDICES[size]]
            free = dict(self.random.sample(every, self.random.randint(1, 4)))
            name = self.declare(tuple(free.values()), labels=[""])
            left = Text(f"{name}[{','.join(free)}]", self.style.element(name, list(free)), ATOM)
            terms = self.terms(lambda: self.contraction(free), count)
        plain = f"{left.plain} = {' '.join(term.plain for term in terms)}"
        return plain, (left.latex, [term.latex for term in terms])

    def write(self):
        """The program in plain syntax and as a document."""
        statements, displays = [], []
        for _ in range(3):
            equations = [self.equation() for _ in range(self.random.randint(1, 2))]
            statements += [plain for plain, _ in equations]
            displays.append(self.style.display([latex for _, latex in equations]))
        declarations = [f"{name} = {value}" for name, value in SIZES.items()]
        for name, shape in self.shapes.items():
            keyword = ["Scalar", "ColumnVector", "Matrix", "Tensor"][min(len(shape), 3)]
            declarations.append(f"{keyword} {name}" + (f"({', '.join(shape)})" if shape else ""))
        identities = [f"IdentityMatrix I_{size}({size}, {size})" for size in SIZES]
        document = [
            r"\documentclass{article}\DeclareMathOperator{\Trace}{tr}",
            *self.style.preamble,
            r"\begin{document}",
            *(f"% texc: {line}" for line in declarations),
            "\nProse with $x = y$ costs \\$5, or 10\\% more.\n".join(displays),
            r"\end{document}",
        ]
        return "\n".join(declarations + identities + statements), "\n".join(document)
