"""Spectral laws, shaped like frozen scipy.stats distributions."""

from dataclasses import replace
from typing import Any, Literal, NamedTuple

import numpy as np

from ._activation import Activation
from ._enclosure import ComplexEnclosure, Result
from ._inputs import Numbers, Path, as_ndarray, split_complex, to_accuracy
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
}


class Interval(NamedTuple):
    """An interval of the support and its mass. The atom is the interval [0, 0]."""

    left: Result
    right: Result
    mass: Result


class Law(Model):
    """A limiting spectral law on [0, inf): the base of `Quartic`, `Dyson` and `Covariance`.

    Each method takes a number or an array, and returns correctly rounded floats of the same shape. With ``digits=``
    it returns enclosures instead. ``max_bits=`` caps the working precision. With ``edge=k`` the points are signed
    distances from the k-th edge, counted from 1, so they can be nearer to it than any float. Any number of
    the law may be an array, which broadcasts against the points.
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
        return self._question("pdf", x, imag=imag, edge=edge).answer(digits, max_bits)

    def cdf(
        self, x: Numbers, *, edge: int | None = None, digits: int | None = None, max_bits: int | None = None
    ) -> Result:
        """The mass of [0, x], the atom included."""
        return self._question("cdf", x, edge=edge).answer(digits, max_bits)

    def ppf(self, q: Numbers, *, digits: int | None = None, max_bits: int | None = None) -> Result:
        """The quantile: the least x >= 0 with ``cdf(x) >= q``."""
        return self._question("ppf", q).answer(digits, max_bits)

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
        """The least and the greatest point of the support, the atom included."""
        lists = self._question("edges").rows(digits, max_bits)
        ends = np.array([(rows[0][0], rows[-1][1]) for rows in lists.flat], dtype=float if digits is None else object)
        return ends[:, 0].reshape(lists.shape)[()], ends[:, 1].reshape(lists.shape)[()]

    def mean(self, *, digits: int | None = None, max_bits: int | None = None) -> Result:
        """The first moment."""
        return self.moment(1, digits=digits, max_bits=max_bits)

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
        size: int | None = None,
        bins: int | None = None,
        scale: Literal["linear", "log"] | None = None,
        zero_below: Numbers | None = None,
        digits: int | None = None,
        max_bits: int | None = None,
    ) -> Simulation:
        """Compares eigenvalues that you measured with the law. ``size`` restores zeros that were left out."""
        return self._simulate("compare", **own_keywords(locals()))

    @property
    def notes(self) -> list[str]:
        """The conventions and hypotheses that the results rest on."""
        return self._question("pdf").make(to_accuracy(None, None)).notes

    def _question(self, method: str, /, point: Any = None, *, imag: Any = None, edge: Any = None) -> Question:
        if method == "edges":
            return self._ask("edges", Interval._fields)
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


class Quartic(Law):
    """The spectrum of nonlinear random features f(WX), from the Pennington-Worah quartic.

    Args:
        phi, psi: The shape, n0 / m and n0 / n1, where W is n1 x n0 and X is n0 x m.
        n0, n1, m: The dimensions, in their place.
        activation: A name, an expression in x, or an `Activation`. ``slope`` is that of leaky_relu.
        sigma_w, sigma_x: The deviations of the entries of W and X, beside an activation; 1 if absent.
        variance_w, variance_x: Their squares, in their place.
        eta, zeta: In place of an activation, its variance and that of its linear part.
    """

    _name = "quartic"

    def __init__(
        self,
        *,
        phi: Numbers | None = None,
        psi: Numbers | None = None,
        n0: Numbers | None = None,
        n1: Numbers | None = None,
        m: Numbers | None = None,
        activation: str | Activation | None = None,
        slope: Numbers | None = None,
        sigma_w: Numbers | None = None,
        sigma_x: Numbers | None = None,
        variance_w: Numbers | None = None,
        variance_x: Numbers | None = None,
        eta: Numbers | None = None,
        zeta: Numbers | None = None,
    ) -> None:
        if isinstance(activation, Activation):
            activation = str(activation)
        super().__init__(own_keywords(locals()))


class Dyson(Law):
    """The spectrum of linear random features WX, from the Dyson system.

    Args:
        phi, psi: The shape, n0 / m and n0 / n1, where W is n1 x n0 and X is n0 x m.
        n0, n1, m: The dimensions, in their place.
        sigma_w, sigma_x: The deviations of the entries of W and X; 1 if absent.
        variance_w, variance_x: Their squares, in their place.
    """

    _name = "dyson"

    def __init__(
        self,
        *,
        phi: Numbers | None = None,
        psi: Numbers | None = None,
        n0: Numbers | None = None,
        n1: Numbers | None = None,
        m: Numbers | None = None,
        sigma_w: Numbers | None = None,
        sigma_x: Numbers | None = None,
        variance_w: Numbers | None = None,
        variance_x: Numbers | None = None,
    ) -> None:
        super().__init__(own_keywords(locals()))


class Covariance(Law):
    """The spectrum of the sample covariance of n samples from any population.

    Args:
        eigenvalues, multiplicities: The population's eigenvalues, and how often each occurs; once if absent.
            Each is an array, a path, or a list as the command line takes it.
        power_law, p: In their place, the eigenvalues ``j**-power_law`` for j = 1, ..., p.
        n: The number of samples.
        clip: Set negative eigenvalues to zero.
        rank: Keep this many of the largest eigenvalues, and set the rest to zero.
    """

    _name = "covariance"

    def __init__(
        self,
        eigenvalues: Numbers | Path | None = None,
        multiplicities: Numbers | Path | None = None,
        *,
        n: Numbers,
        power_law: Numbers | None = None,
        p: int | None = None,
        clip: bool = False,
        rank: int | None = None,
    ) -> None:
        super().__init__(own_keywords(locals()))


def law_class(name: str, summary: str) -> type[Law]:
    """The class of a law that the catalog declares and this package does not. Its keywords are the law's options."""

    def initialise(self: Law, **keywords: object) -> None:
        Law.__init__(self, keywords)

    members = {"_name": name, "__doc__": summary, "__init__": initialise, "__module__": "rmtcert"}
    return type(name.title(), (Law,), members)
