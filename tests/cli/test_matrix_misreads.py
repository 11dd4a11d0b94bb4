"""Texts that would otherwise be given the law of another expression."""

import pytest


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("X = gaussian(100, 100, 1); F = relu(abs(X)); F*F'", "not Gaussian"),
        ("s = 0; X = gaussian(100, 100); Y = s*X; F = sigmoid(Y); F*F'", "is zero"),
        ("D = diagonal([1, 3]); diagonal(D, [120, 80])", "a matrix already"),
    ],
)
def test_it_is_refused(rmtcert, text, cause):
    done = rmtcert(["matrix", "trace", "--of", text])
    assert done.returncode == 2
    assert cause in done.stderr


@pytest.mark.parametrize(("text", "is_dropped"), [("R - R + X*X'", True), ("R' + X*X'", False)])
def test_an_inverse_that_cancels_gets_a_note(rmtcert, text, is_dropped):
    done = rmtcert(["matrix", "trace", "--of", f"X = gaussian(100, 200); R = inv(X*X'); {text}"])
    assert done.returncode == 0
    assert ("not proved to exist" in done.stdout) == is_dropped
