"""Ridge regression."""

import math
from dataclasses import replace
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from ._activation import Activation
from ._enclosure import Result
from ._inputs import Numbers, Path, as_ndarray, to_accuracy
from ._model import Model, own_keywords
from ._network import Linearization, Network, network_keywords
from ._question import Question
from ._simulation import Simulation

Ridges: TypeAlias = Numbers | None
Count: TypeAlias = int | None


class DegreesOfFreedom(NamedTuple):
    """The traces of ``Omega (Omega + kappa)**-1`` and of its square."""

    df1: Result
    df2: Result


class Optimum(NamedTuple):
    """The best ridge, which may be 0 or infinite, and kappa and the error there."""

    gamma: Result
    kappa: Result
    error: Result


# By method: the quantity and its fields.
_QUANTITIES = {
    "kappa": ("kappa", ("kappa",)),
    "degrees_of_freedom": ("kappa", DegreesOfFreedom._fields),
    "error": ("error", ("error",)),
    "train_error": ("error", ("train_error",)),
    "bias": ("error", ("bias",)),
    "variance": ("error", ("variance",)),
    "resolvent": ("resolvent", ("resolvent",)),
    "optimal": ("optimal", Optimum._fields),
}


class Ridge(Model):
    """Ridge regression on n samples: the minimiser of ``|y - X w|**2 / n + gamma |w|**2``.

    The methods broadcast ``n`` against ``gamma``, or against ``lam = n * gamma`` in its place; a ridge of 0 is the
    limit from above. They return correctly rounded floats, or with ``digits=`` enclosures.

    Give one population, and for the errors one form of labels. A list or a matrix is an array or a path.

    Args:
        eigenvalues, multiplicities: A population by its spectrum.
        power_law, p: The eigenvalues ``j**-power_law`` for j = 1, ..., p. ``p`` may be ``math.inf``.
        covariance: The population covariance itself.
        features: Samples, one a row. They and their labels are centred exactly unless ``center`` is False.
        network: What `linearize` takes or returns.
        clip: Set negative eigenvalues to zero.
        rank: Keep this many of the largest eigenvalues, and set the rest to zero.
        theta: Labels ``theta . x + noise``; with a teacher, its readout.
        target_power: The target's power in each eigenvector.
        target_power_law: The power ``j**-target_power_law`` in eigenvector j.
        noise_variance: The label noise, beside ``theta`` or the target's power; 0 if absent.
        cross_covariance, label_variance: ``E[x y]`` and ``E[y**2]``, for any labels.
        teacher_covariance: ``E[z z^T]`` for a teacher's features z; ``cross_covariance`` is then ``E[x z^T]``.
        labels: One for each row of ``features``.
        width: Fit on this many centred random features ``f(W u)``. The population and labels are then those of u.
        activation, slope, sigma_w: f, and the scale of W, whose entries have the variance ``sigma_w**2 / p``.
        eta, zeta: In place of an activation, the variance of a feature and that of its linear part.
        allow_negative: Allow negative ridges, down to the least that has a root.
    """

    _name = "ridge"

    def __init__(
        self,
        eigenvalues: Numbers | Path | None = None,
        multiplicities: Numbers | Path | None = None,
        *,
        power_law: Numbers | None = None,
        p: Numbers | None = None,
        covariance: Numbers | Path | None = None,
        features: Numbers | Path | None = None,
        center: bool = True,
        network: Network | Linearization | None = None,
        clip: bool = False,
        rank: Numbers | None = None,
        theta: Numbers | Path | None = None,
        target_power: Numbers | Path | None = None,
        target_power_law: Numbers | None = None,
        noise_variance: Numbers | None = None,
        cross_covariance: Numbers | Path | None = None,
        label_variance: Numbers | None = None,
        teacher_covariance: Numbers | Path | None = None,
        labels: Numbers | Path | None = None,
        width: Numbers | None = None,
        activation: str | Activation | None = None,
        slope: Numbers | None = None,
        sigma_w: Numbers | None = None,
        eta: Numbers | None = None,
        zeta: Numbers | None = None,
        allow_negative: bool = False,
    ) -> None:
        if isinstance(p, float) and p == math.inf:
            p = "inf"
        if isinstance(activation, Activation):
            activation = str(activation)
        keywords = own_keywords(locals())
        super().__init__({**keywords, "center": None, "no_center": not center, **network_keywords(network)})

    def kappa(
        self, n: Numbers, gamma: Ridges = None, *, lam: Ridges = None, digits: Count = None, max_bits: Count = None
    ) -> Result:
        """The effective ridge, which solves ``kappa = gamma + kappa df1 / n``."""
        return self._question("kappa", n, gamma, lam=lam).answer(digits, max_bits)

    def degrees_of_freedom(
        self, n: Numbers, gamma: Ridges = None, *, lam: Ridges = None, digits: Count = None, max_bits: Count = None
    ) -> DegreesOfFreedom:
        """df1 and df2, at kappa."""
        return DegreesOfFreedom(*self._question("degrees_of_freedom", n, gamma, lam=lam).answers(digits, max_bits))

    def error(
        self, n: Numbers, gamma: Ridges = None, *, lam: Ridges = None, digits: Count = None, max_bits: Count = None
    ) -> Result:
        """The generalisation error, the noise included. It is infinite where it is proved to diverge."""
        return self._question("error", n, gamma, lam=lam).answer(digits, max_bits)

    def train_error(
        self, n: Numbers, gamma: Ridges = None, *, lam: Ridges = None, digits: Count = None, max_bits: Count = None
    ) -> Result:
        """The training error."""
        return self._question("train_error", n, gamma, lam=lam).answer(digits, max_bits)

    def bias(
        self, n: Numbers, gamma: Ridges = None, *, lam: Ridges = None, digits: Count = None, max_bits: Count = None
    ) -> Result:
        """The bias term of the error, for labels that state a noise."""
        return self._question("bias", n, gamma, lam=lam).answer(digits, max_bits)

    def variance(
        self, n: Numbers, gamma: Ridges = None, *, lam: Ridges = None, digits: Count = None, max_bits: Count = None
    ) -> Result:
        """The variance term of the error, for labels that state a noise."""
        return self._question("variance", n, gamma, lam=lam).answer(digits, max_bits)

    def optimal(self, n: Numbers, *, digits: Count = None, max_bits: Count = None) -> Optimum:
        """The ridge with the least generalisation error, proved global over [0, inf], or over every allowed ridge."""
        return Optimum(*self._question("optimal", n).answers(digits, max_bits))

    def resolvent(
        self, n: Numbers, gamma: Ridges = None, *, lam: Ridges = None, digits: Count = None, max_bits: Count = None
    ) -> Result:
        """``(kappa / gamma) (Omega + kappa)**-1``, the deterministic equivalent of ``(X^T X / n + gamma)**-1``.

        Its last axis runs over the eigenvalues as given; for a matrix, its last two run over the rows and columns.
        """
        return self._question("resolvent", n, gamma, lam=lam).answer(digits, max_bits)

    def simulate(
        self,
        n: Numbers,
        gamma: Ridges = None,
        *,
        lam: Ridges = None,
        trials: Count = None,
        seed: Count = None,
        gaussian: bool = False,
        digits: Count = None,
        max_bits: Count = None,
    ) -> Simulation:
        """Real ridge fits beside the formula, at every combination of ``n`` and the ridge."""
        keywords = own_keywords(locals())
        keywords["lambda"] = keywords.pop("lam")
        return self._simulate("simulate", **keywords)

    @property
    def notes(self) -> list[str]:
        """The conventions and hypotheses that kappa rests on, and what ``clip`` and ``rank`` changed."""
        return self._question("kappa").make(to_accuracy(None, None)).notes

    def _question(self, method: str, /, n: Any = None, gamma: Any = None, *, lam: Any = None) -> Question:
        quantity, fields = _QUANTITIES[method]
        if gamma is not None and lam is not None:
            raise ValueError("gamma and lam cannot be used together")
        ridge = {"gamma": gamma} if lam is None else {"lambda": None if lam is ... else lam}
        question = self._ask(quantity, fields, {"n": n} if method == "optimal" else {"n": n, **ridge})
        return _with_entries(question) if method == "resolvent" else question


def _with_entries(question: Question) -> Question:
    """Appends an axis for the rows of a matrix, and one for its columns."""
    entries = question.default_points()
    further = (..., *[np.newaxis] * len(entries))
    points = {name: None if values is None else as_ndarray(values)[further] for name, values in question.points.items()}
    return replace(
        question,
        points={
            **points,
            **dict(zip(entries, np.meshgrid(*entries.values(), indexing="ij", sparse=True), strict=True)),
        },
        settings={name: values[further] for name, values in question.settings.items()},
    )
