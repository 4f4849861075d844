"""The program that runs beside a student's kernel, inside the sandbox.

Each line of its input is a cell to run, and each line of its output says what that
cell showed. So a hidden test is not in the sandbox until its turn. This file is a
script, which can import nothing else of the project.
"""

import contextlib
import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from queue import Empty
from typing import Any

from jupyter_client.kernelspec import KernelSpec
from jupyter_client.manager import KernelManager

_OUTPUTS = ("stream", "display_data", "execute_result", "error")


class Shown:
    """A cell's outputs up to a size. An error is kept past that size."""

    def __init__(self, room: int) -> None:
        self.room, self.is_cut = room, False
        self.outputs: list[dict[str, Any]] = []
        self.last_error: list[dict[str, Any]] = []

    def add(self, kind: str, content: dict[str, Any]) -> None:
        output = {**content, "output_type": kind}
        size = len(json.dumps(output, default=str))
        if size <= self.room and not self.is_cut:
            self.room -= size
            self.outputs.append(output)
            return
        self.is_cut = True
        if kind == "error":
            message = str(content["evalue"])[:1000]
            short = {"ename": str(content["ename"])[:100], "evalue": message}
            self.last_error = [short | {"output_type": kind, "traceback": [message]}]


class _Manager(KernelManager):
    """Starts this Python, whichever kernels the instructor has installed."""

    @property
    def kernel_spec(self) -> KernelSpec:
        start = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
        return KernelSpec(argv=start, language="python")


class Kernel:
    def __init__(self, folder: str, arguments: list[str]) -> None:
        self.manager = _Manager()
        if os.name != "nt":  # kernels that start together would race for ports
            self.manager.transport, self.manager.ip = "ipc", str(Path.cwd() / "kernel")
        self.manager.start_kernel(
            cwd=folder,
            extra_arguments=["--HistoryManager.enabled=False", *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        self.client = self.manager.client()
        self.client.start_channels(stdin=False, hb=False, control=False)
        self.client.wait_for_ready(timeout=100)
        self.stopped = ""

    def run(self, source: str, seconds: float, room: int, guard: Any) -> dict[str, Any]:
        self.stopped, shown = "", Shown(room)
        request = self._send(source, guard)
        deadline = time.monotonic() + seconds
        for message in self._replies(self.client.get_iopub_msg, request, deadline):
            if message["content"].get("execution_state") == "idle":
                break
            if message["msg_type"] in _OUTPUTS:
                shown.add(message["msg_type"], message["content"])
        reply = next(self._replies(self.client.get_shell_msg, request, deadline), None)
        content = reply["content"] if reply else {}
        payload = content.get("payload", [])
        if any(x.get("source") == "ask_exit" for x in payload):
            self.stopped = "died"
        return {
            "outputs": shown.outputs + shown.last_error,
            "payload": [x for x in payload if x.get("source") == "witness"],
            "is_cut": shown.is_cut,
            "failed": content.get("status") != "ok",
            "stopped": self.stopped,
        }

    def _send(self, source: str, guard: Any) -> str:
        """As the client's own ``execute``, which cannot add metadata."""
        content = {"code": source, "silent": False}
        content |= {"allow_stdin": False, "stop_on_error": False}
        message = self.client.session.msg(
            "execute_request", content, metadata={"guard": guard}
        )
        self.client.shell_channel.send(message)
        return message["header"]["msg_id"]

    def _replies(self, get: Any, request: str, deadline: float) -> Iterator[Any]:
        while self.manager.is_alive():
            if not self.stopped and time.monotonic() > deadline:
                self.stopped = "interrupted"
                self.manager.interrupt_kernel()
            with contextlib.suppress(Empty):
                message = get(timeout=0.1)
                if message["parent_header"].get("msg_id") == request:
                    yield message
        self.stopped = "died"


def main(given: str, folder: str, memory: int, arguments: list[str]) -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    kernel = Kernel(folder, arguments)
    try:
        # Only now, or a student's file could stand in for one of the kernel's modules.
        shutil.copytree(given, folder, dirs_exist_ok=True)
        print("{}", flush=True)
        for line in sys.stdin:
            print(json.dumps(kernel.run(**json.loads(line)), default=str), flush=True)
    finally:
        kernel.manager.shutdown_kernel(now=True)


if __name__ == "__main__":
    main(**json.loads(sys.argv[1]))
