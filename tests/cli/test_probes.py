"""--probes, then --check, as from any other language; and the study of a user's equations."""

import io
import json
import subprocess
import xml.etree.ElementTree as ElementTree

import numpy as np
import pandas

LAW = "covariance stieltjes --eigenvalues 1 --n 4"


def run(command, *more):
    return subprocess.run(
        ["rmtcert", *command.split(), *more], capture_output=True, text=True, timeout=120, check=False
    )


def filled_in(path, height):
    table = pandas.read_csv(io.StringIO(run(f"{LAW} --probes --format csv").stdout), float_precision="round_trip")
    z = table.x.to_numpy() + 1j * np.maximum(table["imag"].to_numpy(), height)
    g = 2 / (z - 0.75 + np.sqrt(z - 0.25) * np.sqrt(z - 2.25))
    table.assign(re=g.real, im=g.imag).to_csv(path, index=False)
    return table


def test_probes_come_back_as_a_study(tmp_path):
    good, lifted = tmp_path / "good.csv", tmp_path / "lifted.csv"
    probes = filled_in(good, 0)
    filled_in(lifted, 1e-6)
    assert {"bulk", "inside a soft edge", "negative x", "off the real axis"} <= set(probes.region)

    done = run(f"{LAW} --check {good} --ulps 100 --move all --format json --beside {lifted} --report {tmp_path}/r.html")
    answer = json.loads(done.stdout)
    assert done.returncode == 0, done.stderr
    assert (answer["summary"]["ulps"], answer["summary"]["move"]) == (100, "all")
    assert {row["region"]: row["rows"] for row in answer["regions"]} == probes.region.value_counts().to_dict()
    page = (tmp_path / "r.html").read_text()
    assert "good fails at none" in page
    assert "lifted (smoothed)" in page

    assert run(f"{LAW} --check {lifted} --report {tmp_path}/f.svg").returncode == 1
    assert ElementTree.parse(tmp_path / "f.svg").getroot().tag.endswith("svg")


def test_what_cannot_be_probed_is_refused():
    for command, cause in [
        (f"{LAW} --probes --x 1", "--x"),
        ("covariance edges --eigenvalues 1 --n 4 --probes", "no points"),
        (f"{LAW} --probes --report r.html", "--report"),
    ]:
        done = run(command)
        assert (done.returncode, cause in done.stderr) == (2, True), done.stderr


def test_noise_where_the_truth_is_zero(tmp_path):
    (tmp_path / "t.csv").write_text("x,density\n1,0.616404444061500\n3,2e-17\n")
    command = f"covariance density --eigenvalues 1 --n 4 --check {tmp_path}/t.csv"
    done = run(command)
    assert "rounding-noise" in done.stdout
    assert "--atol 1e-16" in done.stdout
    assert (done.returncode, run(command, "--atol", "1e-16").returncode) == (1, 0)


def test_a_system_is_studied(tmp_path):
    # The middle solution of m = tanh(beta m + h) repels the iteration, and Newton's method finds all three.
    system = "unknown m in [-2, 2]; m = tanh(beta*m + h)"
    done = run(f"verify --set beta=1.5,2 --set h=0.05 --output {tmp_path}", "--system", system)
    assert done.returncode == 0, done.stderr
    cases = json.loads((tmp_path / "report.json").read_text())["cases"]
    accurate = [[result["class"] == "accurate" for result in case["results"]] for case in cases]
    assert accurate == [[True, True], [False, True], [True, True]] * 2


def data_lines(done):
    assert done.returncode == 0, done.stderr
    return [line for line in done.stdout.splitlines() if not line.startswith("#")][1:]


def test_the_optimum_and_the_resolvent_have_probes():
    # For Omega = I and isotropic labels the best ridge is the noise over n theta^2.
    model = "--eigenvalues 1 --multiplicities 64"
    labelled = f"ridge optimal {model} --theta 0.5 --noise-variance 2"
    counts = [line.split(",")[0] for line in data_lines(run(f"{labelled} --probes --format csv"))]
    assert {1, 64, 2**36} <= set(map(float, counts))
    for line in data_lines(run(f"{labelled} --n {','.join(counts)} --double --format csv")):
        n, gamma = map(float, line.split(",")[:2])
        assert gamma == 8 / n
    entries = data_lines(run("ridge resolvent --eigenvalues 4,2,1 --probes --format csv"))
    assert {line.split(",")[2] for line in entries} == {"1", "3"}
    assert all(float(line.split(",")[1]) > 0 for line in entries)
