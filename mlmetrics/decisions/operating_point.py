"""A chosen threshold, with what it did to the cases that it was chosen on."""

from dataclasses import dataclass, field

import numpy as np

from mlmetrics._core.inputs import Cases
from mlmetrics._core.sorting import Ranking
from mlmetrics.metrics.confusion import Confusion, count
from mlmetrics.metrics.rates import Counts
from mlmetrics.metrics.sweep import counts_at


@dataclass(frozen=True, repr=False)
class OperatingPoint:
    """A threshold, and the confusion matrix that it gives.

    Parameters
    ----------
    threshold
        The lowest score that is flagged: one of the scores, or infinity to flag
        nothing. Use it unrounded, since rounding can move it past tied scores.
    confusion
        The counts on the cases that chose the threshold. They flatter it, so judge
        it on other cases with ``confusion_at``.
    cost
        From ``cheapest_threshold``, the total cost of the mistakes in ``confusion``,
        in the units of ``fp_cost`` and ``fn_cost``. Otherwise it is None.

    Examples
    --------
    >>> point = mm.best_threshold([1, 0, 1, 0], [0.9, 0.2, 0.6, 0.4])
    >>> point.threshold, point.confusion.recall
    (0.6, 1.0)
    """

    threshold: float
    confusion: Confusion
    cost: float | None = field(default=None, compare=False)

    def __repr__(self) -> str:
        shown = f"threshold={self.threshold}, confusion={self.confusion!r}"
        cost = "" if self.cost is None else f", cost={self.cost:.10g}"
        return f"OperatingPoint({shown}{cost})"

    def _repr_html_(self) -> str:
        cost = "" if self.cost is None else f" The total cost is {self.cost:,.10g}."
        rule = f"<p>Flag scores of {self.threshold} or more.{cost}</p>"
        return rule + self.confusion._repr_html_()


def operate_at(scored: Cases, threshold: float) -> OperatingPoint:
    return OperatingPoint(float(threshold), count(scored.cut(threshold)))


def promising_thresholds(ranking: Ranking) -> tuple[np.ndarray, Counts]:
    """Count at infinity, the top score and each positive's score, falling.

    Any other threshold adds only false alarms to one of these, so it is never better.
    The top score is for metrics, such as MCC, that are undefined at infinity.
    """
    positives = ranking.positives.scores
    top = max(positives[-1], ranking.negatives.scores[-1])
    scores = np.append(positives, [top, np.inf]).astype(np.float64, copy=False)
    rising = scores[np.append(True, scores[1:] != scores[:-1])]
    counts = counts_at(ranking, rising)
    return rising[::-1], Counts(*(cell[::-1] for cell in vars(counts).values()))
