"""What the frozen models share: a method's arguments become a question, which C++ answers."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._enclosure import Result, to_ndarray
from ._inputs import as_ndarray, from_array, to_accuracy, to_array, to_options

_M = TypeVar("_M", bound="Model")


@dataclass(frozen=True)
class Question:
    """A call of a model's method, in the command line's terms."""

    model: _core.Model
    quantity: str
    fields: tuple[str, ...]
    points: Mapping[str, object] = field(default_factory=dict)  # by coordinate; None where a check is to supply it
    options: Mapping[str, object] = field(default_factory=dict)

    def make(self, accuracy: _core.Accuracy) -> _core.Quantity:
        return self.model.quantity(self.quantity, list(self.points), to_options(self.options), accuracy)

    def table(self, digits: int | None, max_bits: int | None) -> NDArray[Any]:
        """The results in the points' broadcast shape, with a last axis for the fields."""
        accuracy = to_accuracy(digits, max_bits)
        for name, values in self.points.items():
            if values is None:
                raise ValueError(f"--{name} is required")
        arrays = {name: as_ndarray(values) for name, values in self.points.items()}
        shape = np.broadcast_shapes(*(array.shape for array in arrays.values())) if arrays else (-1,)
        columns = [
            to_array(f"--{name}", array if array.size == 1 else np.broadcast_to(array, shape))
            for name, array in arrays.items()
        ]
        results = to_ndarray(self.make(accuracy).evaluate(columns, self.fields, accuracy))
        return results.reshape(*shape, len(self.fields))

    def answers(self, digits: int | None, max_bits: int | None) -> list[Result]:
        """One result for each field."""
        table = self.table(digits, max_bits)
        return [table[..., index].copy()[()] for index in range(len(self.fields))]

    def answer(self, digits: int | None, max_bits: int | None) -> Result:
        return self.table(digits, max_bits)[..., 0][()]


class Model:
    """Immutable, safe to share between threads, and picklable."""

    _name: ClassVar[str]

    def __init__(self, keywords: Mapping[str, object]) -> None:
        self._model = _core.Model(self._name, to_options(keywords))

    @property
    def parameters(self) -> dict[str, str | NDArray[Any]]:
        """The parameters as they were understood, defaults included: exact text, or copies of arrays."""
        return {
            name.replace("-", "_"): value if isinstance(value, str) else from_array(value)
            for name, value in self._model.parameters()
        }

    def _question(self, method: str, /, *arguments: Any, **keywords: Any) -> Question:
        """The question that a method would ask. Its points may be left out."""
        raise NotImplementedError

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (type(self), self.parameters)

    def __repr__(self) -> str:
        shown = (
            f"{name}={value!r}" if isinstance(value, str) else f"{name}=<{' x '.join(map(str, value.shape))} numbers>"
            for name, value in self.parameters.items()
        )
        return f"{type(self).__name__}({', '.join(shown)})"


def _restore(kind: type[_M], parameters: Mapping[str, object]) -> _M:
    model = object.__new__(kind)
    Model.__init__(model, parameters)
    return model


def own_keywords(variables: Mapping[str, object]) -> dict[str, object]:
    """A constructor's arguments, from its ``locals()``."""
    return {name: value for name, value in variables.items() if name not in ("self", "__class__")}
