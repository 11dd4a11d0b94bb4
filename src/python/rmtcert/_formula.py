"""A Python function of one number as the text of an expression, found by calling it on a symbol."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np

# By NumPy's name. Any other function keeps its name, and the library refuses those that it does not know.
_FORMS = {
    "add": "({}+{})",
    "subtract": "({}-{})",
    "multiply": "({}*{})",
    "divide": "({}/{})",
    "power": "({}^{})",
    "negative": "(-{})",
    "positive": "{}",
    "reciprocal": "(1/{})",
    "absolute": "abs({})",
    "fabs": "abs({})",
    "log2": "(log({})/log(2))",
    "log10": "(log({})/log(10))",
}


class _Symbol(np.lib.mixins.NDArrayOperatorsMixin):
    def __init__(self, text: str) -> None:
        self.text = text

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *operands: Any, **options: Any) -> "_Symbol":
        texts = [operand_text(operand) for operand in operands]
        form = _FORMS.get(ufunc.__name__)
        return _Symbol(form.format(*texts) if form else f"{ufunc.__name__}({','.join(texts)})")

    def __bool__(self) -> bool:
        raise TypeError("a function that branches on x cannot be traced: use numpy.maximum, numpy.minimum or text")

    def __float__(self) -> float:
        raise TypeError("a function of x must use NumPy's functions, not those of math; or give it as text")


def operand_text(operand: Any) -> str:
    """A symbol, or a number taken exactly."""
    if isinstance(operand, _Symbol):
        return operand.text
    return f"({Fraction(operand.item() if isinstance(operand, np.generic | np.ndarray) else operand)})"


def formula_of(function: str | Callable[[Any], Any]) -> str:
    """The text itself, or that of a function built from arithmetic and NumPy's functions."""
    return function if isinstance(function, str) else operand_text(function(_Symbol("x")))
