"""Draws expressions in index notation."""

from .elements import TRANSCENDENTAL
from .expressions import SCALAR, SIZE_OF, Expr, Unsuitable, padded
from .part_forms import PartForms
from .parts import REDUCTIONS


class IndexForms(PartForms):
    def indexed(self, letters):
        shape = padded([SIZE_OF[letter] for letter in letters])
        if len(letters) == 1 and self.chance(0.2):
            shape = shape[::-1]
        return Expr("[]", None, (self.array(shape, self.chance(0.15)),), "".join(letters))

    def fresh_letters(self, count, taken):
        # The tensors stay small if few of their indices run over the largest size.
        free = [letter for letter in SIZE_OF if letter not in taken and letter not in "wxy"]
        return self.random.sample(free, min(count, len(free)))

    def term(self, free, taken, depth, is_nested=False):
        """A product over most of the `free` letters, and over new ones that it adds up."""
        letters = [letter for letter in free if self.chance(0.93)]
        summed = self.fresh_letters(self.random.randint(0 if letters else 1, 2), taken)
        lists = [[] for _ in range(self.random.randint(1, 3))]
        for letter in letters + summed:
            for _ in range(1 + self.chance(0.85 if letter in summed else 0.15)):
                self.random.choice([each for each in lists if len(each) < 4] or lists).append(
                    letter
                )
        factors = []
        for each in filter(None, lists):
            self.random.shuffle(each)
            if depth > 0 and self.chance(0.2):
                own = list(dict.fromkeys(each))
                factors.append(self.index_sum(own, taken + summed, depth - 1, is_nested=True))
            elif len(set(each)) == len(each) and self.chance(0.12):
                factors.append(self.function_of_elements(each))
            elif len(set(each)) == len(each) < 3 and self.chance(0.08):
                factors.append(self.reduced(each, taken + summed))
            else:
                factors.append(self.indexed(each))
        if self.chance(0.3) or not factors:
            factors.insert(self.random.randint(0, len(factors)), self.matrix(SCALAR, 1))
        result = Expr("*", None, tuple(factors)) if len(factors) > 1 else factors[0]
        if letters and self.chance(0.08):
            shape = padded([SIZE_OF[letter] for letter in letters[:2]])
            divisor = Expr("[]", None, (self.declare(shape, ("Positive",)),), "".join(letters[:2]))
            result = Expr("/", None, (result, divisor))
        return self.spell_sums(result, factors, summed, is_nested)

    def function_of_elements(self, letters):
        argument = self.indexed(letters)
        if self.chance(0.5):
            other = self.indexed(self.random.sample(letters, self.random.randint(1, len(letters))))
            argument = Expr("-", None, (argument, other))
        op = self.random.choice(["abs", ".^", self.random.choice([*TRANSCENDENTAL])])
        return Expr(op, None, (argument,), 2)

    def reduced(self, letters, taken):
        inner = self.fresh_letters(1, taken)
        if not inner:
            raise Unsuitable
        body = self.indexed(self.random.sample(letters + inner, len(letters) + 1))
        return Expr("over", None, (body,), (self.random.choice(list(REDUCTIONS)), inner[0]))

    def spell_sums(self, term, factors, summed, is_nested):
        """Names the letters with `sum[...]` at times, and always if one could be a typing error."""
        present = "".join(letter for letter in summed if letter in term.letters())
        is_lone = any(sum(letter in each.letters() for each in factors) < 2 for letter in present)
        is_plain = (
            not is_nested and len(factors) == 1 and term.op in ("[]", "abs", ".^", *TRANSCENDENTAL)
        )
        if present and ((is_lone and not is_plain) or self.chance(0.15)):
            return Expr("sum", None, (term,), present)
        return term

    def index_sum(self, free, taken, depth, is_nested=False):
        terms = tuple(
            self.term(free, taken, depth, is_nested) for _ in range(self.random.randint(2, 3))
        )
        return Expr(self.random.choice("+-"), None, terms)
