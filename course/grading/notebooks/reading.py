"""Read what can be read of a student's notebook, whichever editor saved it."""

import contextlib
import json
from dataclasses import dataclass, field
from typing import Any

import pydantic_core

MOST_BYTES = 50_000_000
MOST_CELLS = 2_000


class NotANotebook(Exception):
    """Its message completes the sentence "This file ..."."""


@dataclass(frozen=True)
class Cell:
    """All that grading takes from a cell. Its outputs and other metadata are left."""

    is_code: bool
    source: str
    id: str = ""
    grade_id: str = ""
    is_skipped: bool = False
    attachments: dict[str, Any] = field(default_factory=dict, compare=False)

    @property
    def words(self) -> str:
        """The source without its spacing, which editors change."""
        return " ".join(self.source.split())


@dataclass(frozen=True)
class Work:
    cells: list[Cell]
    is_damaged: bool = False


def read_work(content: bytes) -> Work:
    if len(content) > MOST_BYTES:
        raise NotANotebook(f"is over {MOST_BYTES // 10**6} MB")
    text = content.decode(json.detect_encoding(content), "replace")
    saved, is_whole = _parse(text)
    cells = saved.get("cells")
    # Damage further on, in the notebook's metadata, costs no cell.
    is_damaged = not is_whole and list(saved)[-1:] == ["cells"]
    if is_damaged and isinstance(cells, list):
        has_text = cells and _mapping(cells[-1]).get("source")
        cells = (cells if has_text else cells[:-1]) or None
    if not isinstance(cells, list):
        raise NotANotebook("cannot be read as a notebook" if text else "is empty")
    if len(cells) > MOST_CELLS:
        raise NotANotebook(f"has more than {MOST_CELLS:,} cells")
    return Work([as_cell(_mapping(cell)) for cell in cells], is_damaged)


def as_cell(saved: dict[str, Any]) -> Cell:
    metadata = _mapping(saved.get("metadata"))
    label = _mapping(metadata.get("nbgrader")).get("grade_id")
    tags = metadata.get("tags")
    return Cell(
        is_code=saved.get("cell_type") == "code",
        source=_text(saved.get("source")).replace("\r\n", "\n"),
        id=_text(saved.get("id") or metadata.get("id")),  # Colab has it in the metadata
        grade_id=_text(label or metadata.get("grade_id")),
        is_skipped=isinstance(tags, list) and "skip-execution" in tags,
        attachments=_mapping(saved.get("attachments")),
    )


def _parse(text: str) -> tuple[dict[str, Any], bool]:
    """What comes before any damage, and whether that is all of it."""
    with contextlib.suppress(ValueError, RecursionError):
        try:
            return _mapping(json.loads(text, strict=False)), True
        except json.JSONDecodeError as damage:
            sound = text[: damage.pos]
        return _mapping(pydantic_core.from_json(sound, allow_partial=True)), False
    return {}, False


def _mapping(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _text(value: Any) -> str:
    parts = value if isinstance(value, list) else [value]
    text = "".join(part for part in parts if isinstance(part, str))
    return text.encode(errors="replace").decode()  # JSON can hold half a character
