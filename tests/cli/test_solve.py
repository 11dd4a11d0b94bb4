"""`rmtcert solve`, with its sweeps, checks, plots and worked examples."""

import json
import re
import subprocess
from pathlib import Path

import mpmath
import pytest

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = sorted(ROOT.glob("examples/*.eq"))
CUBIC = "unknown x in [-3, 3]; x^3 = a*x"


def run(*words, code=0):
    done = subprocess.run(["rmtcert", *map(str, words)], cwd=ROOT, capture_output=True, text=True, timeout=120)
    assert done.returncode == code, done.stdout + done.stderr
    return done


def document(*words, code=0):
    return json.loads(run(*words, "--format", "json", code=code).stdout)


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_the_command_in_each_example_certifies_every_row(path):
    rows = document(*re.search(r"^# +rmtcert (.*)$", path.read_text(), re.MULTILINE)[1].split())["rows"]
    assert {row["status"] for row in rows} == {"certified"}


def test_a_sweep_has_a_row_for_each_solution_and_is_rechecked_without_the_file(tmp_path):
    source, table, figure = tmp_path / "cubic.eq", tmp_path / "out.json", tmp_path / "branches.html"
    source.write_bytes(b"\xef\xbb\xbf" + CUBIC.replace("; ", "  # real\r\n").encode())
    run("solve", source, "--set", "a=-1,1,4,16", "--output", table, "--format", "json", "--report", figure)
    rows = json.loads(table.read_text())["rows"]
    found = [(int(row["a"]), float(row["x"]["value"])) for row in rows]
    assert found == [(-1, 0), (1, -1), (1, 0), (1, 1), (4, -2), (4, 0), (4, 2), (16, 0)]
    assert "<svg" in figure.read_text()
    source.unlink()
    run("recheck", table)
    table.write_text(table.read_text().replace("a*x", "a*x/2"))
    run("recheck", table, code=1)


def test_a_sweep_from_a_guess_stays_on_its_branch():
    # From the typed guess, Newton's method would find the root x = a - 1 at the last two values.
    rows = document("solve", "unknown x near 1; (x - a)^2 = 1", "--set", "a=0,5,10")["rows"]
    assert [float(row["x"]["value"]) for row in rows] == [1, 6, 11]


def test_an_empty_box_is_a_success_and_a_double_root_is_not():
    assert "holds no solution" in run("solve", "unknown x in [0, 1]; x^2 = 2").stdout
    assert document("solve", "unknown x in [0, 2]; (x - 1)^2 = 0", code=3)["rows"][0]["status"] == "undecided"


def test_a_check_tells_another_root_from_an_inaccurate_one(tmp_path):
    def check(text, claims, code):
        (tmp_path / "mine.csv").write_text(claims)
        return document("solve", text, "--check", tmp_path / "mine.csv", code=code)

    positive = f"parameter a; {CUBIC}; require x > 0"
    check(f"parameter a; {CUBIC}", "a,x\n4,2\n4,-2\n2,1.4142135623730951\n", 0)
    assert [one["kind"] for one in check(positive, "a,x\n4,2\n2,-1.4142135623730951\n", 1)["diagnosis"]] == [
        "wrong-root"
    ]
    inaccurate = check(positive, "a,x\n4,2.0009765625\n", 1)
    assert "wrong-root" not in json.dumps(inaccurate)
    x, residual = mpmath.mpf("2.0009765625"), inaccurate["rows"][0]["residual"]
    assert mpmath.mpf(residual["lower"]) <= x**3 - 4 * x <= mpmath.mpf(residual["upper"]) < 0.008


def test_an_error_names_the_file_and_the_place(tmp_path):
    (tmp_path / "bad.eq").write_text("unknown x near 1\nx = 2*y\n")
    assert "bad.eq, line 2, column 7: unknown name 'y'" in run("solve", tmp_path / "bad.eq", code=2).stderr
    assert "choose another" in run("solve", "output status = 1", code=2).stderr


def test_equations_from_a_file_are_shown_line_by_line(tmp_path):
    source, page = tmp_path / "root.eq", tmp_path / "root.html"
    source.write_text("# the root of <2>\nunknown x in [0, 2]\n\nx^2 = 2\n")
    lines = run("solve", source, "--report", page).stdout.splitlines()
    assert lines[1:5] == ["# system:", "#   # the root of <2>", "#   unknown x in [0, 2]", "#   x^2 = 2"]
    assert "<pre># the root of &lt;2&gt;\nunknown x in [0, 2]\n\nx^2 = 2\n</pre>" in page.read_text()


def test_branches_that_come_and_go_are_not_coloured_by_their_row(tmp_path):
    run("solve", CUBIC, "--set", "a=-1,1,4", "--report", tmp_path / "forks.svg")
    run("solve", CUBIC, "--set", "a=1,2,4", "--report", tmp_path / "three.svg")
    assert "row 2" not in (tmp_path / "forks.svg").read_text()
    assert "row 2" in (tmp_path / "three.svg").read_text()


def test_a_solution_without_bounds_does_not_hide_the_nearest_one(tmp_path):
    (tmp_path / "y.csv").write_text("y\n2\n")  # log(1) + 2, at x = 2; at the double root 3 the output is unbounded
    system = "unknown x in [0.5, 4]; (x - 3)^2*(x - 2)*(x - 1) = 0; output y = log(3 - x) + x"
    run("solve", system, "--check", tmp_path / "y.csv")


def test_recheck_pairs_off_solutions_that_more_digits_reorder(tmp_path):
    table = tmp_path / "tied.json"
    written = document("solve", "unknown x in [0, 3], y in [-2, 2]; y^2 = 1; x = 1/3 + sqrt(2)*1e-35*(1 - y)")
    assert [float(row["y"]["value"]) for row in written["rows"]] == [-1, 1]  # though x is larger at y = -1
    table.write_text(json.dumps(written))
    run("recheck", table)
    for row in written["rows"]:
        table.write_text(json.dumps(written | {"rows": [row, row]}))
        run("recheck", table, code=1)
