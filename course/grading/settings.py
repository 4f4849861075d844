"""What grading takes from a course's nbgrader_config.py."""

import contextlib
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from traitlets.config import Config, PyFileConfigLoader
from traitlets.utils.importstring import import_item

from booktools.errors import UserError
from course.grading.running.limits import Limits

_A_DAY = 86_400
# For the parts of nbgrader that still run: preparing Formgrader, and late penalties.
_USED_SECTIONS = (
    *("GenerateAssignment", "IncludeHeaderFooter", "LockCells", "ClearSolutions"),
    *("ClearHiddenTests", "ClearMarkScheme", "ComputeChecksums", "SaveCells"),
    *("InstantiateTests", "AssignLatePenalties", "LateSubmissionPlugin"),
)
_USED = {
    "Autograde": ("exclude_overwriting",),
    "CourseDirectory": (
        *("root", "course_id", "db_url", "release_directory", "student_id_exclude"),
    ),
    "Execute": ("timeout", "extra_arguments"),
    "Sandbox": ("memory_mb",),
}


# From a student, a notebook's score and the seconds late, to the points taken off.
Penalty = Callable[[str, float, float], float | None]


@dataclass(frozen=True)
class Settings:
    config: Config = field(default_factory=Config)
    limits: Limits = field(default_factory=Limits)
    penalty: Penalty = lambda student, score, seconds: 0

    @property
    def for_running(self) -> object:
        """Those that can change what a notebook does."""
        return self.limits.cell_seconds, self.limits.memory_mb, self.kernel_arguments

    def gradebook(self, folder: Path) -> Path:
        address = self.config.CourseDirectory.get("db_url", "sqlite:///gradebook.db")
        if not address.startswith("sqlite:///"):
            raise UserError(
                f"In {folder / 'nbgrader_config.py'}, c.CourseDirectory.db_url must "
                "name a SQLite file. Copy the gradebook to one, or remove the line."
            )
        return folder / address.removeprefix("sqlite:///")

    @property
    def kernel_arguments(self) -> list[str]:
        return list(self.config.Execute.get("extra_arguments", []))

    @property
    def excluded_students(self) -> list[str]:
        return self.config.CourseDirectory.get("student_id_exclude", "").split(",")

    @property
    def unused(self) -> list[str]:
        """The settings that grading does not follow, as the file writes them."""
        # An instructor's own late penalty may have settings under its class's name.
        plugin = self.config.AssignLatePenalties.get("plugin_class", "")
        own = getattr(plugin, "__name__", plugin).rpartition(".")[2]
        return [
            f"c.{section}.{name}"
            for section, values in self.config.items()
            if isinstance(values, Config) and section not in (*_USED_SECTIONS, own)
            for name, value in values.items()
            if name not in _USED.get(section, ())
            # A deleted check is always put back.
            and (section, name, value) != ("OverwriteCells", "add_missing_cells", True)
        ]

    def students_may_change(self, week: str) -> list[str]:
        """The week's files of which a student's own copy is used."""
        return self.config.Autograde.get("exclude_overwriting", {}).get(week, [])


def read_settings(folder: Path) -> Settings:
    file = folder / "nbgrader_config.py"
    try:
        with contextlib.chdir(folder):  # its paths and its modules start from here
            sys.path.insert(0, str(folder))
            config = PyFileConfigLoader(file.name, str(folder)).load_config()
            penalty = _penalty(config)
    except Exception as error:  # it is a program, so it can fail in any way
        raise UserError(f"{file} fails with {error!r}. Mend it.") from None
    finally:
        sys.path.remove(str(folder))
    seconds = config.Execute.get("timeout", Limits.cell_seconds)
    seconds = _A_DAY if seconds in (None, -1) else seconds  # nbgrader's "no limit"
    memory = config.Sandbox.get("memory_mb", Limits.memory_mb)
    for name, value in ("Execute.timeout", seconds), ("Sandbox.memory_mb", memory):
        if not (isinstance(value, int | float) and value > 0):
            raise UserError(f"In {file}, c.{name} must be a number above 0.")
    return Settings(config, Limits(seconds, int(memory)), penalty)


def _penalty(config: Config) -> Penalty:
    if plugin := config.AssignLatePenalties.get("plugin_class"):
        made = import_item(plugin) if isinstance(plugin, str) else plugin
        return made(config=config).late_submission_penalty
    method = config.LateSubmissionPlugin.get("penalty_method", "none")
    if method not in ("none", "zero"):
        raise ValueError(f"penalty_method is {method}, and not none or zero")
    return lambda student, score, seconds: score * (method == "zero")
