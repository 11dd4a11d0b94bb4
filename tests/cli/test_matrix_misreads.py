"""Texts that would otherwise be given the law of another expression."""

import pytest


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("X = gaussian(100, 100, 1); F = relu(abs(X)); F*F'", "not Gaussian"),
        ("s = 0; X = gaussian(100, 100); Y = s*X; F = sigmoid(Y); F*F'", "is zero"),
        ("D = diagonal([1, 3]); diagonal(D, [120, 80])", "a matrix already"),
        ("X = gaussian(200, 100); R = inv(X*X'); R - R + X*X'", "singular"),
    ],
)
def test_it_is_refused(rmtcert, text, cause):
    done = rmtcert(["matrix", "trace", "--of", text])
    assert done.returncode == 2
    assert cause in done.stderr
