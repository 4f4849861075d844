"""Read a CSV file, also after a spreadsheet has saved it, and write one."""

import contextlib
import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from booktools.errors import UserError

BYTE_ORDER_MARK = "\ufeff"  # with it, Excel reads accents properly
_MOST_BYTES = 20_000_000
_LINES_ABOVE_THE_HEADER = 10
# A signed number is no formula, nor is the ="..." with which Canvas guards a name.
_FORMULA = re.compile(r'\s*(?![-+]?[\d.,]*%?$)(?!="[^"]*"$)[-+=@]')


def read_text(path: Path, cure_if_missing: str) -> str:
    if not path.is_file():
        raise UserError(f"There is no file {path}. {cure_if_missing}")
    if path.stat().st_size > _MOST_BYTES:
        raise UserError(
            f"{path} is over {_MOST_BYTES // 10**6} MB, which is too large."
        )
    with contextlib.suppress(UnicodeDecodeError):
        if "\0" not in (text := path.read_bytes().decode("utf-8")):
            return text
    raise UserError(
        f"{path} is not UTF-8 text. Give the file as it came, or save it from your "
        "spreadsheet as 'CSV UTF-8'."
    )


def find_table(
    name: str, text: str, is_header: Callable[[list[str]], object]
) -> list[list[str]]:
    """The header and the rows below it, all of one length, or else nothing."""
    csv.field_size_limit(_MOST_BYTES)
    lines = io.StringIO(text.removeprefix(BYTE_ORDER_MARK), newline="").readlines()
    for n, line in enumerate(lines[:_LINES_ABOVE_THE_HEADER]):
        with contextlib.suppress(csv.Error):
            # Further on, a heading that a teacher chose may have a comma of its own.
            sign = csv.Sniffer().sniff(line[:30], delimiters=",;\t|").delimiter
            reader = csv.reader(lines[n:], delimiter=sign, skipinitialspace=True)
            if is_header(header := next(reader)):
                return _aligned(name, header, reader)
    return []


def _aligned(
    name: str, header: list[str], rows: Iterable[list[str]]
) -> list[list[str]]:
    used = [n for n, heading in enumerate(header) if heading.strip()]
    table = [[" ".join(header[n].split()) for n in used]]
    for row in rows:
        if any(map(str.strip, row[len(header) :])):
            raise UserError(
                f"In {name}, the row that starts {row[0]!r} has more cells than there "
                "are headings. Export or save it again."
            )
        if row != header and any(map(str.strip, row)):
            table.append([row[n] if n < len(row) else "" for n in used])
    return table


def plain(text: str) -> str:
    return " ".join(text.replace("_", " ").split()).casefold()


def as_number(typed: str) -> float | None:
    """With a decimal point or comma. "1,000" could be either, so it is no number."""
    text = typed.strip().strip("'=\"")
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", text):
        return None
    if found := re.fullmatch(r"([1-9]\d{0,2})[.,\s](\d{3}[.,]\d+)", text):
        text = found[1] + found[2]
    try:
        return float(text.replace(",", "."))
    except ValueError:
        return None


def as_text(value: str) -> str:
    """Keep a spreadsheet from running a name as a formula."""
    return f"'{value}" if _FORMULA.match(value) else value


def as_csv(rows: Iterable[Sequence[str]], *, start: str = BYTE_ORDER_MARK) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return f"{start}{text.getvalue()}".encode(errors="replace")
