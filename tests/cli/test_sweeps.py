"""Any number of a model as a list. The law is Marchenko and Pastur's, of ratio phi / psi and mean eta."""

import json
import math

import pytest

LAW = "--psi 1 --zeta 0"


def ends(ratio, eta=1):
    return eta * (1 - math.sqrt(ratio)) ** 2, eta * (1 + math.sqrt(ratio)) ** 2


def density(x, ratio, eta=1):
    left, right = ends(ratio, eta)
    return math.sqrt(max((right - x) * (x - left), 0)) / (2 * math.pi * ratio * eta * x)


def stieltjes(z, ratio):
    left, right = ends(ratio)
    return (z + ratio - 1 - (z - left) ** 0.5 * (z - right) ** 0.5) / (2 * ratio * z)


def table(done):
    header, *lines = done.stdout.splitlines()
    return header, [[float(cell) for cell in line.split(",")] for line in lines]


@pytest.mark.parametrize("accuracy", ["", "--double"])
def test_settings_loop_outside_the_points_in_the_order_typed(rmtcert, accuracy):
    header, rows = table(rmtcert(f"quartic density --x 1,2 --eta 1,2 {LAW} --phi 0.25:1:2 --format csv {accuracy}"))
    assert header == "eta,phi,x,density"
    expected = [[eta, phi, x, density(x, phi, eta)] for eta in (1, 2) for phi in (0.25, 1) for x in (1, 2)]
    assert rows == [pytest.approx(row, rel=1e-14) for row in expected]


def test_a_list_of_one_value_is_that_value(rmtcert, tmp_path):
    (tmp_path / "phi.txt").write_text("0.25\n")
    outputs = {rmtcert(f"quartic edges --eta 1 {LAW} --phi {phi}").stdout for phi in ("0.25", "1/4:1/4:1", "phi.txt")}
    assert len(outputs) == 1
    assert "phi = 0.25" in outputs.pop()


def test_more_settings_than_are_kept_at_once(rmtcert):
    _, rows = table(rmtcert(f"quartic density --x 1 --eta 1 {LAW} --phi 0.01:2:200 --format csv"))
    assert [row[2] for row in rows] == pytest.approx([density(1, k / 100) for k in range(1, 201)], rel=1e-14)


def test_the_number_of_rows_may_change_along_a_sweep(rmtcert):
    header, rows = table(rmtcert(f"quartic edges --eta 1 {LAW} --phi 1/4,4 --format csv"))
    assert (header, rows) == ("phi,left,right,mass", [[0.25, 0.25, 2.25, 1], [4, 0, 0, 0.75], [4, 1, 9, 0.25]])


@pytest.mark.parametrize(
    "command",
    [
        f"quartic edges --eta 1 {LAW} --phi 4,1/4,4",
        f"quartic density --eta 1 {LAW} --phi 0.1,0.3 --edge 1,2 --offset 1e-9 --double",
        "dyson stieltjes --phi 1 --psi 2 --sigma-w 1,2 --imag 0,1 --x 1 --residual --double",
        "activation erf --variance-w 1,2",
        "ridge error --power-law 1,2 --p 3,4 --target-power-law 2 --noise-variance 0,1 --n 2 --lambda 1",
    ],
)
def test_a_sweep_rechecks_and_a_changed_setting_does_not(rmtcert, command):
    written = rmtcert(f"{command} --format json").stdout
    assert rmtcert("recheck -", written).returncode == 0
    document = json.loads(written)
    first = document["rows"][0]
    first[next(iter(first))] = "3/2"
    assert rmtcert("recheck -", json.dumps(document)).returncode == 1


def test_a_check_takes_settings_from_columns_or_lists(rmtcert):
    points = [(0.25, 1), (0.5, 1), (0.25, 2)]
    rows = [f"{phi},{x},{density(x, phi)}\n" for phi, x in points]
    check = f"quartic density --eta 1 {LAW} --check - --format json"
    done = rmtcert(check, "Phi,x,density\n" + "".join(rows) + f"1,1,{density(1, 0.5)}\n")
    assert [row["verdict"] for row in json.loads(done.stdout)["rows"]] == ["ok", "ok", "ok", "wrong"]
    assert rmtcert(f"{check} --columns phi=1,x=2,density=3", "".join(rows)).returncode == 0
    assert rmtcert(f"{check} --phi 0.25,0.5,0.25", "run,x,density\n" + "".join(rows)).returncode == 0


def test_a_column_that_is_not_used_gets_a_note(rmtcert):
    done = rmtcert(f"quartic density --phi 1 --eta 1 {LAW} --check -", f"phi,m,x,density\n2,7,1,{density(1, 1)}\n")
    assert done.returncode == 0
    assert "column 1 (phi) is not used: --phi is given" in done.stdout
    assert "column 2 (m) is not used" in done.stdout


def test_a_contour_is_checked(rmtcert):
    contour = [1 + 2 * complex(math.cos(t), math.sin(t)) for t in (0.5, 1.5, 2.5, 4)]
    rows = "".join(f"{z.real},{z.imag},{stieltjes(z, 0.25).real},{stieltjes(z, 0.25).imag}\n" for z in contour)
    assert rmtcert(f"quartic stieltjes --phi 1/4 --eta 1 {LAW} --check -", "x,imag,re,im\n" + rows).returncode == 0


def test_a_swept_support_is_checked_setting_by_setting(rmtcert):
    check, rows = f"quartic edges --eta 1 {LAW} --check -", "phi,left,right\n4,1,9\n0.25,0.25,2.25\n"
    assert rmtcert(check, rows).returncode == 0
    assert rmtcert(check, rows + "4,0,0\n4,10,11\n").returncode == 1


def test_a_plot_has_the_setting_as_its_axis_and_as_its_legend(rmtcert, tmp_path):
    rmtcert(f"quartic density --eta 1 {LAW} --phi 0.2,0.4,0.6 --x 0.5:1.5:9 --report plot.html")
    page = (tmp_path / "plot.html").read_text()
    assert ">phi = 0.4<" in page
    assert ">x = 0.5<" in page


def test_a_simulation_sweeps_and_its_notes_say_where_they_hold(rmtcert):
    document = json.loads(rmtcert("dyson simulate --phi 1,2 --psi 1 --size 40 --format json").stdout)
    assert [(row["phi"], row["zeros"]) for row in document["summary"]] == [("1", 0), ("2", 20)]
    assert "At phi = 2: The sizes drawn are n0 = 40, n1 = 40, m = 20." in document["notes"]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (f"quartic edges --eta 1 {LAW} --phi 1,-1", "at phi = -1: --phi must be positive"),
        (f"quartic edges --eta 1 {LAW} --phi 1,one", "--phi: 'one' is not a number"),
        ("dyson edges --phi 1:2:2000 --psi 1:2:2000", "at most 1000000 settings"),
        ("dyson edges --phi 1 --psi 1 --digits 5,6", "--digits"),
        ("dyson simulate --phi 1,2 --psi 1 --save drawn.npy", "--save takes one sample"),
    ],
)
def test_a_bad_sweep_writes_nothing(rmtcert, command, cause):
    done = rmtcert(command)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


@pytest.mark.parametrize(
    "sweep",
    [
        "error --theta 0.5,0.25,1 --activation relu --width 2:200:9",
        "error --theta 0.5,0.25,1 --noise-variance 0,0.5,3",
        "error --target-power 1,2,3 --noise-variance 1,0 --eta 2,1 --zeta 1,0.5,0 --width 20,50,70",
        "kappa --eta 1 --zeta 1 --width 7,50,51,49,80",
    ],
)
def test_a_ridge_sweep_rounds_as_ball_arithmetic_does(rmtcert, sweep):
    command = (
        f"ridge {sweep} --eigenvalues 4,1,0 --multiplicities 20,30,5 --n 13,90 --gamma 0,0.125 --double --format csv"
    )
    fast, balls = rmtcert(command), rmtcert(f"{command} --max-bits 4096")
    assert (fast.stdout, fast.stderr) == (balls.stdout, balls.stderr)
    assert len(table(fast)[1]) >= 12


@pytest.mark.parametrize(
    "bad", ["--width 5,-1 --zeta 1", "--width 5 --zeta 1,3", "--width 5 --zeta 1 --noise-variance 1,-1"]
)
def test_a_bad_setting_of_a_ridge_sweep_is_refused(rmtcert, bad):
    done = rmtcert(f"ridge error --eigenvalues 1 --theta 1 --eta 2 {bad} --n 3 --gamma 1 --double --format csv")
    assert (done.returncode, done.stdout) == (2, "")
