"""Spells einsums in texc's index notation."""


def spell_product(factors, result):
    """`factors` are pairs of a name and a string of indices. What nothing pairs with gets a sum."""
    text = " * ".join(f"{name}[{','.join(indices)}]" for name, indices in factors)
    used = "".join(indices for _, indices in factors)
    lone = [index for index in used if used.count(index) == 1 and index not in result]
    return f"sum[{','.join(lone)}]({text})" if lone and len(factors) > 1 else text
