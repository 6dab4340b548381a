"""Install the last commit as a wheel, as an sdist and from git, each in a fresh environment, and train offline."""

import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TRAIN_OFFLINE = """
import sys

def forbid_network(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo"):
        raise RuntimeError(f"training used the network: {arguments}")

sys.addaudithook(forbid_network)
import mnist_gpu
from mnist_gpu.train import fit

assert mnist_gpu.__file__.startswith(sys.prefix), mnist_gpu.__file__
assert fit(epochs=1).history[-1]["val_accuracy"] > 0.88
"""


def check(source: str | Path) -> None:
    """Install from one source, outside the checkout, train for an epoch, and open the saved model."""
    print(f"Installing {source}", flush=True)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name).resolve()
        venv.create(folder / "venv", with_pip=True, symlinks=True)
        programs = folder / "venv" / "bin"
        subprocess.run([programs / "pip", "install", "--quiet", source], cwd=folder, check=True)
        subprocess.run([programs / "python", "-I", "-c", TRAIN_OFFLINE], cwd=folder, check=True)
        for words in ("train --recipe=logistic --epochs=1 --out=net.safetensors", "evaluate net.safetensors mnist"):
            subprocess.run([programs / "mnist-gpu", *words.split()], cwd=folder, check=True)


def main() -> None:
    """Build from a clean clone, and try each way of installing."""
    with tempfile.TemporaryDirectory() as name:
        clone = Path(name, "clone")
        subprocess.run(["git", "clone", "--quiet", ROOT, clone], check=True)
        subprocess.run([sys.executable, "-m", "build", clone], stdout=subprocess.DEVNULL, check=True)
        (wheel,), (sdist,) = clone.glob("dist/*.whl"), clone.glob("dist/*.tar.gz")
        for source in (wheel, sdist, f"git+{ROOT.as_uri()}"):
            check(source)
    print("The wheel, the sdist and the git install all train.")


if __name__ == "__main__":
    main()
