"""The executable, as a user meets it: its output, its refusals, and faults around it."""

import io
import json
import os
import pty
import resource
import signal
import subprocess
from fractions import Fraction

import mpmath
import numpy as np
import pytest

LAW = "quartic density --phi 1 --psi 4 --eta 1 --zeta 0"  # Marchenko-Pastur on [1/4, 9/4]
ENDLESS = f"{LAW} --x 0:3:100000000 --digits 200"


def words(command):
    return ["rmtcert", *command.split()]


def run(command, **options):
    return subprocess.run(words(command), capture_output=True, text=True, timeout=120, check=False, **options)


def rows(command):
    done = run(f"{command} --format json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)["rows"]


@pytest.fixture
def earlier(tmp_path):
    """An output file that a failed run must leave as it is, with nothing beside it."""
    path = tmp_path / "out.txt"
    path.write_text("earlier")
    yield path
    assert path.read_text() == "earlier"
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("digits", [1, 2, 16, 10_000])
def test_digits_are_those_of_the_closed_form(digits):
    field = rows(f"{LAW} --x 1 --digits {digits}")[0]["density"]
    assert len(field["value"].replace("0.", "", 1)) == digits
    with mpmath.workdps(min(digits, 4000) + 20):
        truth = mpmath.sqrt(15) / (2 * mpmath.pi)
        assert mpmath.mpf(field["lower"][:4000]) <= truth <= mpmath.mpf(field["upper"][:4000]) + mpmath.mpf("1e-3997")


def test_csv_loads_as_correctly_rounded_doubles():
    table = np.loadtxt(
        io.StringIO(run(f"{LAW} --x 0.25:2.25:41 --double --format csv").stdout), delimiter=",", skiprows=1
    )
    with mpmath.workdps(50):
        exact = [mpmath.mpf(x) for x in table[:, 0]]
        assert list(table[:, 1]) == [float(2 * mpmath.sqrt((2.25 - x) * (x - 0.25)) / (mpmath.pi * x)) for x in exact]


def test_offsets_are_exact_distances_from_an_edge():
    inside, on, outside = rows(f"{LAW} --edge 2 --offset -1e-40,0,1e-40")
    assert Fraction(inside["x"]) == Fraction(9, 4) - Fraction("1e-40")
    assert float(inside["density"]["value"]) == pytest.approx(8 * 2**0.5 / (9 * np.pi) * 1e-20, rel=1e-14, abs=0)
    assert on["density"]["upper"] == outside["density"]["upper"] == "0"


def test_residual_adds_the_dyson_unknowns_and_the_block_equation():
    row = rows("dyson stieltjes --phi 1 --psi 1 --x 27/4 --digits 30 --residual")[0]
    assert Fraction(row["b_re"]["lower"]) <= Fraction(3, 2) <= Fraction(row["b_re"]["upper"])
    assert abs(Fraction(row["d_re"]["value"]) - Fraction(2, 9)) < 1e-30
    assert max(float(row[name]["upper"]) for name in ("residual", "block_residual")) < 1e-30
    assert int(row["bits"]) >= 100


def test_a_low_cap_leaves_the_row_undecided_with_its_enclosure():
    done = run(f"{LAW} --x 1 --digits 50 --max-bits 64 --format json")
    row = json.loads(done.stdout)["rows"][0]
    assert (done.returncode, row["status"]) == (3, "undecided")
    assert "64 bits" in row["reason"]
    assert float(row["density"]["lower"]) == pytest.approx(15**0.5 / (2 * np.pi), rel=1e-14)


def test_output_does_not_depend_on_the_threads():
    command = "quartic cdf --phi 1 --psi 5 --activation tanh --x 0:2:9000 --format json --threads"
    assert run(f"{command} 1").stdout == run(f"{command} 2").stdout != ""


@pytest.mark.parametrize("count", [8192, 8193, 8704, 30_001])
def test_a_long_grid_has_every_row_in_order(count):
    done = run(f"{LAW} --x 1:{count}:{count} --double --format csv --threads 4")
    assert np.loadtxt(io.StringIO(done.stdout), delimiter=",", skiprows=1)[:, 0].tolist() == list(range(1, count + 1))


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("", "a command is required"),
        ("quartic densty --phi 1", "not 'densty': density, stieltjes"),
        ("quartic", "density"),
        ("quartic density --phi 1 --psi 1 --eta 1 --zeta 2 --x 1", "--zeta must not exceed --eta"),
        ("quartic density --phi 1 --psi 1 --eta 1 --x 1", "--zeta is required"),
        (f"{LAW} --x 1 --activation tanh", "--eta and --activation"),
        (f"{LAW} --x 1 --sigma-w 2", "--sigma-w"),
        (f"{LAW} --x 1 --n0 3", "not both"),
        (f"{LAW} --x 1 --x 2", "--x"),
        (f"{LAW} --x nan", "--x"),
        (f"{LAW} --x 1e10001", "limit"),
        (f"{LAW} --x 1e400 --double", "beyond the range of binary64"),
        (f"{LAW} --x 1 --digits 100001", "--digits"),
        (f"{LAW} --x 1 --digits 0", "--digits"),
        (f"{LAW} --x 1 --digits 20 --double", "--digits and --double"),
        (f"{LAW} --x 1 --format xml", "xml"),
        (f"{LAW} --x 1 --bias 1", "--bias"),
        (f"{LAW} --x 1 --rtol 1e-3", "--rtol"),
        (f"{LAW} --edge 3 --offset 0", "has 2 edges"),
        (f"{LAW} --offset 0", "--edge"),
        (LAW, "--x is required"),
        ("dyson edges --n0 0 --n1 1 --m 1", "--n0 must be positive"),
        ("dyson stieltjes --phi 1 --psi 1 --x 1,0", "hard edge"),
        ("dyson quantile --phi 1 --psi 1 --probability 2", "--probability"),
        ("dyson moments --phi 1 --psi 1 --order 1.5", "--order"),
        ("ridge kappa --eigenvalues 1 --n 1 --gamma -1", "--gamma"),
    ],
)
def test_bad_input_gets_one_message(command, cause):
    done = run(command)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr


def test_bad_input_late_in_a_grid_keeps_the_earlier_file(earlier):
    assert run(f"dyson logdet --phi 1 --psi 1 --gamma 9:-1:10000 --output {earlier}").returncode == 2


def test_a_full_disk_keeps_the_earlier_file(earlier):
    done = run(
        f"{LAW} --x 0:3:5000 --output {earlier}",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)),
    )
    assert done.returncode == 2
    assert str(earlier) in done.stderr


def test_a_report_that_cannot_be_written_keeps_the_earlier_file(earlier):
    done = run(f"{LAW} --x 0:3:5 --output {earlier} --report {earlier}/report.html")
    assert done.returncode == 2
    assert "report.html" in done.stderr


@pytest.mark.parametrize("command", [f"{LAW} --x 1", "--help"])
def test_a_full_standard_output_fails(command):
    with open("/dev/full", "w") as full:
        assert subprocess.run(words(command), stdout=full, stderr=subprocess.DEVNULL, check=False).returncode == 2


def test_a_closed_pipe_ends_the_run():
    with subprocess.Popen(
        words(f"{LAW} --x 0:3:100000000"), stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.wait(timeout=120) == 2


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_terminal_shows_progress_and_a_signal_keeps_the_earlier_file(earlier, stop):
    screen, terminal = pty.openpty()
    with subprocess.Popen(
        words(f"{ENDLESS} --format csv --output {earlier}"),
        stderr=terminal,
        preexec_fn=lambda: signal.signal(stop, signal.SIG_DFL),
    ) as process:
        os.close(terminal)
        try:
            shown = b""
            while b"of 100000000" not in shown:
                shown += os.read(screen, 1000)
        finally:
            process.send_signal(stop)
        assert process.wait(timeout=120) == 128 + stop
    os.close(screen)


def test_a_comma_decimal_locale_changes_nothing(tmp_path):
    subprocess.run(["localedef", "-i", "de_DE", "-f", "ISO-8859-1", str(tmp_path / "de_DE")], check=True)
    german = os.environ | {"LOCPATH": str(tmp_path), "LC_ALL": "de_DE"}
    assert subprocess.check_output(["locale", "decimal_point"], env=german) == b",\n"
    for form in ("table", "csv", "json", "cpp"):
        command = f"{LAW} --x 0.5,1234.5 --double --residual --format {form}"
        assert run(command, env=german).stdout == run(command).stdout != ""
