"""Random features, power laws without end and negative ridges, through a sweep, a check and a recheck."""

import json
import re
import subprocess

import pytest

ISOTROPIC = "--eigenvalues 1 --multiplicities 100 --theta 0.1 --noise-variance 1/4"
MODELS = {
    "features": (f"ridge error {ISOTROPIC} --activation tanh", "--width 50,300 --n 300 --gamma 0.001,0.1"),
    "ridgeless": (f"ridge error {ISOTROPIC} --eta 1 --zeta 1", "--width 50,400 --n 80,200 --gamma 0"),
    "endless": ("ridge error --power-law 1.5 --p inf", "--target-power-law 1.5,3 --n 10,1e9 --gamma 0"),
    "negative": (f"ridge error {ISOTROPIC} --allow-negative", "--n 25,400 --gamma -0.2,-0.01"),
    "optimal": (f"ridge optimal {ISOTROPIC} --activation relu --allow-negative", "--width 50,900 --n 300"),
}


def run(command):
    return subprocess.run(["rmtcert", *command.split()], capture_output=True, text=True, timeout=120, check=False)


@pytest.mark.parametrize("name", MODELS)
def test_a_table_passes_its_check_and_a_changed_one_is_wrong(name, tmp_path):
    model, points = MODELS[name]
    saved, table = tmp_path / "saved.json", tmp_path / "table.csv"
    assert run(f"{model} {points} --format json --output {saved}").returncode == 0
    assert run(f"recheck {saved}").returncode == 0

    coordinates = [word[2:].replace("-", "_") for word in points.split()[::2]]
    rows = json.loads(saved.read_text())["rows"]
    for factor, status in ((1, 0), (1.001, 1)):
        lines = [[*(row[key] for key in coordinates), repr(float(row["error"]["value"]) * factor)] for row in rows]
        table.write_text("\n".join(map(",".join, [[*coordinates, "error"], *lines])))
        done = run(f"{model} --check {table}")
        assert done.returncode == status, done.stdout + done.stderr
        assert re.search(r"^ *undecided +0$", done.stdout, re.MULTILINE)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("--power-law 1 --p inf --target-power-law 2 --gamma 0", "the sum of the eigenvalues diverges"),
        ("--power-law 2 --p inf --target-power-law 1 --gamma 0", "the sum of the target's power diverges"),
        ("--power-law 2 --p inf --theta 1 --gamma 0", "--target-power-law"),
        (f"{ISOTROPIC} --gamma -0.1", "--allow-negative"),
        (
            f"{ISOTROPIC} --gamma -1.5 --allow-negative",
            "below the least ridge that has a root at n = 25, which is about -1",
        ),
        (f"{ISOTROPIC} --gamma 0 --width 9", "--activation or --eta is required"),
        (f"{ISOTROPIC} --gamma 0 --width 9 --eta 1 --zeta 2", "--zeta must be from 0 to --eta"),
    ],
)
def test_bad_input_is_refused_with_its_cause(command, cause):
    done = run(f"ridge error --n 25 {command}")
    assert done.returncode == 2
    assert cause in done.stderr


def test_a_network_is_simulated_through_its_real_layers(tmp_path):
    # The teacher is the student, so real features give labels that are fitted exactly.
    layers = [{"weights": [[1, 0.1], [0.3, 1]], "activation": "tanh"}]
    (tmp_path / "n.json").write_text(json.dumps({"student": layers, "teacher": layers}))
    command = f"ridge simulate --network {tmp_path / 'n.json'} --theta 1,1 --n 10 --gamma 0 --trials 2 --format json"
    result = json.loads(run(command).stdout)
    assert any("real features" in note for note in result["notes"])
    assert float(result["rows"][0]["simulated_error"]["value"]) < 1e-20
    assert any("fresh Gaussian samples" in note for note in json.loads(run(f"{command} --gaussian").stdout)["notes"])
