"""Turns someone's values, or their function, into the table that a check judges."""

import inspect
import os
from collections.abc import Callable, Mapping
from dataclasses import replace
from decimal import Decimal
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._calls import Columns, Errors, as_mapping, call, probe
from ._inputs import Number, as_ndarray, split_complex, to_accuracy, to_array, to_options
from ._messages import in_keywords, warn_of
from ._model import Model
from ._question import Question
from ._report import CheckResult


class Table(NamedTuple):
    """Claims in the form that C++ judges."""

    options: dict[str, Any]
    columns: list[tuple[str, _core.Array, dict[int, float]]]
    shape: tuple[int, ...]
    regions: list[str]
    errors: Errors


def check(
    claimed: Any,
    method: Callable[..., Any],
    /,
    *points: Any,
    rtol: Number | None = None,
    atol: Number | None = None,
    ulps: int | None = None,
    move: Literal["point", "all"] | None = None,
    probes: Literal["hard", "all"] = "hard",
    given: Literal["binary64", "binary32", "exact"] | None = None,
    strict: bool = False,
    columns: str | None = None,
    digits: int | None = None,
    max_bits: int | None = None,
    **keywords: Any,
) -> CheckResult:
    """Judges claimed results against the proved ``method(*points, **keywords)``.

    For example ``check(values, law.pdf, x)``, ``check(my_kappa, ridge.kappa)`` or ``check("mine.csv", law.cdf)``.

    Args:
        claimed: The values, in the shape of the points; a dictionary, named tuple or DataFrame of fields, which may
            hold the points too; the path of a table; or a function of the points. A function that is given no
            points is probed at the hard ones, where double precision tends to fail. Where it raises, the row fails.
        method: A method of a model, not called.
        rtol, atol: The error allowed: relative to the true value's scale (1e-10), or absolute (0).
        ulps, move: A row is ill-conditioned if its error is explained by moving the point (or "all" inputs) by up to
            so many ulps (4).
        probes: With "all", a function is probed over the whole domain, as by `verify`.
        given: What the numbers are. By default that is exact if any is a string, a Fraction or the like, binary32
            if the values and the points are float32, and otherwise binary64.
        strict: Fail also on ill-conditioned rows.
        columns: For a path, where the points and results are, as in ``"x=1,density=3"``.
        digits, max_bits: The digits of the true values, and the cap on working precision.

    Raises:
        ValueError: The input is bad. Wrong, non-finite and undecided values are verdicts, and raise nothing.
    """
    question = question_of(method, points, keywords)
    accuracy = to_accuracy(digits, max_bits)
    if probes not in ("hard", "all"):
        raise ValueError('probes must be "hard" or "all"')
    rule = {"rtol": as_typed(rtol), "atol": as_typed(atol), "strict": strict, "move": move}
    rule["ulps"] = None if ulps is None else str(ulps)
    if isinstance(claimed, str | os.PathLike) and not _is_one_value(claimed, question):
        asked = {**question.options, **question.settings, **question.points, "given": given, "columns": columns}
        finished = question.model.check(
            question.quantity, to_options(asked | rule), accuracy, os.fsencode(claimed), None
        )
        warn_of(finished.input_notes, stacklevel=2)
        return CheckResult(finished, (-1,))
    if columns is not None:
        raise ValueError("columns= goes with the path of a table")

    source = os.fsencode(getattr(claimed, "__name__", "the function") if callable(claimed) else "the values")
    table = tabulate(claimed, question, accuracy, given, probes)
    finished = question.model.check(
        question.quantity, to_options(table.options | rule), accuracy, source, table.columns
    )
    return CheckResult(finished, table.shape, table.regions, table.errors)


def tabulate(
    claimed: Any,
    question: Question,
    accuracy: _core.Accuracy,
    given: str | None,
    probes: str,
    *,
    one_by_one: bool = False,
) -> Table:
    table = {name: values for name, values in question.points.items() if values is not None}
    regions: list[str] = []
    errors: Errors = {}
    if callable(claimed) and question.settings and not question.points:
        question, claimed = _rows_by_setting(claimed, question, accuracy)
    elif callable(claimed):
        if not table and question.points:
            question, table, regions = probe(question, accuracy, given, probes)
        claimed, errors = call(claimed, question, table, one_by_one=one_by_one or bool(regions))
    table = _joined(table, _named(claimed, question, accuracy))

    arrays = _broadcast(table, question)
    shape = next(iter(arrays.values())).shape
    options = {**question.options, "given": given or _format_of(table, arrays)}
    options |= {name: np.broadcast_to(values, shape).ravel() for name, values in question.settings.items()}
    columns = [_to_column(name, array) for name, array in arrays.items()]
    return Table(options, columns, shape if question.points else (-1,), regions, errors)


def question_of(method: Callable[..., Any], points: tuple[Any, ...], keywords: dict[str, Any]) -> Question:
    model = getattr(method, "__self__", None)
    if not isinstance(model, Model) or method.__name__.startswith("_"):
        raise TypeError("the second argument must be a method of a model, not called: law.pdf, say, or ridge.kappa")
    bound = inspect.signature(method).bind_partial(*points, **keywords)
    return _simplified(model._question(method.__name__, *bound.args, **bound.kwargs))


def _rows_by_setting(
    function: Callable[..., Any], question: Question, accuracy: _core.Accuracy
) -> tuple[Question, Columns]:
    """For a method without points, the function's rows at each setting, and the question with each row's setting."""
    swept = dict(zip(question.settings, map(np.ravel, np.broadcast_arrays(*question.settings.values())), strict=True))
    keywords = [name.removeprefix("set ").replace("-", "_") for name in swept]
    results = (function(**dict(zip(keywords, setting, strict=True))) for setting in zip(*swept.values(), strict=True))
    parts = [_named(result, question, accuracy) for result in results]
    counts = [np.size(next(iter(part.values()))) for part in parts]
    settings = {name: np.repeat(values, counts) for name, values in swept.items()}
    columns = {name: np.concatenate([np.ravel(part[name]) for part in parts]) for name in parts[0]}
    return replace(question, settings=settings), columns


def _simplified(question: Question) -> Question:
    """A swept number that has one value throughout is an option."""
    same = {name: values.flat[0] for name, values in question.settings.items() if len(set(values.flat)) == 1}
    rest = {name: values for name, values in question.settings.items() if name not in same}
    return replace(question, options={**question.options, **same}, settings=rest)


def as_typed(tolerance: Number | None) -> Number | None:
    """A tolerance of 1e-16 means that, and not the float just below it."""
    return repr(float(tolerance)) if isinstance(tolerance, float) else tolerance


def _is_one_value(claimed: object, question: Question) -> bool:
    """A string is a path, unless all the points are given and it is a number."""
    if not isinstance(claimed, str) or any(values is None for values in question.points.values()):
        return False
    try:
        _core.Array.of_exact([claimed], 1)
    except ValueError:
        return False
    return True


def _named(claimed: Any, question: Question, accuracy: _core.Accuracy) -> Columns:
    """The claims by the name of their field or coordinate."""
    fields = question.fields
    if (mapping := as_mapping(claimed)) is not None:
        every_field = question.make(accuracy).fields
        known = {*every_field, *question.points, "imag", *(["lambda"] if "n" in question.points else [])}
        spelt = {name: str(name) if name in known else str(name).lower() for name in mapping}
        named = {spelt[name]: values for name, values in mapping.items() if spelt[name] in known}
        if named.keys().isdisjoint(every_field):
            raise ValueError(f"no column is named {' or '.join(every_field)}")
        return named
    if question.quantity == "stieltjes":
        return dict(zip(fields, split_complex(claimed) or (claimed, np.zeros(np.shape(claimed))), strict=True))
    if len(fields) == 1:
        return {fields[0]: claimed}
    parts = as_ndarray(claimed).T if question.quantity == "edges" else claimed
    if not hasattr(parts, "__len__") or len(parts) != len(fields):
        raise ValueError(f"the values must be {', '.join(fields)}, or a dictionary of some of them")
    return dict(zip(fields, parts, strict=True))


def _joined(points: Columns, claims: Columns) -> Columns:
    if twice := points.keys() & claims.keys():
        raise ValueError(f"{min(twice)} is also among the values; give it once")
    return {**points, **claims}


def _broadcast(table: Columns, question: Question) -> dict[str, NDArray[Any]]:
    """Points broadcast, and values must have the shape that results, so that no slip of an axis goes unseen."""
    supplied = {*table, *(["gamma"] if "lambda" in table else [])}
    if missing := [name for name in question.points if name not in supplied]:
        raise ValueError(in_keywords(f"--{missing[0]} is required"))
    arrays = {name: as_ndarray(values) for name, values in table.items()}
    coordinates = [name for name in arrays if name in question.points or name == "lambda"]
    swept = [values.shape for values in question.settings.values()]
    shape = np.broadcast_shapes(*(arrays[name].shape for name in coordinates or arrays), *swept)
    for name, array in arrays.items():
        if name not in coordinates and array.shape != shape:
            raise ValueError(f"the values of {name} have shape {array.shape}, and the points {shape}")
    return {name: np.broadcast_to(array, shape) for name, array in arrays.items()}


def _format_of(table: Columns, arrays: Mapping[str, NDArray[Any]]) -> str | None:
    if any(array.dtype == object for array in arrays.values()):
        return "exact"
    floats = {np.asarray(values).dtype.type for values in table.values()} & {np.float32, np.float64}
    return "binary32" if floats == {np.float32} else None


def _is_finite(number: Any) -> bool:
    if isinstance(number, str | Decimal | float | np.floating) or hasattr(number, "_mpf_"):
        return str(number).strip().lstrip("+-").lower() not in ("nan", "inf", "infinity")
    return True


def _to_column(name: str, array: NDArray[Any]) -> tuple[str, _core.Array, dict[int, float]]:
    flat = array.flatten()
    finite = np.array([_is_finite(one) for one in flat], dtype=bool) if flat.dtype == object else np.isfinite(flat)
    non_finite = {int(row): float(flat[row]) for row in np.flatnonzero(~finite)}
    flat[~finite] = 0
    return name, to_array(name, flat), non_finite
