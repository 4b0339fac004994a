"""Measure a built program's start and memory, on Linux: python -m scripts.program.measure [DIST]

It needs a screen. A start lasts until the daemon listens; the first also installs the module and makes the data folder.
Memory is the peak resident size of the window's process, after a short fight. A job's process is not counted.
"""

import os
import re
import time
from pathlib import Path
from statistics import median

from scripts.program.smoke import fight
from scripts.program.unpacked import UnpackedProgram, unpacked

STARTS = 7


def start_and_fight(program: UnpackedProgram) -> tuple[float, float]:
    """Return the seconds and the megabytes of one run."""
    started = time.monotonic()
    with program.double_clicked() as process:
        seconds = time.monotonic() - started
        fight(program).close()
        (kibibytes,) = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())
    return seconds, int(kibibytes) * 1024 / 1e6


if __name__ == "__main__":
    with unpacked(__doc__) as program:
        (program.foundry / "Data").mkdir(parents=True)
        load = os.getloadavg()[0]
        times, peaks = zip(*(start_and_fight(program) for _ in range(STARTS)), strict=True)
    print(f"Ready in {median(times):.2f} s, the median of {STARTS}: first {times[0]:.2f}, slowest {max(times):.2f}.")
    print(f"Memory: {max(peaks):.0f} MB at most. Load before: {load:.1f}, on {os.cpu_count()} cores.")
