"""How commands grow: each at a usual size and at ten times that, and each past a limit that the manual states."""

import numpy as np
from harness import Benchmark, duration

MAGNET = "'unknown m in [-1, 1]; m = tanh(beta*m + 0.05)'"
KAPPA = "'list a; unknown k in [1e-9, 1e3]; k = 1e-3 + 2*k*mean(a/(a + k))'"
PRODUCT = """--of "W = gaussian(100, 200); X = gaussian(200, 300); W*X*X'*W'" """
SIGNAL = "--of 'D = diagonal(a); D + symmetric({k})' --set a=1:2:{k}"
RELU = "--activation relu --theta 0.1:0.2:100 --noise-variance 0.25"
LAW = "--phi 1 --psi 5 --activation tanh"

# What grows, its usual size, and the command with {k} for that size.
GROWTH = [
    ("`solve`, values of a sweep", 1000, f"solve {MAGNET} --set beta=0.5:2.5:{{k}}"),
    ("`solve`, entries of a list", 10_000, f"solve {KAPPA} --set a=1:2:{{k}}"),
    ("`solve`, solutions", 100, "solve 'unknown x in [0.5, {k}.5]; sin(pi*x) = 1/2'"),
    (
        "`solve`, digits of an expectation",
        25,
        "solve 'gaussian z; unknown q near 1; q = 1 + E(tanh(q*z)^2)' --digits {k}",
    ),
    ("`matrix density`, points", 1000, f"matrix density {PRODUCT} --x 0.1:7:{{k}}"),
    ("`matrix density`, digits at 100 points", 30, f"matrix density {PRODUCT} --x 0.1:7:100 --digits {{k}}"),
    ("`matrix density`, diagonal values at 20 points", 10_000, f"matrix density {SIGNAL} --x 0:3:20"),
    ("`matrix cdf`, points", 100, f"matrix cdf {PRODUCT} --x 0.1:7:{{k}}"),
    ("`matrix quantile`, points", 10, f"matrix quantile {PRODUCT} --probability 0.01:0.99:{{k}}"),
    ("`matrix edges`, diagonal values", 20, f"matrix edges {SIGNAL}"),
    ("`matrix moments`, orders", 10, f"matrix moments {PRODUCT} --order {{k}}"),
    ("`matrix trace`, values of a sweep", 100, "matrix trace --of 'inv(symmetric(9) + s)' --set s=3:4:{k}"),
    ("`quartic expect`, digits", 20, f"quartic expect {LAW} --function 'log(x)' --digits {{k}}"),
    ("`covariance spike`, points", 10_000, "covariance spike --ratio 1/2 --spike 1.1:9:{k}"),
    ("`covariance shrinkage`, eigenvalues", 1000, "covariance shrinkage --eigenvalues 1:2:{k} --ratio 1/2 --x 1:2:100"),
    (
        "`ridge error`, widths",
        1000,
        f"ridge error --eigenvalues 1:2:100 {RELU} --width 10:900:{{k}} --n 300 --gamma 0.01",
    ),
    (
        "`ridge error`, points of an endless power law",
        100,
        "ridge error --power-law 2 --p inf --target-power-law 2 --n 10:1e12:{k}:log --gamma 0",
    ),
    ("`--check`, rows", 10_000, "covariance density --ratio 1 --check {k}.npy"),
]

# The command, and a word that its refusal must hold.
REFUSALS = [
    ("solve long.eq", "characters"),
    ("solve 'output y = " + "sin(" * 60 + "1" + ")" * 60 + "'", "nest"),
    ("solve operations.eq", "operations"),
    ("solve 'output y = ((9^9999)^9999)^9999'", "digits"),
    ("solve '" + "; ".join(f"unknown x{k} near 0; x{k} = 1" for k in range(65)) + "'", "64"),
    ("solve '" + "; ".join(f"output y{k} = {k}" for k in range(201)) + "'", "200"),
    ("solve '" + "; ".join(f"gaussian z{k}" for k in range(64)) + "; output y = 1'", "63"),
    ("solve 'list a, b; output y = sum(sum(a^b, a), b)' --set a=1:2:20000 --set b=1:2:20000", "terms"),
    ("solve 'gaussian x, y, z; output e = E(tanh(x + y*z))'", "Gaussian"),
    (f"solve {MAGNET} --set beta=1:2:1000001", "sweep"),
    ('matrix density --x 1 --of "F = ' + "*".join(["gaussian(9, 9)"] * 33) + "; F*F'\"", "64"),
    ("matrix density --x 1 " + SIGNAL.format(k=250_001), "250"),
    (f"matrix moments {PRODUCT} --order 10001", "order"),
    ("matrix simulate --of 'symmetric(8193)'", "entries"),
    (f"quartic expect {LAW} --function 'log(x)' --digits 5000", "digits"),
    ("activation tanh --digits 5000", "digits"),
    (f"quartic density {LAW} --x 1 --digits 100001", "digits"),
    (f"quartic density {LAW} --x 0:1:1000001 --format cpp", "rows"),
    ("quartic density --phi 1:2:1001 --psi 1:2:1000 --eta 1 --zeta 0 --x 1", "sweep"),
    ("covariance simulate --ratio 0.1:0.9:1001", "sweep"),
    ("covariance edges --ratio 1/2 --eigenvalues 1:2:50000001", "50000000"),
    ("covariance edges --power-law 2 --p 10000001 --n 10", "10000000"),
    ("ridge kappa --eigenvalues lines.txt --n 10 --gamma 1", "lines"),
    ("ridge kappa --eigenvalues large.txt --n 10 --gamma 1", "GiB"),
]
REFUSAL_SECONDS, REFUSAL_MEBIBYTES = 5, 2000


def growth(bench: Benchmark) -> None:
    for rows in (10_000, 100_000):  # the density of Marchenko and Pastur
        x = np.linspace(0.01, 3.99, rows)
        np.save(bench.scratch / f"{rows}.npy", np.column_stack([x, np.sqrt(4 / x - 1) / (2 * np.pi)]))
    print("\n| What grows | Usual size | Time | Ten times the size | Ratio | Its memory |\n|---|---|---|---|---|---|")
    for name, size, command in GROWTH:
        usual, large = (bench.command_line(command.format(k=k) + " --threads 1", "rows.txt") for k in (size, 10 * size))
        times = f"{duration(usual.seconds)} | {duration(large.seconds)} | {large.seconds / usual.seconds:.2g}×"
        print(f"| {name} | {size:,} | {times} | {large.mebibytes} MiB |", flush=True)


def refusals(bench: Benchmark) -> None:
    (bench.scratch / "long.eq").write_text("output y = 1" + " + 1" * 250_000)
    (bench.scratch / "operations.eq").write_text(
        "unknown x near 0; x = " + "+".join(f"sin({k}*x)" for k in range(2000))
    )
    (bench.scratch / "lines.txt").write_text("1\n" * 50_000_001)
    with (bench.scratch / "large.txt").open("wb") as sparse:
        sparse.truncate(2**32 + 1)
    runs = [bench.command_line(command, "rows.txt", exit_code=2) for command, _ in REFUSALS]
    for (command, word), run in zip(REFUSALS, runs, strict=True):
        if word not in run.errors or run.seconds > REFUSAL_SECONDS or run.mebibytes > REFUSAL_MEBIBYTES:
            raise SystemExit(f"rmtcert {command} is not refused quickly, for its size: {run}")
    slowest, largest = max(run.seconds for run in runs), max(run.mebibytes for run in runs)
    print(f"\n{len(runs)} commands past a limit are refused, each within {duration(slowest)} and {largest} MiB.")


WORKS = [growth, refusals]
