"""A call of a model's method, in the command line's terms. C++ answers it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._enclosure import Result, to_ndarray
from ._inputs import as_ndarray, from_array, to_accuracy, to_array, to_options
from ._messages import in_keywords


@dataclass(frozen=True)
class Question:
    model: _core.Model
    quantity: str
    fields: tuple[str, ...]
    points: Mapping[str, object] = field(default_factory=dict)  # by coordinate; None where a check is to supply it
    options: Mapping[str, object] = field(default_factory=dict)
    settings: Mapping[str, NDArray[Any]] = field(default_factory=dict)  # swept numbers, which broadcast with the points

    def make(self, accuracy: _core.Accuracy) -> _core.Quantity:
        """The quantity, whose points begin with the settings."""
        return self.model.quantity(self.quantity, list(self.points), to_options(self.options), accuracy, self._swept())

    def default_points(self) -> dict[str, NDArray[Any]]:
        """The values of the coordinates that it leaves out."""
        first = {name: values.flat[0] for name, values in self.settings.items()}
        found = self.model.default_points(self.quantity, list(self.points), to_options({**self.options, **first}))
        return {name: from_array(values) for name, values in found}

    def table(self, digits: int | None, max_bits: int | None) -> NDArray[Any]:
        """The results in the broadcast shape of the settings and the points, with a last axis for the fields."""
        accuracy = to_accuracy(digits, max_bits)
        for name, values in self.points.items():
            if values is None:
                raise ValueError(in_keywords(f"--{name} is required"))
        arrays = {**self.settings, **{name: as_ndarray(values) for name, values in self.points.items()}}
        shape = np.broadcast_shapes(*(array.shape for array in arrays.values()))
        if self.settings and 0 in shape:
            return np.empty((*shape, len(self.fields)), dtype=float if digits is None else object)
        # The axes along which a setting varies go first, so that each setting's model is made once.
        varying = np.broadcast_shapes((1,) * len(shape), *(array.shape for array in self.settings.values()))
        axes = sorted(range(len(shape)), key=lambda axis: varying[axis] == 1)
        columns = [
            to_array(
                in_keywords(f"--{name}"),
                array if array.size == 1 and self.points else np.broadcast_to(array, shape).transpose(axes),
            )
            for name, array in arrays.items()
        ]
        results = to_ndarray(self.make(accuracy).evaluate(columns, self.fields, accuracy))
        results = results.reshape(*(shape[axis] for axis in axes), len(self.fields))
        return np.ascontiguousarray(results.transpose(*np.argsort(axes), -1))

    def answers(self, digits: int | None, max_bits: int | None) -> list[Result]:
        """One result for each field."""
        table = self.table(digits, max_bits)
        return [table[..., index].copy()[()] for index in range(len(self.fields))]

    def answer(self, digits: int | None, max_bits: int | None) -> Result:
        return self.table(digits, max_bits)[..., 0][()]

    def rows(self, digits: int | None, max_bits: int | None) -> NDArray[Any]:
        """For a quantity that lists its rows: an array in the shape of the settings, each entry a list of rows."""
        accuracy = to_accuracy(digits, max_bits)
        quantity, columns = self.make(accuracy), list(self._swept().values())
        table = to_ndarray(quantity.evaluate(columns, self.fields, accuracy)).reshape(-1, len(self.fields))
        lists = np.empty(np.broadcast_shapes(*(array.shape for array in self.settings.values())), dtype=object)
        for index, rows in enumerate(np.split(table, np.cumsum(quantity.row_counts(columns))[:-1])):
            lists.flat[index] = rows.tolist()
        return lists

    def _swept(self) -> dict[str, _core.Array]:
        arrays = zip(self.settings, np.broadcast_arrays(*self.settings.values()), strict=True)
        return {name: to_array(in_keywords(f"--{name}"), array) for name, array in arrays}
