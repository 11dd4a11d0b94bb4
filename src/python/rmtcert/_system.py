"""A user's own equations."""

import keyword
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

import numpy as np

from . import _core
from ._enclosure import Result, to_ndarray
from ._inputs import Numbers, Path, to_accuracy
from ._model import Model
from ._question import Question


@dataclass(frozen=True)
class Undecided:
    """Stands for a number of an undecided row. Whatever solution the row holds has it in ``[lower, upper]``."""

    lower: Decimal
    upper: Decimal
    reason: str


class Solution(dict[str, Result]):
    """The unknowns and the outputs by name, as ``row["q"]`` or ``row.q``. A complex b is ``b_re`` and ``b_im``."""

    def __getattr__(self, name: str) -> Result:
        if name not in self:
            raise AttributeError(name)
        return self[name]


class System(Model):
    """Equations as a paper prints them, with sums over lists and Gaussian expectations.

    >>> [row.m for row in System("unknown m in [-2, 2]; m = tanh(beta*m)", beta=2).solve()]
    [-0.9575040240772688, 0.0, 0.9575040240772688]

    Args:
        system: The text, or the path of a file that holds it.
        values: The entries of each list, and the value of each parameter. Arrays of parameters broadcast. A name
            that Python reserves takes an underscore, as in ``lambda_``.
    """

    _name = "solve"

    def __init__(self, system: Path, /, **values: Numbers | Path) -> None:
        names = {name: name[:-1] if name.endswith("_") and keyword.iskeyword(name[:-1]) else name for name in values}
        super().__init__({"system": system, **{f"set {names[name]}": value for name, value in values.items()}})

    def solve(
        self,
        *,
        digits: int | None = None,
        max_bits: int | None = None,
        max_boxes: int | None = None,
        partial: bool = False,
    ) -> Any:
        """The solutions, ascending: a list of `Solution`, or for array parameters an array of such lists.

        They are all that the box holds if every unknown has an interval. Otherwise there is one, found from the
        guesses, and continued from each value of the parameters to the next.

        Args:
            max_boxes: The most pieces of the box to search.
            partial: Return undecided rows too, with `Undecided` for their numbers, and do not raise UndecidedError.
        """
        question, accuracy = self._ask("", (), max_boxes=max_boxes), to_accuracy(digits, max_bits)
        lists = np.empty(np.broadcast_shapes(*(array.shape for array in question.settings.values())), dtype=object)
        if lists.size == 0:
            return lists
        quantity = question.make(accuracy)
        fields = quantity.fields
        for index, found in enumerate(_core.solution_rows(quantity, list(question._swept().values()), accuracy)):
            values = [_to_result(value, fields[k % len(fields)], partial) for k, value in enumerate(found)]
            rows = (values[first : first + len(fields)] for first in range(0, len(values), len(fields)))
            lists.flat[index] = [Solution(zip(fields, row, strict=True)) for row in rows]
        return lists[()]

    def _question(self, method: str, /, *arguments: Any, max_boxes: int | None = None, **keywords: Any) -> Question:
        question = self._ask("", (), max_boxes=max_boxes)
        return replace(question, fields=tuple(question.make(to_accuracy(None, None)).fields))


def _to_result(value: "_core._Results | tuple[str, str, str]", field: str, partial: bool) -> Result:
    if not isinstance(value, tuple):
        return to_ndarray(value).item()
    lower, upper, reason = value
    if not partial:
        raise _core.UndecidedError(
            f"a row with {field} in [{lower}, {upper}] is undecided: {reason}; partial=True returns it with the others"
        )
    return Undecided(Decimal(lower), Decimal(upper), reason)
