"""Write files so that a run which is killed loses nothing, and nor does a user."""

import contextlib
import hashlib
import json
from collections.abc import Iterator
from pathlib import Path

import filelock

from booktools.errors import UserError


def write_whole(path: Path, content: bytes) -> None:
    """Afterwards the file is the old one or the new one, and never half of it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    _partial(path).write_bytes(content)
    _make_writable(path)
    _partial(path).replace(path)


def remove(path: Path) -> None:
    if path.parent.is_dir():  # a file may have taken its folder's name
        _make_writable(path)
        remove_partial(path)
        path.unlink(missing_ok=True)


def remove_partial(path: Path) -> None:
    """What a killed run left of a new version of this file."""
    _partial(path).unlink(missing_ok=True)


def visible_files(folder: Path) -> dict[str, Path]:
    """By their paths in the folder, without checkpoints, .DS_Store and the like."""
    found = {path.relative_to(folder): path for path in sorted(folder.rglob("*"))}
    return {
        place.as_posix(): path
        for place, path in found.items()
        if path.is_file() and not any(map(_is_hidden, place.parts))
    }


def hash_of(content: bytes) -> str:
    # Line endings play no part, since Git may change them.
    return hashlib.sha256(content.replace(b"\r", b"")).hexdigest()


def digest(*parts: object) -> str:
    """Of anything that JSON can hold."""
    return hash_of(json.dumps(parts, sort_keys=True).encode())


@contextlib.contextmanager
def only_run_in(folder: Path) -> Iterator[None]:
    try:
        held = filelock.FileLock(folder / ".grading-lock").acquire(blocking=False)
    except filelock.Timeout:
        raise UserError(
            f"Another run is grading {folder}. Wait for it to end, or stop it."
        ) from None
    with held:
        yield


def _is_hidden(name: str) -> bool:
    return name.startswith(".") or name in ("__pycache__", "Thumbs.db", "desktop.ini")


def _partial(path: Path) -> Path:
    return path.with_name(f".{path.name}.partial")


def _make_writable(path: Path) -> None:
    if path.exists():  # nbgrader leaves files read-only, which Windows will not replace
        path.chmod(0o644)
