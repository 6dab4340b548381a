"""Measure `load` on MNIST as a CSV file, beside `np.loadtxt`, each run in a process of its own."""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from mnist_gpu.datasets import load_mnist

PROGRAM = """
import sys, time
import numpy as np
import mnist_gpu.io.read
from mnist_gpu.datasets import load
path, start = sys.argv[1], time.perf_counter()
{call}
seconds = time.perf_counter() - start
print(seconds, *(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")))
"""
CALLS = {"load": "load(path)", "loadtxt": "np.loadtxt(path, np.float32, delimiter=',')"}


def measure(call: str, path: Path) -> tuple[float, float]:
    """Return the call's seconds, and the peak megabytes of its whole process. This needs Linux."""
    command = [sys.executable, "-c", PROGRAM.format(call=call), str(path)]
    seconds, kibibytes = map(float, subprocess.check_output(command).split())
    return seconds, kibibytes * 1024 / 1e6


def main() -> None:
    """Print the least time and the most memory of three runs, for a tenth of the rows and for all."""
    train, _ = load_mnist()
    assert train.y is not None
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "mnist.csv")
        for rows, scale in ((6_000, 1), (60_000, 1), (60_000, 255)):
            table = np.column_stack([train.y[:rows], train.x[:rows] / scale])
            np.savetxt(path, table, fmt="%.4g", delimiter=",")
            runs = np.array([[measure(call, path) for call in CALLS.values()] for _ in range(3)])
            print(f"{rows:,} rows of pixels up to {255 // scale}, {path.stat().st_size / 1e6:.0f} MB")
            for name, seconds, megabytes in zip(CALLS, runs[..., 0].min(0), runs[..., 1].max(0), strict=True):
                print(f"{name:>10}: {seconds:.3f} s, {megabytes:.0f} MB")


if __name__ == "__main__":
    main()
