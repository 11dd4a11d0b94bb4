"""Messages and notes from C++, which name options, in the words of a Python caller."""

import re
import warnings
from collections.abc import Iterable

# What is in single quotes is the user's own text, and stays.
_OPTION = re.compile(r"(?<!\w)'[^']*'|(?<![\w-])--(?:set )?([A-Za-z][\w-]*)|`(\w+)`")
_OTHER_KEYWORDS = {"lambda": "lam", "no_center": "center=False"}


def in_keywords(message: str) -> str:
    """``--noise-variance`` becomes ``noise_variance``."""

    def keyword(found: re.Match[str]) -> str:
        name = (found[1] or found[2] or "").replace("-", "_")
        return _OTHER_KEYWORDS.get(name, name) or found[0]

    return _OPTION.sub(keyword, message)


def warn_of(notes: Iterable[str], stacklevel: int) -> None:
    """A line or a column of a file was skipped, or a doubt was settled by rule."""
    for note in notes:
        warnings.warn(note, stacklevel=stacklevel + 1)
