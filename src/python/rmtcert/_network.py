"""The linearised covariances of deep features."""

import json
import os
from collections.abc import Mapping
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._activation import Activation
from ._enclosure import Result, to_ndarray
from ._inputs import Path, as_ndarray, from_array, to_accuracy, to_array, to_fraction, to_options
from ._messages import warn_of

Network: TypeAlias = Mapping[str, Any] | Path

_MATRICES = ("weights", "row_covariance", "cross_row_covariance", "input_covariance")
_PARTS = ("student", "teacher", "cross")


class Coefficients(NamedTuple):
    """What one neuron, or every neuron of a layer, does to its Gaussian input z.

    Attributes:
        part: "student", "teacher", or "cross" for the same quantities of a pair's covariance.
        layer: Counted from 1.
        neuron: Counted from 1; None where the layer's neurons share their coefficients.
        variance, slope, residual: ``Var z``, ``Cov(z, f) / Var z`` and ``Var f - slope**2 Var z``.
        mean: ``E f``; None for a pair.
    """

    part: str
    layer: int
    neuron: int | None
    variance: Result
    slope: Result
    residual: Result
    mean: Result = None


class Linearization:
    """A network's features, linearised layer by layer. `linearize` makes one, and `Ridge` takes it as a population.

    Each method returns correctly rounded floats, or with ``digits=`` enclosures.
    """

    def __init__(self, network: Network) -> None:
        self._read(network_keywords(network))

    def _read(self, keywords: Mapping[str, object]) -> None:
        read = _core.Model("linearize", to_options(keywords), {})
        warn_of(read.input_notes(), stacklevel=4)
        self._options = dict(read.parameters())  # with the matrices themselves, so that no file is needed again
        self._network = _core.Linearization(read)

    def omega(self, *, digits: int | None = None, max_bits: int | None = None) -> NDArray[Any]:
        """The covariance of the student's features."""
        return self._matrix("omega", digits, max_bits)

    def psi(self, *, digits: int | None = None, max_bits: int | None = None) -> NDArray[Any]:
        """The covariance of the teacher's features."""
        return self._matrix("psi", digits, max_bits)

    def phi(self, *, digits: int | None = None, max_bits: int | None = None) -> NDArray[Any]:
        """The cross-covariance, with a row for each of the student's features."""
        return self._matrix("phi", digits, max_bits)

    def coefficients(self, *, digits: int | None = None, max_bits: int | None = None) -> list[Coefficients]:
        """Layer by layer: the student, the teacher, and then their cross term where rows are paired."""
        return [
            Coefficients(_PARTS[part], layer, neuron, *to_ndarray(values).tolist())
            for part, layer, neuron, values in self._network.coefficients(to_accuracy(digits, max_bits))
        ]

    @property
    def notes(self) -> list[str]:
        """The conventions used, and whether the linearisation rests on the theorem or on the conjecture."""
        return self._network.notes

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore_network, (
            {name: value if isinstance(value, str) else from_array(value) for name, value in self._options.items()},
        )

    def _matrix(self, name: str, digits: int | None, max_bits: int | None) -> NDArray[Any]:
        entries, columns = self._network.matrix(name, to_accuracy(digits, max_bits))
        return to_ndarray(entries).reshape(-1, columns)


def _restore_network(keywords: Mapping[str, object]) -> Linearization:
    network = object.__new__(Linearization)
    network._read(keywords)
    return network


def linearize(network: Network) -> Linearization:
    """Linearises a student network and, if there is one, its teacher.

    Args:
        network: The path of a network file, or a dictionary with the same keys, whose matrices may be arrays:
            ``{"student": [{"weights": w, "activation": "tanh"}]}``.
    """
    return Linearization(network)


def network_keywords(network: Network | Linearization | None) -> dict[str, object]:
    """A network as options: JSON text, in which each array is the name of a further option."""
    if isinstance(network, Linearization):
        return dict(network._options)
    if not isinstance(network, Mapping):
        return {"network": network}
    keywords: dict[str, object] = {}

    def outline(key: str, value: Any) -> object:
        if isinstance(value, str | bool | np.bool_):
            return value if isinstance(value, str) else bool(value)
        if isinstance(value, Activation):
            return str(value)
        if isinstance(value, os.PathLike):
            return os.fspath(value)
        if isinstance(value, Mapping):
            return {name: outline(name, member) for name, member in value.items() if member is not None}
        if key in _MATRICES:
            matrix = as_ndarray(value)
            if matrix.ndim != 2 or matrix.size == 0:
                raise ValueError(f"network: {key}: expected the path of a matrix, or a list of its rows")
            name = f"network-{len(keywords) + 1}"
            keywords[name] = to_array(f"network: {key}", matrix, matrix.shape[1])
            return name
        if isinstance(value, list | tuple):
            return [outline(key, item) for item in value]
        if key != "slope":
            return None  # which the reader refuses, with what it expects there
        return ",".join(str(to_fraction(ratio)) for ratio in to_array("network: slope", as_ndarray(value)).ratios())

    keywords["network"] = json.dumps(outline("", network))
    return keywords
