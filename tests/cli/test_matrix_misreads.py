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


def test_a_search_for_gaps_that_would_take_hours_stops_at_its_limit(rmtcert):
    # The sizes have a common divisor of 2e-10, and any multiple of that could be the mass of a hidden atom.
    text = "n = 1.0000000118; X = gaussian(n, 1.001494); Y = gaussian(n, 1.001494); inv(X*X' + 0.001) + inv(Y*Y')"
    done = rmtcert(["matrix", "edges", "--of", text])
    assert done.returncode == 3
    assert "the search for gaps reached its limit" in done.stdout
