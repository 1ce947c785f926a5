"""Whole processes under a stopwatch, and Markdown tables."""

import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | int | Path]

# A run that takes longer than this is steady enough not to be repeated.
LONG_SECONDS = 5.0


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    output: str
    timed_out: bool
    # Standard error, where the process failed by itself.
    failure: str | None

    @property
    def succeeded(self) -> bool:
        return not self.timed_out and self.failure is None


def run_once(command: Command, timeout: float) -> Run:
    """The peak memory is the kernel's figure, which is never below this script's own."""
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        began = time.perf_counter()
        process = subprocess.Popen(list(map(str, command)), stdout=output, stderr=errors)
        alarm = threading.Timer(timeout, process.kill)
        alarm.start()
        try:
            _, status, usage = os.wait4(process.pid, 0)
        finally:
            alarm.cancel()
        seconds = time.perf_counter() - began
        process.returncode = os.waitstatus_to_exitcode(status)
        timed_out = process.returncode != 0 and seconds >= timeout
        output.seek(0)
        errors.seek(0)
        complaint = errors.read().strip() or f"exit status {process.returncode}"
        return Run(
            seconds=seconds,
            megabytes=usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6,
            output=output.read(),
            timed_out=timed_out,
            failure=complaint if process.returncode != 0 and not timed_out else None,
        )


def median_run(command: Command, timeout: float, repeats: int) -> Run:
    runs: list[Run] = []
    for _ in range(repeats):
        runs.append(run_once(command, timeout))
        if not runs[-1].succeeded:
            return runs[-1]
        if runs[-1].seconds > LONG_SECONDS:
            break
    return sorted(runs, key=lambda run: run.seconds)[len(runs) // 2]


def print_table(title: str, header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    lines = [header, ["---"] * len(header), *rows]
    print(
        f"### {title}\n", *(f"| {' | '.join(line)} |" for line in lines), "", sep="\n", flush=True
    )
