"""Long calls share the interpreter, show progress, and stop without losing work."""

import os
import pty
import signal
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import qixel

ENDLESS = "import qixel; qixel.compile_set(qixel.BUNDLED / 'mnist.npz', effort='best', {})"


class Enough(Exception):
    pass


def test_importing_loads_no_optional_library(script):
    code = "import sys, qixel; print(*sys.modules)"
    loaded = set(script(code, stdout=subprocess.PIPE).communicate()[0].split())
    assert "qixel._core" in loaded
    assert not loaded & {"PIL", "pandas", "pennylane", "qiskit", "scipy", "sklearn"}


def test_ctrl_c_stops_a_call(script):
    code = ENDLESS.format("progress=lambda *_: print(flush=True)")
    process = script(code, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    process.stdout.readline()
    process.send_signal(signal.SIGINT)
    assert "KeyboardInterrupt" in process.communicate()[1]


def test_the_interpreter_can_exit_while_a_daemon_thread_works(script):
    code = f"""
import threading, time
class Lingering:
    def __del__(self, sleep=time.sleep):
        sleep(0.3)
lingering, started = Lingering(), threading.Event()
work = {ENDLESS.format("progress=lambda *_, tell=started.set: tell()")!r}
threading.Thread(target=exec, args=(work, {{"started": started}}), daemon=True).start()
started.wait()
time.sleep(0.05)
"""
    assert script(code).wait() == 0


def test_a_terminal_gets_a_bar_that_is_wiped(script):
    ours, theirs = pty.openpty()
    process = script(ENDLESS.format(""), stderr=theirs)
    shown = b""
    while b"s left" not in shown:
        shown += os.read(ours, 4096)
    process.send_signal(signal.SIGINT)
    while b"KeyboardInterrupt" not in shown:
        shown += os.read(ours, 4096)
    process.wait()
    assert b"\rCompiling [" in shown and b"\r\033[KTraceback" in shown


def test_other_threads_run_during_a_call():
    """With the GIL held, the other thread could only count inside the callback."""
    counts, seen, stop = [0], [], threading.Event()

    def count():
        while not stop.wait(0.001):
            counts[0] += 1

    def progress(label, *_):
        seen.extend(counts if label == "Compiling" else [])
        if len(seen) == 6:
            raise Enough

    threading.Thread(target=count).start()
    with pytest.raises(Enough):
        qixel.compile_set(qixel.BUNDLED / "mnist.npz", effort="best", progress=progress, threads=1)
    stop.set()
    assert seen[-1] - seen[0] > 4 * len(seen)


def test_calls_from_many_threads_agree(digits, circuits, model):
    circuits.export("set.h5")

    def work(_):
        return qixel.load("set.h5").states().sum(), model.classify(digits[0]).scores.sum()

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(work, range(16)))) == 1


def test_a_stopped_compile_goes_on(digits):
    def stop(label, done, total):
        if label == "Compiling" and done >= 3:
            raise Enough

    options = {"size": 16, "effort": "fast"}
    with pytest.raises(Enough):
        qixel.compile_set(digits[0], output="set.npz", progress=stop, **options)
    assert [path.suffix for path in Path().iterdir()] == [".journal"]
    with pytest.warns(qixel.Note, match="resum"):
        resumed = qixel.compile_set(digits[0], output="set.npz", **options)
    np.testing.assert_array_equal(resumed.angles, qixel.compile_set(digits[0], **options).angles)
    assert os.listdir() == ["set.npz"]


def test_a_stopped_training_goes_on(digits):
    def stop(label, done, total):
        if done > total / 10:
            raise Enough

    options = {"size": 8, "epochs": 30}
    with pytest.raises(Enough):
        qixel.train(*digits, output="model.npz", progress=stop, **options)
    with pytest.warns(qixel.Note, match="resuming"):
        resumed = qixel.train(*digits, output="model.npz", **options)
    assert resumed.summary.curve == qixel.train(*digits, **options).summary.curve
