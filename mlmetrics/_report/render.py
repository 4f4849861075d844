"""The report as plain text, as HTML, and as a file."""

import re
import textwrap
from dataclasses import dataclass
from pathlib import Path

from mlmetrics._core.errors import InputError
from mlmetrics._report.cells import Section, Table
from mlmetrics._report.figures import Figures

_WIDTH = 88
_SIGNATURE = b"<!doctype html><!-- mlmetrics report "  # how every saved report begins
# Where a long name may wrap: as in snake_case, CamelCase or a.dotted.name.
_BETWEEN_WORDS = re.compile(r"(?<=[_./])(?=[^\W\d_])|(?<=[a-z])(?=[A-Z])")
_NO_FINDINGS = (
    "None of the report's checks found anything wrong. They cannot see most leakage, "
    "or whether these cases are like the ones that the model will meet."
)


@dataclass(frozen=True)
class Content:
    overview: str
    findings: list[str]
    sections: list[Section]
    checks: list[str]
    no_findings: str = _NO_FINDINGS


def as_text(content: Content) -> str:
    blocks = [
        [textwrap.fill(content.overview, _WIDTH)],
        ["Findings", *map(_bullet, content.findings or [content.no_findings])],
    ]
    for section in content.sections:
        tables = "\n\n".join(map(_text_table, section.tables))
        note = textwrap.fill(section.note, _WIDTH)
        blocks.append([section.title, tables, note])
    blocks.append(["Checks", *map(_bullet, content.checks)])
    return "\n\n".join(map("\n".join, blocks))


def _bullet(text: str) -> str:
    return textwrap.fill(text, _WIDTH, initial_indent="- ", subsequent_indent="  ")


def _text_table(table: Table) -> str:
    lines = [table.header]
    for row in table.rows:
        lines.append([cell.text for cell in row])
        lines.append([f"({cell.detail})" if cell.detail else "" for cell in row])
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    aligned = ["  ".join(map(str.ljust, line, widths)).rstrip() for line in lines]
    return "\n".join(f"  {line}" for line in [table.caption, *aligned] if line)


def as_html(content: Content, figures: Figures, *, whole_page: bool) -> str:
    from jinja2 import Environment, PackageLoader, StrictUndefined

    templates = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["words"] = _BETWEEN_WORDS.split
    return templates.get_template("page.html" if whole_page else "report.html").render(
        content=content,
        figures=figures,
        # In a notebook, the report sits below the notebook's own headings.
        level=1 if whole_page else 3,
    )


def save(page: str, path: Path) -> None:
    """Write a page, replacing nothing but an empty file or an earlier report."""
    if path.is_dir():
        raise InputError(f"{path} is a folder. Pass a file name, such as report.html.")
    if path.is_file():
        with path.open("rb") as file:
            start = file.read(len(_SIGNATURE))
        if start not in (b"", _SIGNATURE):
            raise InputError(
                f"{path} exists, and is not an earlier report. Pass another name, or "
                "delete that file first."
            )
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(_SIGNATURE + f"-->\n{page}".encode())
