"""The parts that a section of the report is made of, and numbers as text."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from mlmetrics._core.results import Comparison, Estimate
from mlmetrics._core.rounding import decimal
from mlmetrics._report.sample import Sample

# With its headings, a table of this many columns fits on a phone and on paper.
MOST_COLUMNS = 4


class Cell(NamedTuple):
    text: str
    detail: str = ""


@dataclass(frozen=True)
class Table:
    """The first cell of each row is its heading."""

    caption: str
    header: list[str]
    rows: list[list[Cell]]

    def split(self) -> Iterator["Table"]:
        """Share out the middle columns. Every part repeats the first and the last."""
        middle = range(1, len(self.header) - 1)
        for part in np.array_split(middle, math.ceil(len(middle) / (MOST_COLUMNS - 1))):
            kept = [0, *part, -1]
            rows = [[row[i] for i in kept] for row in self.rows]
            yield Table(self.caption, [self.header[i] for i in kept], rows)


@dataclass(frozen=True)
class Section:
    title: str
    tables: list[Table]
    note: str


def estimate_cell(estimate: Estimate | pd.Series | None) -> Cell:
    if estimate is None:
        return Cell("left out")
    if not math.isfinite(estimate.value):
        return Cell("undefined" if math.isnan(estimate.value) else "infinite")
    return _with_interval(estimate.value, estimate.low, estimate.high)


def difference_cell(comparison: Comparison) -> Cell:
    cell = _with_interval(comparison.difference, comparison.low, comparison.high)
    if math.isnan(p := comparison.p_value):
        return cell
    return Cell(
        cell.text, f"{cell.detail}; p {'< 0.001' if p < 0.001 else f'= {p:.3f}'}"
    )


def _with_interval(value: float, low: float, high: float) -> Cell:
    if not high > low:
        return Cell("undefined")
    # Enough decimals to tell the ends apart.
    digits = min(12, max(3, -math.floor(math.log10(min(high - low, 1)))))
    value_text, *ends = (f"{x:z.{digits}f}" for x in (value, low, high))
    if value > 0.5:
        value_text = decimal(value, digits)  # so that only a perfect result shows as 1
    return Cell(value_text, " to ".join(ends).replace("inf", "infinity"))


def number(value: float) -> str:
    return f"{value:z.3f}" if value == 0 or abs(value) >= 0.001 else f"{value:.2g}"


def count_text(sample: Sample, relative_total: float) -> str:
    """Write a number of rows, or the total of their weights on the user's scale."""
    weight = sample.design.weight
    total = float(relative_total) * (1 if weight is None else float(weight.max()))
    return f"{total:,.0f}" if 100 <= total < 1e12 else f"{total:.3g}"
