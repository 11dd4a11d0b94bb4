"""semicircle.cpp declares one law, and gets all of this from that."""

import json
import math
import os
import subprocess
import sys
from pathlib import Path

import pytest


def run(command, text=None):
    words = ["rmtcert_toy", *command.split()]
    return subprocess.run(words, input=text, capture_output=True, text=True, timeout=120, check=False)


def density(x, radius):
    return 2 * math.sqrt(max(radius**2 - x**2, 0)) / (math.pi * radius**2)


@pytest.mark.parametrize(
    ("words", "field", "expected"),
    [
        ("density --x -1,3", "density", [density(1, 2), 0]),
        ("density --edge 1 --offset 1", "density", [density(1, 2)]),
        ("stieltjes --x 0 --imag 3/2", "im", [-0.5]),
        ("edges", "left", [-2]),
        ("cdf --x -1", "cdf", [1 / 3 - math.sqrt(3) / (4 * math.pi)]),
        ("quantile --probability 0.195501109477885320955501708755090972984", "quantile", [-1]),
        ("moments --order 3,4,6", "moment", [0, 2, 5]),
        ("logdet --gamma 5/2", "logdet", [math.log(2) + 1 / 8]),
        ("expect --function x^4", "expect", [2]),
    ],
)
def test_every_quantity_is_a_command_and_rechecks(words, field, expected):
    done = run(f"semicircle {words} --radius 2 --format json")
    assert done.returncode == 0, done.stderr
    values = [float(row[field]["value"]) for row in json.loads(done.stdout)["rows"]]
    assert values == pytest.approx(expected, rel=1e-14, abs=0)
    assert run("recheck -", done.stdout).returncode == 0


def test_help_and_messages():
    assert "Wigner's semicircle" in run("--help").stdout
    assert "The edge of the support" in run("semicircle cdf --help").stdout
    assert run("semicircle edges --radius 0").stderr == "rmtcert: --radius must be positive\n"


def test_a_sweep_is_plotted_and_checked(tmp_path):
    table = run(f"semicircle density --radius 1,2,3 --x 0,0.5 --format csv --report {tmp_path}/plot.html").stdout
    assert "x = 0.5" in (tmp_path / "plot.html").read_text()
    assert table.splitlines()[0] == "radius,x,density"
    mine = "radius,x,density\n" + "".join(f"{r},{x},{density(x, r)}\n" for r in (1, 3) for x in (-0.5, 2))
    assert run("semicircle density --check -", mine).returncode == 0
    assert run("semicircle density --check -", mine + "2,0,0.3\n").returncode == 1


def test_simulate_and_compare(tmp_path):
    for command in (f"simulate --save {tmp_path}/drawn.npy", f"compare --sample {tmp_path}/drawn.npy"):
        summary = json.loads(run(f"semicircle {command} --radius 3 --format json").stdout)["summary"]
        assert float(summary["kolmogorov_distance"]["value"]) < 0.03


def test_python():
    program = """if True:
        import pickle, numpy, rmtcert
        law = pickle.loads(pickle.dumps(rmtcert.Semicircle(radius=[[1], [2]])))
        assert numpy.allclose(law.pdf([0, 5]), [[2 / numpy.pi, 0], [1 / numpy.pi, 0]], rtol=1e-15, atol=0)
        law = rmtcert.Semicircle(radius=2)
        assert law.support() == (-2, 2) and law.simulate().summary["kolmogorov_distance"] < 0.03
        assert rmtcert.check([1 / numpy.pi, 0.3], law.pdf, [0, 1]).verdicts.tolist() == ["ok", "wrong"]
    """
    package = Path(os.environ["RMTCERT_BUILD_DIR"], "toy_python")
    subprocess.run([sys.executable, "-c", program], env=os.environ | {"PYTHONPATH": str(package)}, check=True)
