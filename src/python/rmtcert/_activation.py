"""Activations and their Gaussian constants."""

from typing import Any, NamedTuple

from ._enclosure import Result
from ._inputs import Number, Numbers
from ._model import Model
from ._question import Question


class Constants(NamedTuple):
    """For N standard normal and s = sigma_w sigma_x: ``E f(sN)``, ``Var f(sN)`` and ``(E[N f(sN)])**2``."""

    mean: Result
    eta: Result
    zeta: Result


class Activation(Model):
    """An activation f, for its constants, for `Quartic` or for a layer of a network.

    Args:
        activation: A name, such as relu, leaky_relu, elu, tanh, sigmoid, erf, softplus, gelu, silu or mish; or an
            expression in x, such as ``"max(x, x/10) + sin(x)"``.
        slope: The slope of leaky_relu for negative x; 0.01 if absent.
    """

    _name = "activation"

    def __init__(self, activation: str, *, slope: Number | None = None) -> None:
        super().__init__({"activation": activation, "slope": slope})

    def constants(
        self,
        *,
        sigma_w: Numbers | None = None,
        sigma_x: Numbers | None = None,
        variance_w: Numbers | None = None,
        variance_x: Numbers | None = None,
        digits: int | None = None,
        max_bits: int | None = None,
    ) -> Constants:
        """The mean, eta and zeta. Give each scale as a deviation or as a variance; it is 1 otherwise."""
        question = self._question(
            "constants", sigma_w=sigma_w, sigma_x=sigma_x, variance_w=variance_w, variance_x=variance_x
        )
        return Constants(*question.answers(digits, max_bits))

    def _question(self, method: str, /, *arguments: Any, **scales: Any) -> Question:
        return self._ask("", Constants._fields, **scales)

    def __str__(self) -> str:
        parameters = self.parameters
        return f"leaky_relu({parameters['slope']})" if "slope" in parameters else str(parameters["activation"])
