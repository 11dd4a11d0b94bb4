"""What the frozen models share: a method's arguments become a question, which C++ answers."""

import os
from collections.abc import Mapping
from typing import Any, ClassVar, TypeVar

from numpy.typing import NDArray

from . import _core
from ._inputs import as_ndarray, from_array, option_name, to_accuracy, to_options
from ._messages import warn_of
from ._question import Question
from ._simulation import Simulation, to_simulation

_M = TypeVar("_M", bound="Model")


class Model:
    """Immutable, safe to share between threads, and picklable."""

    _name: ClassVar[str]

    def __init__(self, keywords: Mapping[str, object]) -> None:
        texts = to_options({name: value for name, value in keywords.items() if isinstance(value, str | os.PathLike)})
        # A system's text declares its own numbers, and any name that is only assigned is one too.
        assigned = {name: b"" for name, value in keywords.items() if name.startswith("set ") and value is not None}
        self._numbers = frozenset(_core.number_options(self._name, {**assigned, **texts}))
        options, self._settings = self._split(keywords)
        first = {name: values.flat[0] for name, values in self._settings.items()}
        self._model = _core.Model(self._name, to_options(options), to_options(first))
        warn_of(self._model.input_notes(), stacklevel=3)

    @property
    def parameters(self) -> dict[str, str | NDArray[Any]]:
        """The parameters as they were understood, defaults included: exact text, or copies of arrays."""
        fixed = {name: text if isinstance(text, str) else from_array(text) for name, text in self._model.parameters()}
        swept = {name: values.copy() for name, values in self._settings.items()}
        return {name.replace("-", "_"): value for name, value in {**fixed, **swept}.items()}

    def _split(self, keywords: Mapping[str, object]) -> tuple[dict[str, object], dict[str, NDArray[Any]]]:
        """The keywords that have one value, and by option the numbers that have several."""
        options, settings = dict(keywords), {}
        for keyword, value in keywords.items():
            name = option_name(keyword)
            if name not in self._numbers or value is None:
                continue
            if isinstance(value, str | os.PathLike):
                listed = _core.as_list(name, os.fsencode(value))
                options[keyword] = value = value if listed is None else from_array(listed)
            if (values := as_ndarray(value)).size > 1:
                settings[name] = values.copy()
                del options[keyword]
        return options, settings

    def _ask(
        self, quantity: str, fields: tuple[str, ...], points: Mapping[str, object] | None = None, /, **keywords: object
    ) -> Question:
        options, settings = self._split(keywords)
        return Question(self._model, quantity, fields, points or {}, options, {**self._settings, **settings})

    def _simulate(self, name: str, /, *, digits: int | None, max_bits: int | None, **keywords: object) -> Simulation:
        """Runs a command that is computed whole. As on the command line, lists combine as nested loops."""
        swept = {option: values.ravel() for option, values in self._settings.items()}
        return to_simulation(
            self._model.listing(name, to_options({**swept, **keywords}), to_accuracy(digits, max_bits))
        )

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


def own_keywords(variables: Mapping[str, object]) -> dict[str, Any]:
    """A method's arguments, from its ``locals()``."""
    return {name: value for name, value in variables.items() if name not in ("self", "__class__")}
