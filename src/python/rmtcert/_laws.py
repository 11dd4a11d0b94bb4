"""Spectral laws, shaped like frozen scipy.stats distributions."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from typing import Any, Literal, NamedTuple

import numpy as np

from ._enclosure import ComplexEnclosure, Result
from ._formula import formula_of, operand_text
from ._infinite import answer_with_limits
from ._inputs import Number, Numbers, Path, as_ndarray, split_complex, to_accuracy, to_array, to_fraction
from ._model import Model, own_keywords
from ._question import Question
from ._simulation import Simulation

# By method: the quantity, its coordinate and its fields.
_QUANTITIES = {
    "pdf": ("density", "x", ("density",)),
    "stieltjes": ("stieltjes", "x", ("re", "im")),
    "cdf": ("cdf", "x", ("cdf",)),
    "ppf": ("quantile", "probability", ("quantile",)),
    "moment": ("moments", "order", ("moment",)),
    "logdet": ("logdet", "gamma", ("logdet",)),
    "logpdf": ("logpdf", "x", ("logpdf",)),
    "sf": ("sf", "x", ("sf",)),
    "isf": ("isf", "probability", ("isf",)),
}
# Those that take no points: the field of `variance`.
_SPREADS = {"var": "variance", "std": "deviation"}


class Interval(NamedTuple):
    """An interval of the support and its mass. An atom at a is the interval [a, a]."""

    left: Result
    right: Result
    mass: Result


class Law(Model):
    """A limiting spectral law: the base of `Quartic`, `Dyson`, `Covariance` and `Matrix`.

    Each method takes a number or an array, and returns correctly rounded floats of the same shape. With ``digits=``
    it returns enclosures instead. ``max_bits=`` caps the working precision. With ``edge=k`` the points are signed
    distances from the k-th edge, counted from 1, so they can be nearer to it than any float. Any number of
    the law may be an array, which broadcasts against the points. An infinite x gives the limit there. Each parameter
    can be read as an attribute, such as ``law.phi``.
    """

    def pdf(
        self,
        x: Numbers,
        *,
        imag: Numbers | None = None,
        edge: int | None = None,
        digits: int | None = None,
        max_bits: int | None = None,
    ) -> Result:
        """The density of the continuous part; with ``imag``, the smoothed density ``-Im G(x + i imag) / pi``."""
        return answer_with_limits(self._question("pdf", x, imag=imag, edge=edge), (0, 0), digits, max_bits)

    def logpdf(
        self, x: Numbers, *, edge: int | None = None, digits: int | None = None, max_bits: int | None = None
    ) -> Result:
        """The logarithm of the density, which is -inf outside the support."""
        return answer_with_limits(self._question("logpdf", x, edge=edge), (-np.inf, -np.inf), digits, max_bits)

    def cdf(
        self, x: Numbers, *, edge: int | None = None, digits: int | None = None, max_bits: int | None = None
    ) -> Result:
        """The mass up to x, atoms included."""
        return answer_with_limits(self._question("cdf", x, edge=edge), (0, 1), digits, max_bits)

    def sf(
        self, x: Numbers, *, edge: int | None = None, digits: int | None = None, max_bits: int | None = None
    ) -> Result:
        """The mass above x, with all its digits however small it is."""
        return answer_with_limits(self._question("sf", x, edge=edge), (1, 0), digits, max_bits)

    def ppf(self, q: Numbers, *, digits: int | None = None, max_bits: int | None = None) -> Result:
        """The quantile: the least x with ``cdf(x) >= q``."""
        return self._question("ppf", q).answer(digits, max_bits)

    def isf(self, q: Numbers, *, digits: int | None = None, max_bits: int | None = None) -> Result:
        """The least x with ``sf(x) <= q``."""
        return self._question("isf", q).answer(digits, max_bits)

    def interval(
        self, confidence: Numbers, *, digits: int | None = None, max_bits: int | None = None
    ) -> tuple[Result, Result]:
        """The ends of the interval about the median that holds this share of the law."""
        given = as_ndarray(confidence)
        tails = [(1 - to_fraction(ratio)) / 2 for ratio in to_array("confidence", given).ratios()]
        if not all(0 <= tail <= Fraction(1, 2) for tail in tails):
            raise ValueError("confidence must be from 0 to 1")
        tail = np.array(tails, dtype=object).reshape(given.shape)
        return self.ppf(tail, digits=digits, max_bits=max_bits), self.isf(tail, digits=digits, max_bits=max_bits)

    def expect(
        self,
        func: str | Callable[[Any], Any] = "x",
        *,
        lb: Number | None = None,
        ub: Number | None = None,
        digits: int | None = None,
        max_bits: int | None = None,
    ) -> Result:
        """The integral of a function against the law, atoms included; with ``lb`` or ``ub``, over [lb, ub] only.

        The function is text, such as ``"log(x)^2"``, or is built from arithmetic and NumPy's functions, such as
        ``lambda x: np.log(x) ** 2``. Between the bounds and beyond them, it must be integrable.
        """
        return self._question("expect", func, lb=lb, ub=ub).answer(digits, max_bits)

    def rvs(self, size: int | tuple[int, ...] | None = None, random_state: Any = None) -> Result:
        """Independent draws from the law. The eigenvalues of one matrix repel each other: `simulate` draws those.

        ``random_state`` is a seed, a NumPy Generator or a RandomState.
        """
        source = (
            random_state if isinstance(random_state, np.random.RandomState) else np.random.default_rng(random_state)
        )
        shape = np.broadcast_shapes(*(values.shape for values in self._settings.values())) if size is None else size
        return self.ppf(source.random(shape))

    def moment(self, order: Numbers, *, digits: int | None = None, max_bits: int | None = None) -> Result:
        """The integral of ``t**order``, for an integer order from 0 to 10000."""
        return self._question("moment", order).answer(digits, max_bits)

    def logdet(self, gamma: Numbers, *, digits: int | None = None, max_bits: int | None = None) -> Result:
        """The integral of ``log(t + gamma)``, for gamma >= 0."""
        return self._question("logdet", gamma).answer(digits, max_bits)

    def stieltjes(
        self,
        z: Numbers,
        *,
        imag: Numbers | None = None,
        edge: int | None = None,
        digits: int | None = None,
        max_bits: int | None = None,
    ) -> Result:
        """G(z), the integral of ``1 / (z - t)``: complex numbers, or with ``digits=`` ComplexEnclosures.

        Give a complex z, or its real part and ``imag``. On the real axis it is the limit from above.
        """
        table = self._question("stieltjes", z, imag=imag, edge=edge).table(digits, max_bits)
        if digits is None:
            return table.view(np.complex128)[..., 0][()]
        return np.frompyfunc(ComplexEnclosure, 2, 1)(table[..., 0], table[..., 1])

    def edges(self, *, digits: int | None = None, max_bits: int | None = None) -> Any:
        """The atoms and the intervals of the support, ascending: a list, or for array parameters an array of lists."""
        as_intervals = np.frompyfunc(lambda rows: [Interval(*row) for row in rows], 1, 1)
        return as_intervals(self._question("edges").rows(digits, max_bits))

    def support(self, *, digits: int | None = None, max_bits: int | None = None) -> tuple[Result, Result]:
        """The least and the greatest point of the support, atoms included."""
        lists = self._question("edges").rows(digits, max_bits)
        ends = np.array([(rows[0][0], rows[-1][1]) for rows in lists.flat], dtype=float if digits is None else object)
        return ends[:, 0].reshape(lists.shape)[()], ends[:, 1].reshape(lists.shape)[()]

    def mean(self, *, digits: int | None = None, max_bits: int | None = None) -> Result:
        """The first moment."""
        return self.moment(1, digits=digits, max_bits=max_bits)

    def var(self, *, digits: int | None = None, max_bits: int | None = None) -> Result:
        """The variance."""
        return self._question("var").answer(digits, max_bits)

    def std(self, *, digits: int | None = None, max_bits: int | None = None) -> Result:
        """The standard deviation."""
        return self._question("std").answer(digits, max_bits)

    def median(self, *, digits: int | None = None, max_bits: int | None = None) -> Result:
        """The quantile at 1/2."""
        return self.ppf(0.5, digits=digits, max_bits=max_bits)

    def simulate(
        self,
        *,
        seed: int | None = None,
        size: int | None = None,
        bins: int | None = None,
        scale: Literal["linear", "log"] | None = None,
        zero_below: Numbers | None = None,
        digits: int | None = None,
        max_bits: int | None = None,
    ) -> Simulation:
        """Draws the finite matrix, and compares its eigenvalues with the law. It takes the options of the command."""
        return self._simulate("simulate", **own_keywords(locals()))

    def compare(
        self,
        sample: Numbers | Path,
        *,
        fit_scale: bool = False,
        size: int | None = None,
        bins: int | None = None,
        scale: Literal["linear", "log"] | None = None,
        zero_below: Numbers | None = None,
        digits: int | None = None,
        max_bits: int | None = None,
    ) -> Simulation:
        """Compares eigenvalues that you measured with the law. ``size`` restores zeros that were left out.

        ``fit_scale`` scales the law to the sample, and adds ``scale``, ``edge`` and ``above_edge`` to the summary.
        """
        return self._simulate("compare", **own_keywords(locals()))

    @property
    def notes(self) -> list[str]:
        """The conventions and hypotheses that the results rest on."""
        return self._question("pdf").make(to_accuracy(None, None)).notes

    def __getattr__(self, name: str) -> Any:
        """A parameter: a float, an array, or text where it is not a number."""
        given = {} if name.startswith("_") else self.parameters
        if name not in given:
            raise AttributeError(f"this {type(self).__name__} has no attribute or parameter {name!r}")
        value = given[name]
        is_number = isinstance(value, str) and name.replace("_", "-") in self._numbers
        return float(Fraction(str(value))) if is_number else value

    def _question(
        self, method: str, /, point: Any = None, *, imag: Any = None, edge: Any = None, lb: Any = None, ub: Any = None
    ) -> Question:
        if method == "edges":
            return self._ask("edges", Interval._fields)
        if method in _SPREADS:
            return self._ask("variance", (_SPREADS[method],))
        if method == "expect":
            return self._ask("expect", ("expect",), function=_within(formula_of(point or "x"), lb, ub))
        if method not in _QUANTITIES:
            raise TypeError(f"the method must be edges or one of {', '.join(_QUANTITIES)}, not {method}")
        quantity, coordinate, fields = _QUANTITIES[method]
        if method == "stieltjes" and point is not None and (parts := split_complex(point)):
            if imag is not None:
                raise ValueError("imag does not go with complex points")
            point, imag = parts
        points = {coordinate if edge is None else "offset": point}
        if imag is None or (heights := as_ndarray(imag)).ndim == 0:
            return self._ask(quantity, fields, points, imag=imag, edge=edge)
        question = self._ask(quantity, fields, points, edge=edge)  # heights keep their shape, even if there is one
        return replace(question, settings={**question.settings, "imag": heights})


def _within(text: str, lower: Any, upper: Any) -> str:
    """The function times the indicator of a closed interval."""
    bounds = [(form, end) for form, end in (("{}-x", lower), ("x-{}", upper)) if end not in (None, -np.inf, np.inf)]
    if lower == np.inf or upper == -np.inf:
        return "0"
    if bounds and text.isidentifier() and text not in ("x", "pi", "e"):
        text += "(x)"
    return "*".join(
        [f"({text})" if bounds else text, *(f"(1-relu(sign({f.format(operand_text(e))})))" for f, e in bounds)]
    )


def law_class(name: str, summary: str) -> type[Law]:
    """The class of a law that the catalog declares and this package does not. Its keywords are the law's options."""

    def initialise(self: Law, **keywords: object) -> None:
        Law.__init__(self, keywords)

    members = {"_name": name, "__doc__": summary, "__init__": initialise, "__module__": "rmtcert"}
    return type(name.title(), (Law,), members)
