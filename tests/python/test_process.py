"""The module as part of a process: threads, signals and the command."""

import doctest
import pickle
import subprocess
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

import rmtcert

# The call would take hours. The signal comes from another thread, which can run only if the call releases the lock.
INTERRUPTED = """
    import os, signal, threading, numpy, rmtcert
    signal.signal(signal.SIGINT, signal.default_int_handler)
    law = rmtcert.Quartic(phi=1, psi=1, eta=1, zeta=0.5)
    x = numpy.linspace(0.1, 2, 1_000_000)
    threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
    try:
        law.cdf(x, digits=5000)
    except KeyboardInterrupt:
        print("interrupted, then", law.mean())
"""

# A handler that raises nothing asks for the call to go on, and so does a thread that was not meant.
NOT_INTERRUPTED = """
    import os, signal, threading, numpy, rmtcert
    from concurrent.futures import ThreadPoolExecutor
    seen = []
    signal.signal(signal.SIGINT, lambda *_: seen.append(1))
    law = rmtcert.Quartic(phi=1, psi=1, eta=1, zeta=0.5)
    x = numpy.linspace(0.1, 2, 200)
    expected = law.cdf(x).tolist()
    def repeat():
        results = [law.cdf(x).tolist()]
        while not seen:
            results.append(law.cdf(x).tolist())
        return all(result == expected for result in results)
    other = ThreadPoolExecutor().submit(repeat)
    threading.Timer(0.1, os.kill, [os.getpid(), signal.SIGINT]).start()
    print(repeat(), other.result())
"""

# The interpreter ends while one daemon thread is in a long call, and another is between short ones.
DAEMONS = """
    import threading, time, numpy, rmtcert
    law = rmtcert.Quartic(phi=1, psi=1, eta=1, zeta=0.5)
    def short_calls():
        while True:
            law.cdf(1)
    threading.Thread(target=lambda: law.cdf(numpy.linspace(0.1, 2, 100_000), digits=3000), daemon=True).start()
    threading.Thread(target=short_calls, daemon=True).start()
    time.sleep(0.3)
"""

# FLINT's caches for one thread take about 220 KB.
MANY_THREADS = """
    import resource, threading, rmtcert
    law = rmtcert.Quartic(phi=1, psi=1, eta=1, zeta=0.5)
    def peak_after(count):
        for _ in range(count):
            thread = threading.Thread(target=lambda: law.cdf("1/3", digits=60))
            thread.start()
            thread.join()
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    before = peak_after(20)
    print((peak_after(300) - before) / 300)
"""


def python(*words):
    return subprocess.run([sys.executable, *words], capture_output=True, text=True, timeout=300, check=False)


def test_ctrl_c_ends_a_long_call():
    assert python("-c", textwrap.dedent(INTERRUPTED)).stdout == "interrupted, then 1.0\n"


def test_a_handled_signal_loses_no_result():
    assert python("-c", textwrap.dedent(NOT_INTERRUPTED)).stdout == "True True\n"


def test_the_interpreter_ends_cleanly_during_a_call():
    done = python("-c", textwrap.dedent(DAEMONS))
    assert (done.returncode, done.stderr) == (0, "")


def test_a_thread_that_ends_leaves_no_memory_behind():
    assert float(python("-c", textwrap.dedent(MANY_THREADS)).stdout) < 20


def test_threads_share_a_law():
    x = np.linspace(0, 5, 50)
    expected = rmtcert.Covariance([1, 3], [10, 10], n=200).cdf(x).tolist()
    law = rmtcert.Covariance([1, 3], [10, 10], n=200)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(law.cdf, x)) == expected


def test_the_module_is_the_command(command):
    line = "dyson edges --phi 1 --psi 1 --format csv"
    assert "6.75" in python("-m", "rmtcert", *line.split()).stdout
    assert "6.75" in command(line).stdout
    assert command("--version").stdout.startswith(f"rmtcert {rmtcert.__version__}\n")
    assert python("-m", "rmtcert", "dyson", "edges").returncode == 2


def test_docstrings():
    assert doctest.testmod(rmtcert) == (0, 4)
    for name in set(rmtcert.__all__) - {"__version__"}:
        assert getattr(rmtcert, name).__doc__, name


def test_models_that_release_1_pickled_still_load():
    covariance, dyson, ridge = pickle.loads((Path(__file__).parent / "data/release1.pickle").read_bytes())
    assert (covariance.support(), dyson.support(), ridge.kappa(1, 1)) == ((0, 9), (0, 6.75), 2)
