"""Measure the reading of MNIST as a CSV file, and of a mixed table, each run in a process of its own."""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from mnist_gpu.datasets import load_mnist

PROGRAM = """
import sys, time
import numpy as np
from mnist_gpu.datasets import load
from mnist_gpu.io.read import Request, read
path, start = sys.argv[1], time.perf_counter()
{call}
seconds = time.perf_counter() - start
print(seconds, *(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")))
"""
CALLS = {"load": "load(path)", "loadtxt": "np.loadtxt(path, np.float32, delimiter=',')"}
MIXED_CALLS = {"read": "read(path, Request())", "pandas": "import pandas; pandas.read_csv(path)"}


def measure(call: str, path: Path) -> tuple[float, float]:
    """Return the call's seconds, and the peak megabytes of its whole process. This needs Linux."""
    command = [sys.executable, "-c", PROGRAM.format(call=call), str(path)]
    seconds, kibibytes = map(float, subprocess.run(command, capture_output=True, check=True).stdout.split())
    return seconds, kibibytes * 1024 / 1e6


def compare(title: str, calls: dict[str, str], path: Path) -> None:
    """Print each call's least time and most memory in three runs."""
    runs = np.array([[measure(call, path) for call in calls.values()] for _ in range(3)])
    print(f"{title}, {path.stat().st_size / 1e6:.0f} MB")
    for name, seconds, megabytes in zip(calls, runs[..., 0].min(0), runs[..., 1].max(0), strict=True):
        print(f"{name:>10}: {seconds:.3f} s, {megabytes:.0f} MB")


def mixed_table(rows: int) -> pd.DataFrame:
    """Make a table with numbers, gaps, categories, dates, and a column in which no two cells are alike."""
    rng = np.random.default_rng(0)
    columns = {
        "name": [f"Smith, no. {row}" for row in range(rows)],
        "age": np.where(rng.random(rows) < 0.1, np.nan, rng.integers(18, 90, rows)),
        "income": rng.uniform(0, 1e5, rows).round(2),
        "town": rng.choice(["Bath", "York", "Zürich", ""], rows),
        "joined": np.datetime64("2020-01-01") + rng.integers(0, 2000, rows),
        "member": rng.random(rows) < 0.5,
        "class": rng.choice(["yes", "no"], rows),
    }
    return pd.DataFrame(columns)


def main() -> None:
    """Measure a tenth of each table's rows, and then all."""
    train, _ = load_mnist()
    assert train.y is not None
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        for rows, scale in ((6_000, 1), (60_000, 1), (60_000, 255)):
            table = np.column_stack([train.y[:rows], train.x[:rows] / scale])
            np.savetxt(path, table, fmt="%.4g", delimiter=",")
            compare(f"{rows:,} rows of pixels up to {255 // scale}", CALLS, path)
        for rows in (100_000, 1_000_000):
            mixed_table(rows).to_csv(path, index=False)
            compare(f"{rows:,} mixed rows", MIXED_CALLS, path)


if __name__ == "__main__":
    main()
