"""The files that a run derives from the record. Any that it does not write are removed.

A list of what was written, with hashes, tells those files from a user's own.
"""

import contextlib
from collections.abc import Callable, Iterable
from pathlib import Path

from booktools.errors import UserError
from course.grading import files

_LIST = ".graded-files"


class Outputs:
    def __init__(self, folder: Path) -> None:
        self.folder, self._list = folder, folder / _LIST
        self._ours: dict[str, set[str]] = {}  # a killed run may leave either version
        self._written: dict[str, str] = {}
        text = self._list.read_text("utf-8", "replace") if self._list.exists() else ""
        for digest, _, name in (line.partition(" ") for line in text.split("\n")):
            if name:
                self._ours.setdefault(name, set()).add(digest)

    def is_ours(self, path: Path) -> bool:
        known = self._ours.get(self._name(path))
        return bool(known) and files.hash_of(path.read_bytes()) in (known or ())

    def refuse_edited(self) -> None:
        """An edit in ``submitted`` is no fault, since it is taken into the record."""
        for name in self._ours:
            if not name.startswith("submitted/"):
                self._refuse_unless_ours(self.folder / name)

    def adopt(self, paths: Iterable[Path]) -> None:
        """Let these files, as they now are, be replaced or removed."""
        for path in paths:
            self._note(self._name(path), files.hash_of(path.read_bytes()))

    def disown(self, folder: Path) -> None:
        start = f"{self._name(folder)}/"
        self._ours = {n: x for n, x in self._ours.items() if not n.startswith(start)}

    def write(self, name: str, content: bytes) -> Path:
        path, digest = self.folder / name, files.hash_of(content)
        if digest not in self._ours.get(name, ()):
            self._note(name, digest)
        if path.is_file() and path.read_bytes() == content:
            files.remove_partial(path)
        else:
            self._refuse_unless_ours(path)
            files.write_whole(path, content)
        self._written[name] = digest
        return path

    def withdraw(self, is_meant: Callable[[str], bool]) -> None:
        for name in filter(is_meant, self._ours):
            path = self.folder / name
            if not path.exists() or (path.is_file() and self.is_ours(path)):
                files.remove(path)
                with contextlib.suppress(OSError):  # at the first that is not empty
                    for parent in filter(Path.exists, path.parents):
                        if parent != self.folder:
                            parent.rmdir()

    def finish(self) -> None:
        self.withdraw(lambda name: name not in self._written)
        lines = (f"{digest} {name}\n" for name, digest in sorted(self._written.items()))
        files.write_whole(self._list, "".join(lines).encode())

    def _refuse_unless_ours(self, path: Path) -> None:
        if path.is_file() and not self.is_ours(path):
            raise UserError(
                f"{path} has been edited, and grading would overwrite it. Rename or "
                "delete it, and run this again."
            )

    def _note(self, name: str, digest: str) -> None:
        self._ours.setdefault(name, set()).add(digest)
        with self._list.open("a", encoding="utf-8", newline="") as listing:
            listing.write(f"\n{digest} {name}\n")  # a killed run may leave half a line

    def _name(self, path: Path) -> str:
        return path.relative_to(self.folder).as_posix()
