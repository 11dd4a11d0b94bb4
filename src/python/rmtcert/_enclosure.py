"""Results: floats, and with ``digits=`` enclosures."""

from __future__ import annotations

from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._inputs import Number, as_ndarray, to_array, to_fraction
from ._messages import in_keywords

# A float, or an Enclosure with digits=; for arrays of points, an array of those.
Result: TypeAlias = Any


@dataclass(frozen=True, eq=False, repr=False)
class Enclosure:
    """A real number that is proved to lie in ``[lower, upper]``, narrow enough for the digits asked for.

    It prints those digits, to within one unit of the last. ``x in enclosure`` is decided exactly. It has no
    arithmetic, which would lose the proof: convert it, or compute with `to_interval`.

    Attributes:
        lower, upper: Fractions; both are the float infinity for a result that is proved infinite.
        note: A proved remark, such as the cause of a divergence. It is often empty.
    """

    lower: Fraction | float
    upper: Fraction | float
    note: str
    _text: str = field(repr=False)
    _double: float = field(repr=False)

    @property
    def is_exact(self) -> bool:
        """Whether the number itself is known: a rational, or an infinity."""
        return self.lower == self.upper

    def to_fraction(self) -> Fraction:
        """The midpoint, which is the number itself if `is_exact`. Raises OverflowError for an infinity."""
        return (Fraction(self.lower) + Fraction(self.upper)) / 2

    def to_decimal(self) -> Decimal:
        """The printed digits, whatever the precision of the decimal context."""
        return Decimal(self._text)

    def to_mpmath(self) -> Any:
        """The midpoint as an ``mpmath.mpf``, with every proved digit, whatever mpmath's working precision."""
        import mpmath

        digits = len(self._text)
        with mpmath.workdps(max(mpmath.mp.dps, digits + 3)):
            return self._mpmath_(mpmath.mp.prec, "n")

    def to_interval(self) -> Any:
        """An ``mpmath.iv.mpf`` that holds the enclosure, rounded outward to the precision of ``mpmath.iv``."""
        from mpmath import iv

        if isinstance(self.lower, float) or isinstance(self.upper, float):
            return iv.mpf(self.lower)
        lower, upper = (iv.mpf(end.numerator) / iv.mpf(end.denominator) for end in (self.lower, self.upper))
        return iv.mpf([lower.a, upper.b])

    def _mpmath_(self, prec: int, rounding: str) -> Any:
        """Lets mpmath convert it, at the working precision."""
        import mpmath

        if isinstance(self.lower, float):
            return mpmath.mpf(self.lower)
        middle = self.to_fraction()
        return mpmath.mp.make_mpf(mpmath.libmp.from_rational(middle.numerator, middle.denominator, prec, rounding))

    def __contains__(self, number: Number) -> bool:
        if isinstance(number, float):
            return self.lower <= number <= self.upper
        (ratio,) = to_array("the number", as_ndarray(number)).ratios()
        return self.lower <= to_fraction(ratio) <= self.upper

    def __eq__(self, other: object) -> bool:
        """Enclosures are equal if their bounds are. Only an exact one equals a number."""
        if isinstance(other, Enclosure):
            return (self.lower, self.upper) == (other.lower, other.upper)
        return self.is_exact and self.lower == other

    def __hash__(self) -> int:
        return hash(self.lower)

    def __bool__(self) -> bool:
        if 0 in self and not self.is_exact:
            raise _core.UndecidedError("the enclosure holds zero, and other numbers too")
        return 0 not in self

    def __float__(self) -> float:
        return self._double

    def __str__(self) -> str:
        return self._text

    def __format__(self, specification: str) -> str:
        return format(self.to_decimal(), specification) if specification else self._text

    def __repr__(self) -> str:
        return f"Enclosure({self._text})"


class ComplexEnclosure(NamedTuple):
    """The two parts of a complex result. The digits of each are counted against the modulus."""

    real: Enclosure
    imag: Enclosure

    def to_mpmath(self) -> Any:
        """The midpoint as an ``mpmath.mpc``, with every proved digit."""
        import mpmath

        return mpmath.mp.make_mpc((self.real.to_mpmath()._mpf_, self.imag.to_mpmath()._mpf_))

    def __complex__(self) -> complex:
        return complex(float(self.real), float(self.imag))

    def __str__(self) -> str:
        imag = str(self.imag)
        return f"({self.real}{'' if imag.startswith('-') else '+'}{imag}j)"


def to_ndarray(results: _core._Results) -> NDArray[Any]:
    """A flat array of floats or of enclosures."""
    if isinstance(results, bytearray):
        return np.frombuffer(results)
    array = np.empty(len(results), dtype=object)
    for index, (text, double, ends, note) in enumerate(results):
        lower, upper = (double, double) if ends is None else map(to_fraction, ends)
        array[index] = Enclosure(lower, upper, in_keywords(note), text, double)
    return array
