"""Turns someone's values, or their function, into the table that a check judges."""

import inspect
import os
from collections.abc import Callable, Mapping
from dataclasses import replace
from decimal import Decimal
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._inputs import Number, as_ndarray, split_complex, to_accuracy, to_array, to_options
from ._messages import in_keywords, warn_of
from ._model import Model
from ._question import Question
from ._report import CheckResult

Columns = dict[str, Any]


def check(
    claimed: Any,
    method: Callable[..., Any],
    /,
    *points: Any,
    rtol: Number | None = None,
    atol: Number | None = None,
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
            points is probed at the hard ones, where double precision tends to fail.
        method: A method of a law, a `Ridge` or an `Activation`, not called.
        rtol, atol: The error allowed: relative to the true value's scale (1e-10), or absolute (0).
        given: What the numbers are. By default that is exact if any is a string, a Fraction or the like, binary32
            if the values and the points are float32, and otherwise binary64.
        strict: Fail also on ill-conditioned rows, whose error moving the point 4 ulps would explain.
        columns: For a path, where the points and results are, as in ``"x=1,density=3"``.
        digits, max_bits: The digits of the true values, and the cap on working precision.

    Raises:
        ValueError: The input is bad. Wrong, non-finite and undecided values are verdicts, and raise nothing.
    """
    question = _simplified(_question_of(method, points, keywords))
    accuracy = to_accuracy(digits, max_bits)
    settings = {**question.options, "rtol": _as_typed(rtol), "atol": _as_typed(atol), "strict": strict, "given": given}
    if isinstance(claimed, str | os.PathLike) and not _is_one_value(claimed, question):
        options = to_options({**settings, **question.settings, **question.points, "columns": columns})
        finished = question.model.check(question.quantity, options, accuracy, os.fsencode(claimed), None)
        warn_of(finished.input_notes, stacklevel=2)
        return CheckResult(finished, (-1,))
    if columns is not None:
        raise ValueError("columns= goes with the path of a table")

    table = {name: values for name, values in question.points.items() if values is not None}
    source = "the values"
    regions: list[str] = []
    if callable(claimed):
        source = getattr(claimed, "__name__", "the function")
        if not table and question.points:
            table, regions = _hard_points(question, accuracy, given)
        claimed = _call(claimed, question, table, one_by_one=bool(regions))
    table = _joined(table, _named(claimed, question, accuracy))

    arrays = _broadcast(table, question)
    settings["given"] = given or _format_of(table, arrays)
    judged = [_to_column(name, array) for name, array in arrays.items()]
    shape = next(iter(arrays.values())).shape
    settings |= {name: np.broadcast_to(values, shape).ravel() for name, values in question.settings.items()}
    finished = question.model.check(question.quantity, to_options(settings), accuracy, os.fsencode(source), judged)
    return CheckResult(finished, shape if question.points else (-1,), regions)


def _question_of(method: Callable[..., Any], points: tuple[Any, ...], keywords: dict[str, Any]) -> Question:
    model = getattr(method, "__self__", None)
    if not isinstance(model, Model) or method.__name__.startswith("_"):
        raise TypeError("the second argument must be a method of a model, not called: law.pdf, say, or ridge.kappa")
    bound = inspect.signature(method).bind_partial(*points, **keywords)
    return model._question(method.__name__, *bound.args, **bound.kwargs)


def _simplified(question: Question) -> Question:
    """A swept number that has one value throughout is an option."""
    same = {name: values.flat[0] for name, values in question.settings.items() if len(set(values.flat)) == 1}
    rest = {name: values for name, values in question.settings.items() if name not in same}
    return replace(question, options={**question.options, **same}, settings=rest)


def _as_typed(tolerance: Number | None) -> Number | None:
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


def _hard_points(question: Question, accuracy: _core.Accuracy, given: str | None) -> tuple[Columns, list[str]]:
    hard = question.make(accuracy).hard_points()
    points = np.array([point for point, _ in hard])
    regions = np.array([region for _, region in hard])
    if given == "binary32":
        limits = np.finfo(np.float32)
        kept = np.all((points == 0) | ((abs(points) >= limits.tiny) & (abs(points) <= limits.max)), axis=1)
        points, regions = points[kept].astype(np.float32), regions[kept]
    table = dict(zip(question.points, points.T, strict=True))
    if "order" in table:
        table["order"] = table["order"].astype(int)
    return table, regions.tolist()


def _call(function: Callable[..., Any], question: Question, table: Columns, *, one_by_one: bool) -> Any:
    """The function's results, whether it is written for arrays or for scalars."""
    if missing := [name for name in question.points if name not in table]:
        raise ValueError(in_keywords(f"--{missing[0]} is required, unless every point is left to the probe"))
    arguments = [np.asarray(values) for values in table.values()]
    if question.quantity == "stieltjes":
        height: Any = question.settings.get("imag", question.options.get("imag"))
        imag = np.frombuffer(to_array("imag", as_ndarray(0 if height is None else height)).doubles())
        arguments = [np.asarray(arguments[0] + 1j * imag.reshape(np.shape(height)))]
    if not one_by_one:
        try:
            return function(*(argument[()] for argument in arguments))
        except (TypeError, ValueError):
            if not any(argument.ndim for argument in arguments):
                raise
    # A point at a time, since code that sums over eigenvalues would silently sum over an array of points too.
    spread = np.broadcast(*arguments)
    results = [_call_at(function, point if isinstance(point, tuple) else (point,)) for point in spread]
    return _stacked(results, spread.shape)


def _call_at(function: Callable[..., Any], point: tuple[Any, ...]) -> Any:
    try:
        return function(*point)
    except (TypeError, IndexError, AttributeError):
        return function(*(np.array([coordinate]) for coordinate in point))


def _stacked(results: list[Any], shape: tuple[int, ...]) -> Any:
    if results and (first := _as_mapping(results[0])) is not None:
        mappings: list[Any] = [_as_mapping(result) for result in results]
        return {name: _stacked([mapping[name] for mapping in mappings], shape) for name in first}
    if results and isinstance(results[0], tuple):
        return tuple(_stacked(list(part), shape) for part in zip(*results, strict=True))
    if any(np.size(result) != 1 for result in results):
        raise ValueError("the function must return one value for each point")
    scalars = [np.ravel(result)[0] for result in results]
    return np.array(scalars, dtype=None if len(set(map(type, scalars))) == 1 else object).reshape(shape)


def _as_mapping(claimed: Any) -> Mapping[Any, Any] | None:
    if isinstance(claimed, Mapping):
        return claimed
    if hasattr(claimed, "_asdict"):
        return dict(claimed._asdict())
    names = claimed.columns if hasattr(claimed, "columns") else getattr(getattr(claimed, "dtype", None), "names", None)
    return None if names is None else {name: claimed[name] for name in names}


def _named(claimed: Any, question: Question, accuracy: _core.Accuracy) -> Columns:
    """The claims by the name of their field or coordinate."""
    fields = question.fields
    if (mapping := _as_mapping(claimed)) is not None:
        every_field = question.make(accuracy).fields
        known = {*every_field, *question.points, "imag", *(["lambda"] if "n" in question.points else [])}
        named = {str(name).lower(): values for name, values in mapping.items() if str(name).lower() in known}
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
    floats = {np.asarray(values).dtype for values in table.values()} & {np.dtype(np.float32), np.dtype(np.float64)}
    return "binary32" if floats == {np.dtype(np.float32)} else None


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
