"""Carries Python's numbers to C++ without rounding any."""

import numbers
import os
from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._messages import in_keywords


class _MpmathNumber(Protocol):
    @property
    def _mpf_(self) -> Any: ...


Number: TypeAlias = float | str | Fraction | Decimal | np.floating[Any] | np.integer[Any] | _MpmathNumber
Numbers: TypeAlias = Number | ArrayLike | Sequence[Any]
Path: TypeAlias = str | os.PathLike[str]
Options: TypeAlias = dict[str, str | bytes | _core.Array]

_LARGEST_SAFE_INTEGER = 2**53


def _is_double(number: object) -> bool:
    if isinstance(number, int | np.integer):
        return abs(int(number)) <= _LARGEST_SAFE_INTEGER
    return isinstance(number, float | np.float32 | np.float16)


def _require_no_mask(values: object) -> None:
    """NumPy drops a mask when it converts an array, and would hand on the numbers under it."""
    if isinstance(values, list | tuple):
        for row in values:
            if isinstance(row, list | tuple | np.ndarray):
                _require_no_mask(row)
    elif isinstance(values, np.ma.MaskedArray) and values.dtype.names is None and values.mask.any():
        raise ValueError(
            "an array has masked entries; leave them out, as with .compressed(), or give them a value with .filled()"
        )


def as_ndarray(values: object) -> NDArray[Any]:
    """The values as float64 if all are floats or small integers, and otherwise untouched, as objects."""
    _require_no_mask(values)
    # NumPy would round an integer beside a float, and print a float beside a string.
    array = np.asarray(values, dtype=object if isinstance(values, list | tuple) else None)
    kind = array.dtype.kind
    if kind in "iu":
        fits = bool(np.all((array <= _LARGEST_SAFE_INTEGER - 1) & (array >= 1 - _LARGEST_SAFE_INTEGER)))
    elif kind in "fb":
        fits = array.dtype.itemsize <= np.dtype(np.float64).itemsize
    else:
        fits = kind == "O" and all(map(_is_double, array.flat))
    return array.astype(np.float64 if fits else object, copy=False)


def _exact(number: Any) -> str | tuple[str, str]:
    if isinstance(number, np.ndarray) and number.ndim == 0:
        number = number[()]
    if isinstance(number, str | Decimal):
        return str(number).encode(errors="backslashreplace").decode()
    if isinstance(number, numbers.Rational):
        return f"{int(number.numerator):x}", f"{int(number.denominator):x}"
    if isinstance(number, float | np.floating):
        return _exact(Fraction(*number.as_integer_ratio())) if np.isfinite(number) else str(number)
    if hasattr(number, "_mpf_"):
        sign, mantissa, exponent, _ = number._mpf_
        is_finite = mantissa != 0 or number == 0
        return f"{'-' * sign}0x{int(mantissa):x}p{exponent if mantissa else 0}" if is_finite else str(number)
    if isinstance(number, list | tuple | np.ndarray):
        raise ValueError("the rows differ in length")
    raise TypeError(f"an exact real number is expected, not {type(number).__name__}")


def to_array(label: str, array: NDArray[Any], columns: int = 1) -> _core.Array:
    """The entries of a result of `as_ndarray`, row by row. An error begins with the label."""
    flat = array.ravel()
    try:
        if flat.dtype == np.float64:
            if np.isfinite(flat).all():
                # The view forgets a byte order that is spelled out, as in the arrays of scipy.io.loadmat.
                return _core.Array.of_doubles(np.require(flat.view(np.float64), requirements=["C", "A"]), columns)
            flat = flat[~np.isfinite(flat)][:1]  # for the parser to refuse, in its own words
        return _core.Array.of_exact([_exact(number) for number in flat], columns)
    except (TypeError, ValueError) as error:
        raise type(error)(f"{label}: {error}") from None


def to_fraction(ratio: tuple[str, str]) -> Fraction:
    return Fraction(int(ratio[0], 16), int(ratio[1], 16))


def from_array(array: _core.Array) -> NDArray[Any]:
    """The entries as floats or as Fractions: a list, or a matrix."""
    if array.is_binary64:
        flat: NDArray[Any] = np.frombuffer(array.doubles())
    else:
        flat = np.array([to_fraction(ratio) for ratio in array.ratios()], dtype=object)
    return flat if array.columns == 1 else flat.reshape(-1, array.columns)


def _to_option(name: str, value: object) -> str | bytes | _core.Array:
    if isinstance(value, bool | np.bool_):
        return "true"
    if isinstance(value, str | bytes | os.PathLike):
        return os.fsencode(value)
    if isinstance(value, _core.Array):
        return value
    array = as_ndarray(value)
    if array.ndim > 2:
        raise ValueError(f"{in_keywords(f'--{name}')}: a list or a matrix is expected, not {array.ndim} dimensions")
    return to_array(in_keywords(f"--{name}"), array, max(array.shape[1], 1) if array.ndim == 2 else 1)


def option_name(keyword: str) -> str:
    """The keyword ``set NAME`` is the option ``--set NAME=``, and keeps its underscores."""
    return keyword if keyword.startswith("set ") else keyword.replace("_", "-")


def to_options(keywords: Mapping[str, object]) -> Options:
    """Keyword arguments as the command line's options. None and False stand for an option left out."""
    given = {
        option_name(name): value
        for name, value in keywords.items()
        if value is not None and value is not False and value is not np.False_
    }
    return {name: _to_option(name, value) for name, value in given.items()}


def to_accuracy(digits: int | None, max_bits: int | None) -> _core.Accuracy:
    return _core.Accuracy(to_options({"digits": digits, "max_bits": max_bits}))


def split_complex(values: object) -> tuple[NDArray[Any], NDArray[Any]] | None:
    """The real and imaginary parts, as `as_ndarray` gives them; None if nothing among the values is complex."""
    _require_no_mask(values)
    if not isinstance(values, list | tuple) and (array := np.asarray(values)).dtype.kind == "c":
        return as_ndarray(array.real), as_ndarray(array.imag)
    array = as_ndarray(values)
    if array.dtype != object or not any(map(_is_complex, array.flat)):
        return None
    parts = [(number.real, number.imag) if _is_complex(number) else (number, 0) for number in array.flat]
    real, imag = zip(*parts, strict=True)
    return as_ndarray(real).reshape(array.shape), as_ndarray(imag).reshape(array.shape)


def _is_complex(number: object) -> bool:
    return isinstance(number, complex | np.complexfloating) or hasattr(number, "_mpc_")
