"""One kernel, watched from outside and killed if it passes a limit."""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

import psutil
from nbformat import NotebookNode

from course.grading.notebooks import harmless
from course.grading.running import sandbox
from course.grading.running.guards import LOAD_WITNESS, Guard, Observed, observed_in
from course.grading.running.limits import CELL_OUTPUT_BYTES, MOST_PROCESSES, Limits

_START_SECONDS = 120
_ENVIRONMENT = {
    "NBGRADER_EXECUTION": "autograde",
    "PYTHONUTF8": "1",
    # Students are graded side by side, so each has one core.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "LOKY_MAX_CPU_COUNT": "1",
}


class KernelDidNotStart(Exception):
    pass


@dataclass(frozen=True)
class Setup:
    """How every notebook of a grading run is run."""

    limits: Limits
    sandbox: sandbox.Sandbox | None
    kernel_arguments: list[str] = field(default_factory=list)
    cancelled: threading.Event = field(default_factory=threading.Event)


@dataclass(frozen=True)
class Reply:
    outputs: list[NotebookNode] = field(default_factory=list)
    is_cut: bool = False
    failed: bool = True
    # "interrupted" leaves the kernel alive. So does "", for a cell that ended itself.
    stopped: str = ""
    observed: Observed | None = None


class Session:
    """A kernel whose folder starts as a copy of ``given``."""

    def __init__(self, given: Path, setup: Setup) -> None:
        self._given, self._setup = given, setup
        self._deadline = time.monotonic() + _START_SECONDS
        self._killed_for = ""
        self._is_over = threading.Event()

    def __enter__(self) -> Self:
        with contextlib.ExitStack() as stack:
            made = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
            scratch = Path(stack.enter_context(made))
            log = stack.enter_context((scratch / "log").open("w+b"))
            self._process = self._start(scratch, log)
            stack.callback(self._end)
            self._tree = psutil.Process(self._process.pid)
            threading.Thread(target=self._watch, daemon=True).start()
            if not self._read():
                log.seek(0)
                lines = log.read(100_000).decode(errors="replace").splitlines()
                raise KernelDidNotStart(lines[-1] if lines else self._killed_for)
            self._cleanup = stack.pop_all()
        return self

    def __exit__(self, *error: object) -> None:
        self._cleanup.close()

    def run(
        self, source: str, seconds: float, room: int, guard: Guard | None = None
    ) -> Reply:
        assert self._process.stdin
        self._deadline = time.monotonic() + seconds + self._setup.limits.grace_seconds
        request = {"source": source, "seconds": seconds, "room": room}
        request["guard"] = guard and guard.model_dump()
        try:
            self._process.stdin.write(json.dumps(request).encode() + b"\n")
            self._process.stdin.flush()
            # The student's code could have written this, so nothing in it is trusted.
            said = json.loads(self._read())
            outputs = [harmless.output(output) for output in said["outputs"]]
            stopped = said["stopped"] and self._cause(said["stopped"])
            is_cut, failed = bool(said["is_cut"]), bool(said["failed"])
            return Reply(outputs, is_cut, failed, stopped, observed_in(said["payload"]))
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            return Reply(stopped=self._cause("died"))

    def _cause(self, reported: str) -> str:
        return self._killed_for or (reported if reported == "interrupted" else "died")

    def _start(self, scratch: Path, log: Any) -> subprocess.Popen[bytes]:
        box = self._setup.sandbox
        (scratch / "work").mkdir()
        settings = {
            "given": sandbox.GIVEN if box else str(self._given),
            "folder": sandbox.WORK if box else str(scratch / "work"),
            "memory": self._setup.limits.memory_mb * 10**6,
            "arguments": [LOAD_WITNESS, *self._setup.kernel_arguments],
        }
        program = [sys.executable, "-P", str(sandbox.RELAY), json.dumps(settings)]
        inherited = box.environment if box else dict(os.environ)
        return subprocess.Popen(
            box.command(self._given, program) if box else program,
            env=inherited | _ENVIRONMENT,
            cwd=scratch,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=log,
            start_new_session=True,  # or Ctrl+C would look like the student's fault
        )

    def _read(self) -> bytes:
        assert self._process.stdout
        return self._process.stdout.readline(2 * CELL_OUTPUT_BYTES)

    def _watch(self) -> None:
        while not self._is_over.wait(0.25):
            processes = self._processes()
            if self._setup.cancelled.is_set():
                self._killed_for = "cancelled"
            elif time.monotonic() > self._deadline:
                self._killed_for = "time"
            elif len(processes) > MOST_PROCESSES:
                self._killed_for = "processes"
            elif sum(map(_memory, processes)) > self._setup.limits.memory_mb * 10**6:
                self._killed_for = "memory"
            if self._killed_for:
                self._kill()

    def _processes(self) -> list[psutil.Process]:
        with contextlib.suppress(psutil.Error):
            return [self._tree, *self._tree.children(recursive=True)]
        return []

    def _kill(self) -> None:
        for process in self._processes():
            with contextlib.suppress(psutil.Error):
                process.kill()

    def _end(self) -> None:
        self._is_over.set()
        self._kill()
        with contextlib.suppress(OSError), self._process:  # closes its pipes, and waits
            pass


def _memory(process: psutil.Process) -> int:
    with contextlib.suppress(psutil.Error):
        return process.memory_info().rss
    return 0
