"""The result of a simulation or a comparison."""

from dataclasses import dataclass, field
from pathlib import Path as FilePath
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._enclosure import to_ndarray
from ._inputs import Path


@dataclass(frozen=True, eq=False)
class Simulation:
    """A sample beside the certified values. Every figure that involves the sample is an estimate.

    Attributes:
        table: The command's columns, by name; ``result["density"]`` is ``result.table["density"]``.
        sections: Its further tables, such as ``outliers``, in the same form.
        summary: Its single figures, such as ``kolmogorov_distance``; in a sweep, an array of each.
        eigenvalues: Those drawn or given; in a sweep, those of each setting in turn.
        notes: What was drawn, and what the results rest on.
    """

    table: dict[str, NDArray[Any]] = field(repr=False)
    sections: dict[str, dict[str, NDArray[Any]]] = field(repr=False)
    summary: dict[str, Any]
    eigenvalues: NDArray[np.float64] = field(repr=False)
    notes: list[str] = field(repr=False)
    _html: str = field(repr=False)

    def __getitem__(self, column: str) -> NDArray[Any]:
        return self.table[column]

    def to_frame(self) -> Any:
        """The table as a pandas DataFrame."""
        import pandas

        return pandas.DataFrame(self.table)

    def to_html(self) -> str:
        """The report, as one document."""
        return self._html

    def save(self, path: Path) -> None:
        """Writes the report."""
        FilePath(path).write_text(self._html, encoding="utf-8")

    _repr_html_ = to_html


def to_simulation(listing: "_core._Listing") -> Simulation:
    table, sections, sample, notes, html = listing
    lists = {name: _to_columns(cells) for name, (cells, _) in sections.items()}
    summary = lists.pop("summary", {})
    if summary and not sections["summary"][1]:
        summary = {name: column.tolist()[0] for name, column in summary.items()}
    return Simulation(_to_columns(table), lists, summary, np.frombuffer(sample), notes, html)


def _to_columns(columns: "_core._Cells") -> dict[str, NDArray[Any]]:
    def entry(cell: Any) -> Any:
        return to_ndarray(cell)[0] if isinstance(cell, bytearray | list) else np.nan if cell is None else cell

    return {name: np.array([entry(cell) for cell in cells]) for name, cells in columns.items()}
