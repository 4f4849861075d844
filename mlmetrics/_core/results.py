"""A number with its interval, and a difference with its interval and p-value."""

import math
from dataclasses import dataclass

METHOD_NAMES = {
    "wilson": "Wilson",
    "exact": "Clopper-Pearson",
    "delong": "DeLong",
}


@dataclass(frozen=True, repr=False)
class Estimate:
    """A measured value, and a confidence interval for the true one.

    It is rounded for display; the attributes are not.

    Parameters
    ----------
    value
        The metric on the cases at hand.
    low, high
        The ends of the interval.
    level
        The proportion of test sets whose interval is meant to hold the true value.
    method
        How the interval was made, as text for display.

    Examples
    --------
    >>> recall = mm.proportion_interval(38, 39)
    >>> recall
    0.974 (95% interval 0.868 to 0.995; Wilson)
    >>> recall.low > 0.9
    False
    """

    value: float
    low: float
    high: float
    level: float
    method: str

    def __repr__(self) -> str:
        value, interval = _written(self.value, self.low, self.high, self.level)
        return f"{value} ({interval}; {METHOD_NAMES.get(self.method, self.method)})"


@dataclass(frozen=True, repr=False)
class Comparison:
    """The difference between two models, a minus b, and how sure it is.

    It is rounded for display; the attributes are not.

    Parameters
    ----------
    difference
        Model a's metric minus model b's.
    low, high
        The ends of a confidence interval for the true difference.
    p_value
        The chance of a difference at least this large, in either direction, if the
        models were equally good.
    level, method
        As in ``Estimate``.

    Examples
    --------
    >>> mm.compare_accuracy([1] * 20, [1] * 18 + [0] * 2, [0] * 10 + [1] * 10)
    difference 0.400 (95% interval 0.019 to 0.684), p = 0.039; exact McNemar
    """

    difference: float
    low: float
    high: float
    p_value: float
    level: float
    method: str

    def __repr__(self) -> str:
        value, interval = _written(self.difference, self.low, self.high, self.level)
        p = "p < 0.001" if self.p_value < 0.001 else f"p = {self.p_value:.3f}"
        return f"difference {value} ({interval}), {p}; {self.method}"


def _written(value: float, low: float, high: float, level: float) -> tuple[str, str]:
    """Round to three decimals, or to more if the ends would be hard to tell apart."""
    width = high - low
    digits = 1 - math.floor(math.log10(width)) if 1e-12 < width < 0.01 else 3
    return (
        f"{value:z.{digits}f}",
        f"{level * 100:.10g}% interval {low:.{digits}f} to {high:.{digits}f}",
    )
