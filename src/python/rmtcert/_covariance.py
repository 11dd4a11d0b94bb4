"""The spectrum of a sample covariance."""

from typing import Any, NamedTuple

from ._enclosure import Result
from ._inputs import Numbers, Path
from ._laws import Law
from ._model import own_keywords
from ._network import Linearization, Network, network_keywords
from ._question import Question


class Spike(NamedTuple):
    """The limits for one more population eigenvalue, above the rest.

    Attributes:
        threshold: The spike above which the sample's top eigenvalue leaves the bulk.
        location: That eigenvalue.
        overlap: The squared cosine between the sample's eigenvector and the population's.
    """

    threshold: Result
    location: Result
    overlap: Result


class Covariance(Law):
    """The spectrum of the sample covariance of n samples from any population.

    ``Covariance(ratio=0.5)`` is the Marchenko-Pastur law.

    Args:
        eigenvalues, multiplicities: The population's eigenvalues, and how often each occurs; once if absent.
            Each is an array, a path, or a list as the command line takes it.
        weights: Beside ``ratio``, in place of multiplicities: each eigenvalue's share, to any scale.
        power_law, p: In their place, the eigenvalues ``j**-power_law`` for j = 1, ..., p.
        covariance, features, network: In their place, a matrix, as `Ridge` takes it.
        center: Subtract the means of the features.
        n, ratio: The number of samples, or p / n.
        variance: A factor on the population, which is the identity if none is given.
        clip: Set negative eigenvalues to zero.
        rank: Keep this many of the largest eigenvalues, and set the rest to zero.
    """

    _name = "covariance"

    def __init__(
        self,
        eigenvalues: Numbers | Path | None = None,
        multiplicities: Numbers | Path | None = None,
        *,
        n: Numbers | None = None,
        ratio: Numbers | None = None,
        weights: Numbers | Path | None = None,
        variance: Numbers | None = None,
        power_law: Numbers | None = None,
        p: int | None = None,
        covariance: Numbers | Path | None = None,
        features: Numbers | Path | None = None,
        center: bool = True,
        network: Network | Linearization | None = None,
        clip: bool = False,
        rank: int | None = None,
    ) -> None:
        keywords = own_keywords(locals())
        keywords["no_center"] = not keywords.pop("center")
        super().__init__({**keywords, **network_keywords(network)})

    def spike(self, spike: Numbers, *, digits: int | None = None, max_bits: int | None = None) -> Spike:
        """What becomes of an eigenvalue that is added to the population, above all the others."""
        return Spike(*self._question("spike", spike).answers(digits, max_bits))

    def shrinkage(self, x: Numbers, *, digits: int | None = None, max_bits: int | None = None) -> Result:
        """The Ledoit-Peche estimate that replaces the sample eigenvalue x."""
        return self._question("shrinkage", x).answer(digits, max_bits)

    def _question(self, method: str, /, point: Any = None, **keywords: Any) -> Question:
        if method == "spike":
            return self._ask("spike", Spike._fields, {"spike": point})
        if method == "shrinkage":
            return self._ask("shrinkage", ("shrinkage",), {"x": point})
        return super()._question(method, point, **keywords)
