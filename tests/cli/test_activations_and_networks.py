"""`activation` and `linearize`, through the executable."""

import json
import subprocess
from fractions import Fraction

import pytest

NETWORK = {
    "student": [
        {"weights": "w.csv", "activation": "tanh"},
        {"weights": [[1, 0.5], [-0.5, 1]], "activation": "leaky_relu", "slope": 0.2},
        {"weights": [[1, "1/3"]], "activation": "identity"},
        {"weights": [[2], [0.1]], "activation": "abs"},
    ],
    "teacher": [{"weights": [[-1, 0, 0.2], [0.4, -0.6, 0]], "activation": "sign"}],
    "input_covariance": [[1, 0.1, 0], [0.1, 1, 0], [0, 0, 2]],
}


def run(*words, **options):
    return subprocess.run(["rmtcert", *words], capture_output=True, text=True, timeout=120, check=False, **options)


@pytest.mark.parametrize(
    "words",
    [
        ["-x^2+x", "--sigma-w", "2"],
        ["--sigma-w", "2", "-x^2+x"],
        ["--double", "-(x^2-x)", "--sigma-w=2"],
        ["--sigma-w", "2", "--", "-x^2+x"],
    ],
)
def test_an_expression_may_begin_with_a_minus_sign(words):
    done = run("activation", "--format", "csv", *words)
    assert done.returncode == 0, done.stderr
    assert [float(cell) for cell in done.stdout.splitlines()[1].split(",")] == [-4, 36, 4]


def test_a_negative_value_stays_with_its_option():
    done = run("activation", "--slope", "-1", "leaky_relu", "--format", "json")
    assert json.loads(done.stdout)["rows"][0]["zeta"]["upper"] == "0"
    assert "Example" in run("activation", "-h").stdout


@pytest.mark.parametrize("accuracy", ["--digits=20", "--double"])
def test_coefficients_are_rechecked_without_their_files(tmp_path, accuracy):
    (tmp_path / "w.csv").write_text("0.9,0.1,-0.4\n-0.3,0.7,0.5\n")
    (tmp_path / "network.json").write_text(json.dumps(NETWORK))
    done = run("linearize", "network.json", accuracy, "--output", "out", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    (tmp_path / "w.csv").unlink()
    done = run("recheck", "out/coefficients.json", cwd=tmp_path)
    assert done.returncode == 0, done.stdout + done.stderr

    reference = json.loads((tmp_path / "out" / "coefficients.json").read_text())
    student, teacher, cross = reference["rows"][:3]
    assert cross["part"] == "cross"
    cross["residual"] = student["residual"]
    assert run("recheck", "-", input=json.dumps(reference)).returncode == 1
    reference["rows"] = [student, teacher]
    assert run("recheck", "-", input=json.dumps(reference)).returncode == 1


@pytest.mark.parametrize("bits", [2, 5, 12, 30])
def test_few_bits_are_undecided_and_never_bad_input(bits):
    """The second layer's variance is 0.24, just inside the range where exp(x^2) is square-integrable."""
    layers = [
        {"weights": [[10.1], [10]], "activation": "identity"},
        {"weights": [[4.9, -4.9]], "activation": "exp(x^2)"},
    ]
    done = run("linearize", json.dumps({"student": layers}), "--max-bits", str(bits))
    assert done.returncode == 3, done.stderr


@pytest.mark.parametrize("accuracy", [[], ["--double"]])
def test_a_wide_linear_network_is_within_its_printed_errors(tmp_path, accuracy):
    def weights(seed):
        return [[Fraction((seed * (i + 1) * (j + 2) ** 2) % 1009 - 504, 512) for j in range(17)] for i in range(17)]

    def layer(rows):
        return [{"weights": [[float(entry) for entry in row] for row in rows], "activation": "x/3"}]

    w, v = weights(31), weights(57)
    network = json.dumps({"student": layer(w), "teacher": layer(v)})
    assert run("linearize", network, *accuracy, "--output", str(tmp_path / "out")).returncode == 0
    for name, left, right in (("omega", w, w), ("psi", v, v), ("phi", w, v)):
        truth = [sum(a * b for a, b in zip(row, other, strict=True)) / 9 for row in left for other in right]
        values, errors = (
            map(Fraction, (tmp_path / "out" / f"{name}{suffix}.csv").read_text().replace(",", " ").split())
            for suffix in ("", "_error")
        )
        for exact, value, error in zip(truth, values, errors, strict=True):
            assert abs(value - exact) <= error < 1e-15
