"""What the command does around files: it reads what was meant, says what it skipped, and loses nothing."""

import json
import os
import resource
from fractions import Fraction

import numpy as np
import pytest

LAW = "quartic density --phi 1 --psi 4 --eta 1 --zeta 0"
TABLE = "x,density\n1,0.616404444061500\n"
LAYER = {"weights": "w.csv", "activation": "tanh"}


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def first_row(done):
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)["rows"][0]


@pytest.mark.parametrize(
    "command",
    [
        f"{LAW} --check t.csv --report t.csv",
        f"{LAW} --check link --output ./t.csv --format csv",
        f"{LAW} --x t.csv:x --output hard --format csv",
        f"{LAW} --x 1 --output new --report ./new",
        "quartic edges --phi t.csv:x --psi 1 --eta 1 --zeta 0 --output link",
        "ridge kappa --covariance w.csv --n 1 --gamma 1 --output w.csv --format csv",
        "ridge kappa --network n.json --n 1 --gamma 1 --output w.csv --format csv",
        "covariance simulate --eigenvalues w.csv --n 3 --save w.csv",
        "covariance simulate --eigenvalues 1 --n 3 --save new --output ./new",
        "recheck n.json --output n.json --format json",
        "linearize omega.json --output .",
        "solve n.json --output n.json --format json",
    ],
)
def test_an_output_is_never_an_input_or_another_output(rmtcert, tmp_path, command):
    (tmp_path / "t.csv").write_text(TABLE)
    (tmp_path / "link").symlink_to("t.csv")
    os.link(tmp_path / "t.csv", tmp_path / "hard")
    for name in ("w.csv", "omega.csv"):
        (tmp_path / name).write_text("2\n")
    (tmp_path / "n.json").write_text(json.dumps({"student": [LAYER]}))
    (tmp_path / "omega.json").write_text(json.dumps({"student": [LAYER | {"weights": "omega.csv"}]}))
    before = contents(tmp_path)
    done = rmtcert(command)
    assert (done.returncode, contents(tmp_path)) == (2, before)
    assert "same file" in done.stderr or "misnamed" in done.stderr


def test_a_name_that_promises_another_format(rmtcert, tmp_path):
    assert rmtcert(f"{LAW} --x 1 --report f.PDF").returncode == 2
    assert not contents(tmp_path)
    assert "o.json gets a text table; give --format json" in rmtcert(f"{LAW} --x 1 --output o.json").stderr
    assert rmtcert(f"{LAW} --x 1 --output o.json --format json --report run.2").stderr == ""


def test_linearize_leaves_no_earlier_matrix(rmtcert, tmp_path):
    (tmp_path / "w.csv").write_text("2\n")
    rmtcert(["linearize", json.dumps({"student": [LAYER], "teacher": [LAYER]}), "--output", "out"])
    (tmp_path / "out/mine.txt").write_text("mine")
    assert "psi.csv" in contents(tmp_path / "out")
    assert rmtcert(["linearize", json.dumps({"student": [LAYER]}), "--output", "out"]).returncode == 0
    assert set(contents(tmp_path / "out")) == {"coefficients.json", "omega.csv", "omega_error.csv", "mine.txt"}


@pytest.mark.parametrize("features", ["d.csv", "./d.csv", "d.csv:a,b", "d.csv:1-2"])
def test_the_labels_are_no_feature(rmtcert, tmp_path, features):
    """With no ridge, the error is the residual variance of least squares times n / (n - p)."""
    data = np.random.default_rng(1).integers(-9, 9, size=(12, 3))
    np.savetxt(tmp_path / "d.csv", data, fmt="%d", delimiter=",", header="a,b,y", comments="")
    centred = data - data.mean(axis=0)
    residual = np.linalg.lstsq(centred[:, :2], centred[:, 2], rcond=None)[1][0] / len(data)
    row = first_row(rmtcert(f"ridge error --features {features} --labels d.csv:y --n 10 --gamma 0 --format json"))
    assert float(row["error"]["value"]) == pytest.approx(residual * 10 / 8, rel=1e-12)


@pytest.mark.parametrize("output", ["", "--format csv", "--format json", "--output out.txt"])
def test_what_was_skipped_reaches_the_user_once(rmtcert, tmp_path, output):
    (tmp_path / "e.csv").write_text("name,value\na,3\nb,2\nTotal,5\n")
    done = rmtcert(f"ridge kappa --eigenvalues e.csv:value --n 1 --gamma 1 {output}")
    assert (done.stderr if output else done.stdout).count("e.csv, line 4") == 1


def test_a_json_number_is_exact_beyond_the_range_of_double(rmtcert):
    network = '{"student": [{"weights": [[1e400]], "activation": "identity"}]}'
    variance = first_row(rmtcert(["linearize", network, "--format", "json"]))["variance"]
    assert Fraction(variance["lower"]) <= 10**800 <= Fraction(variance["upper"])


def test_a_complex_array_is_checked_as_two_columns(rmtcert, tmp_path):
    np.save(tmp_path / "g.npy", [0.5 - 0.5j])
    assert rmtcert("quartic stieltjes --phi 1 --psi 1 --eta 1 --zeta 0 --x 2 --check g.npy").returncode == 0


def test_control_characters_in_a_name_reach_no_output(rmtcert, tmp_path):
    name = b"t\xc2\x9b\x1b\xff.csv"
    (tmp_path / os.fsdecode(name)).write_text(TABLE)
    outputs = [
        rmtcert([*LAW.split(), "--check", name, "--format", form, "--report", "r.html"]) for form in ("table", "json")
    ]
    missing = rmtcert([*LAW.split(), "--check", b"no" + name])
    for text in [*(done.stdout for done in outputs), missing.stderr, (tmp_path / "r.html").read_text()]:
        assert ".csv" in text
        assert not {"\x9b", "\x1b"} & set(text)


def test_a_header_too_long_to_hold_is_refused_at_once(rmtcert):
    assert "at most 1000000 rows" in rmtcert(f"{LAW} --x 0:1:1000000000 --format cpp").stderr


@pytest.mark.skipif("-fsanitize" in os.environ.get("CXXFLAGS", ""), reason="a sanitizer reserves terabytes")
@pytest.mark.parametrize("megabytes", [150, 300])
@pytest.mark.parametrize(
    "command",
    [
        "dyson moments --phi 1e-9000 --psi 1 --order 10000 --digits 100000",
        "covariance simulate --eigenvalues 1 --multiplicities 5000 --n 5000",
    ],
)
def test_a_shortage_of_memory_is_an_error(rmtcert, tmp_path, command, megabytes):
    environment = {name: value for name, value in os.environ.items() if name != "OPENBLAS_NUM_THREADS"}
    limit = (megabytes << 20,) * 2
    limited = {"env": environment, "preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_AS, limit)}
    if "OpenBLAS error" in rmtcert("--version", **limited).stderr:
        pytest.skip("this build of OpenBLAS cannot be loaded in so little memory")
    done = rmtcert(f"{command} --output o", **limited)
    assert (done.returncode, contents(tmp_path)) == (2, {})
    assert "out of memory" in done.stderr
