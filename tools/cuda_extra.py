"""Print the package extra that suits this machine's NVIDIA driver, or nothing if there is none.

This runs before anything is installed, so it uses the standard library alone.
"""

import ctypes
import sys

CAPABILITY_MAJOR, CAPABILITY_MINOR = 75, 76  # the driver's numbers for these attributes


def cuda_extra() -> str:
    """Return "cu13", "cu12" or ""."""
    try:
        driver = ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
    except OSError:
        return ""
    version, major, minor = ctypes.c_int(), ctypes.c_int(), ctypes.c_int()
    if driver.cuDriverGetVersion(ctypes.byref(version)) or version.value < 12_000:
        return ""
    if driver.cuInit(0) == 0:
        driver.cuDeviceGetAttribute(ctypes.byref(major), CAPABILITY_MAJOR, 0)
        driver.cuDeviceGetAttribute(ctypes.byref(minor), CAPABILITY_MINOR, 0)
    too_old_for_13 = (0, 0) < (major.value, minor.value) < (7, 5)
    return "cu12" if version.value < 13_000 or too_old_for_13 else "cu13"


if __name__ == "__main__":
    print(cuda_extra())
