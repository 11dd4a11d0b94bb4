"""The spectra of one layer of random features."""

from typing import Any

from ._activation import Activation
from ._inputs import Numbers
from ._laws import Law
from ._model import own_keywords


class _Features(Law):
    """What the laws of random features share: their shape and their constants, however those were given."""

    @property
    def phi(self) -> Any:
        """n0 / m."""
        return self.__getattr__("phi") if "phi" in self.parameters else self.n0 / self.m

    @property
    def psi(self) -> Any:
        """n0 / n1."""
        return self.__getattr__("psi") if "psi" in self.parameters else self.n0 / self.n1

    @property
    def eta(self) -> Any:
        """The variance of a feature."""
        return self._constant("eta")

    @property
    def zeta(self) -> Any:
        """The variance of its linear part."""
        return self._constant("zeta")

    def _constant(self, name: str) -> Any:
        given = self.parameters
        if name in given:
            return self.__getattr__(name)
        scales: dict[str, Any] = {key: value for key, value in given.items() if key.startswith(("sigma_", "variance_"))}
        slope: Any = given.get("slope")
        question = Activation(str(given.get("activation", "identity")), slope=slope)._ask("", (name,), **scales)
        return question.answer(None, None)


class Quartic(_Features):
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


class Dyson(_Features):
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
