"""The worked examples of `rmtcert solve`, as a user of mpmath would solve them, from the same guesses."""

from typing import Any

import mpmath
from mpmath import mpf


def replica_ridge(digits: int) -> list[str]:
    with mpmath.workdps(digits):
        alpha, ridge, noise, omega = mpf("0.5"), mpf("0.1"), mpf("0.25"), [mpf(3), mpf(1), mpf("0.2")]
        power = sum(omega) / 3

        def equations(v: Any, q: Any, m: Any) -> tuple[Any, ...]:
            v_hat, q_hat = alpha / (1 + v), alpha * (noise + power - 2 * m + q) / (1 + v) ** 2
            pairs = [(w, w / (ridge + v_hat * w)) for w in omega]
            return (
                v - sum(gain for _, gain in pairs) / 3,
                q - sum((q_hat + v_hat**2 * w) * gain**2 for w, gain in pairs) / 3,
                m - v_hat * sum(w * gain for w, gain in pairs) / 3,
            )

        return [str(x) for x in mpmath.findroot(equations, (5, 1, 1))]


def perceptron(digits: int) -> list[str]:
    def expect(function: Any) -> Any:
        return mpmath.quad(lambda z: function(z) * mpmath.npdf(z), [-14, -4, 0, 4, 14], method="gauss-legendre")

    def equations(alpha: Any, q: Any, psi: Any) -> tuple[Any, ...]:
        field, margin = mpmath.sqrt(psi), mpmath.sqrt(q / (1 - q))
        spins = expect(lambda z: mpmath.log(2 * mpmath.cosh(field * z)))
        return (
            q - expect(lambda z: mpmath.tanh(field * z) ** 2),
            psi - alpha / (1 - q) * expect(lambda z: (mpmath.npdf(margin * z) / mpmath.ncdf(-margin * z)) ** 2),
            spins + alpha * expect(lambda z: mpmath.log(mpmath.ncdf(margin * z))) - psi * (1 - q) / 2,
        )

    with mpmath.workdps(digits):
        return [str(x) for x in mpmath.findroot(equations, ("0.8", "0.55", "2.5"))]
