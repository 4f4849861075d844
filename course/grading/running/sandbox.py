"""A bubblewrap sandbox that holds Python, the package and one student's files."""

import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from course.grading.running.guards import WITNESS
from course.grading.running.limits import DISK_BYTES

GIVEN, WORK = "/student/given", "/student/work"
RELAY = Path(__file__).resolve().with_name("relay.py")
# Only the package: the rest of the clone has solutions, and perhaps a course.
_PACKAGE = RELAY.parents[3] / "mlmetrics"
_SYSTEM = "/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64"
_SETTINGS = "/etc/alternatives", "/etc/fonts", "/etc/ld.so.cache", "/etc/localtime"
_FONTS = Path(sys.prefix) / "matplotlib-cache"


class NoSandbox(Exception):
    """Its message says why there is none."""


@dataclass(frozen=True)
class Sandbox:
    start: list[str]

    def command(self, given: Path, program: list[str]) -> list[str]:
        student = ["--ro-bind", str(given), GIVEN]
        return [*self.start, *student, "--remount-ro", "/", "--", *program]

    @property
    def environment(self) -> dict[str, str]:
        """Nothing is inherited, since variables often hold keys and tokens."""
        return {
            "PATH": f"{Path(sys.executable).parent}:/usr/bin:/bin",
            "HOME": "/tmp",
            "LANG": "C.UTF-8",
            "PYTHONPATH": str(_PACKAGE.parent),
        }


def find_sandbox(course: Path) -> Sandbox:
    """Make a sandbox that hides ``course``, and try it."""
    if sys.platform != "linux":
        raise NoSandbox("bubblewrap runs only on Linux")
    if not (bwrap := shutil.which("bwrap")):
        raise NoSandbox("bubblewrap is not installed")
    usage = subprocess.run([bwrap, "--help"], capture_output=True, text=True).stdout
    size = ["--size", str(DISK_BYTES)] if "--size" in usage else []
    start = [bwrap, "--unshare-all", "--die-with-parent", "--new-session"]
    start += ["--cap-drop", "ALL", "--proc", "/proc", "--dev", "/dev"]
    for folder in ("/dev/shm", "/tmp", WORK):
        start += [*size, "--tmpfs", folder]
    for font_list in _FONTS.glob("*.json"):
        start += [
            "--ro-bind",
            str(font_list),
            f"/tmp/.cache/matplotlib/{font_list.name}",
        ]
    start += ["--remount-ro", "/dev", *_read_only(course), "--chdir", "/tmp"]
    sandbox = Sandbox(start)
    trial = subprocess.run(
        sandbox.command(RELAY.parent, [sys.executable, "-S", "-c", "pass"]),
        env=sandbox.environment,
        capture_output=True,
        text=True,
    )
    if trial.returncode:
        raise NoSandbox(f"bubblewrap does not work here ({trial.stderr.strip()})")
    return sandbox


def list_fonts() -> None:
    """Once, or Matplotlib would search for fonts again in every sandbox."""
    if sys.platform == "linux" and not _FONTS.exists():
        command = [sys.executable, "-c", "import matplotlib.font_manager"]
        environment = os.environ | {"MPLCONFIGDIR": str(_FONTS)}
        subprocess.run(command, env=environment, capture_output=True)


def _read_only(course: Path) -> list[str]:
    python = [sys.prefix, sys.base_prefix, os.path.realpath(sys.base_prefix)]
    ours = map(str, (_PACKAGE, RELAY, WITNESS))
    shown = dict.fromkeys([*_SYSTEM, *_SETTINGS, *python, *ours])
    options = [part for path in shown for part in ("--ro-bind-try", path, path)]
    for path in shown:  # the course may be kept in one of them, such as /usr/local
        if course.resolve().is_relative_to(real := Path(path).resolve()):
            hidden = str(path / course.resolve().relative_to(real))
            options += ["--tmpfs", hidden, "--remount-ro", hidden]
    return options
