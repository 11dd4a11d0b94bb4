"""The law of any expression in random matrices."""

from keyword import iskeyword
from typing import Any

from numpy.typing import NDArray

from ._enclosure import Result
from ._inputs import Numbers, Path
from ._laws import Law
from ._question import Question


class Matrix(Law):
    """The limiting spectrum of an expression in random matrices, on the whole real line.

        >>> import rmtcert
        >>> law = rmtcert.Matrix("X = gaussian(200, 300); inv(X*X' + gamma)", gamma=1)
        >>> print(law.trace(digits=10))
        0.5811388301

    Args:
        text: The program, or the path of its file. It names matrices by ``gaussian(rows, columns)``,
            ``symmetric(size)`` and ``diagonal(values, multiplicities)``, and ends with the expression.
        values: The numbers and lists that the text names. An array for a number broadcasts, as in scipy.stats.
            A name that Python reserves may end in an underscore, as in ``lambda_``.
    """

    _name = "matrix"

    def __init__(self, text: Path, /, **values: Numbers | Path) -> None:
        names = {name: name[:-1] if name.endswith("_") and iskeyword(name[:-1]) else name for name in values}
        super().__init__({"of": text, **{f"set {names[name]}": value for name, value in values.items()}})

    def trace(self, *, digits: int | None = None, max_bits: int | None = None) -> Result:
        """The limit of the trace over the size. For this alone the expression need not be self-adjoint."""
        return self._question("trace").answer(digits, max_bits)

    def pencil(self) -> dict[str, NDArray[Any]]:
        """The entries of the linearisation on and above its diagonal, by column: row, column, rows, columns, entry."""
        return self._simulate("pencil", digits=None, max_bits=None).table

    def _question(self, method: str, /, *arguments: Any, **keywords: Any) -> Question:
        if method == "trace":
            return self._ask("trace", ("trace",))
        return super()._question(method, *arguments, **keywords)
