"""The confusion matrix of a classifier with any number of classes."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from mlmetrics._core.errors import InputError, listing, shown, warn
from mlmetrics._core.inputs import Cases, read_choice, read_many_predicted
from mlmetrics.metrics.class_counts import CELLS, ClassCounts, if_undefined
from mlmetrics.metrics.confusion import Confusion, matrix_frame
from mlmetrics.metrics.rates import RATES, Counts

AVERAGES = ("macro", "micro", "weighted")


@dataclass(frozen=True, repr=False)
class MulticlassConfusion:
    """The result of ``multiclass_confusion``: counts by actual and predicted class.

    Examples
    --------
    >>> jobs = mm.multiclass_confusion(list("aaabbc"), list("aabbbb"))
    >>> jobs.per_class().round(2)
           precision  recall    f1  fpr  support
    class
    a            1.0    0.67  0.80  0.0        3
    b            0.5    1.00  0.67  0.5        2
    c            NaN    0.00  0.00  0.0        1
    >>> round(jobs.average("f1", "macro"), 3)
    0.489
    """

    _cells: np.ndarray  # actual classes in rows; invalid predictions add a last column
    _classes: tuple[Any, ...]

    @cached_property
    def _counts(self) -> ClassCounts:
        rows, columns = self._cells.shape
        cells = np.pad(self._cells, [(0, columns - rows), (0, 0)])
        off_diagonal = ~np.eye(len(cells), dtype=bool)
        mistakes = cells * off_diagonal
        # Row by row, so that rounding of weights cannot turn a 0 into a near 0.
        predicted_otherwise = cells.sum(axis=1, keepdims=True) - cells
        each = Counts(
            tp=cells.diagonal(),
            fp=mistakes.sum(axis=0),
            fn=mistakes.sum(axis=1),
            tn=(predicted_otherwise * off_diagonal).sum(axis=0),
        )
        return ClassCounts(each, rows)

    @property
    def accuracy(self) -> float:
        """Proportion of cases on the diagonal. 0 to 1, higher is better."""
        return float(self._counts.accuracy)

    @property
    def balanced_accuracy(self) -> float:
        """Mean recall of the classes that have cases. 0 to 1, higher is better.

        With K classes a constant prediction gets 1 / K.
        """
        return float(self._counts.balanced_accuracy)

    @property
    def kappa(self) -> float:
        """Cohen's (1960) kappa, (accuracy - chance) / (1 - chance).

        Chance is the sum, over classes, of the actual proportion times the predicted
        one. -1 to 1, higher is better, and guessing gets 0. Undefined when chance is 1.
        """
        reason = "truth and prediction hold one and the same class"
        return _defined(self._counts.kappa, "Kappa", reason)

    @property
    def mcc(self) -> float:
        """Matthews correlation coefficient, as Gorodkin (2004) extends it.

        It is the covariance of truth and prediction, each coded as a 0/1 column per
        class, over the root of the product of their variances. -1 to 1, higher is
        better, and guessing gets 0. Undefined when either is constant.
        """
        reason = "the truth or the prediction holds only one class"
        return _defined(self._counts.mcc, "MCC", reason)

    def to_frame(self, normalize: str | None = None) -> pd.DataFrame:
        """Lay the counts out with actual classes in rows.

        Parameters
        ----------
        normalize
            ``"true"`` divides each row by its total, ``"pred"`` each column, and
            ``"all"`` the whole table.
        """
        return matrix_frame(self._cells.copy(), self._classes, normalize)

    def per_class(self) -> pd.DataFrame:
        """Tabulate each class against the rest: ``precision recall f1 fpr support``.

        Support is the number of cases in the class. A rate that is 0/0 is NaN.
        """
        each = self._counts.each
        rates = {r: getattr(each, r) for r in ("precision", "recall", "f1", "fpr")}
        table = pd.DataFrame({**rates, "support": each.tp + each.fn})
        index = pd.Index(list(self._classes), name="class", tupleize_cols=False)
        return table.iloc[: len(index)].set_axis(index)

    def one_vs_rest(self, label: Any) -> Confusion:
        """Give the ``Confusion`` with one class positive and the rest negative."""
        try:
            place = self._classes.index(label)
        except (ValueError, TypeError):
            raise InputError(
                f"label is {shown(label)}. Pass one of {listing(self._classes)}."
            ) from None
        counts = {cell: getattr(self._counts.each, cell)[place] for cell in CELLS}
        classes = f"not {label}", self._classes[place]
        weighted = self._cells.dtype.kind == "f"
        return Confusion(**counts, classes=classes, _weighted=weighted)

    def average(self, metric: str, how: str = "macro") -> float:
        """Average a rate over the classes, each taken against the rest.

        A class that is in neither the truth nor the prediction is left out. Any other
        class whose rate is undefined counts as 0 (as 1 for ``fpr`` and ``fnr``, where
        0 is best), so that ignoring a class never pays. Both draw a warning.

        Parameters
        ----------
        metric
            The name of a rate of ``Confusion``, such as ``"recall"`` or ``"f1"``.
        how
            ``"macro"`` counts each class equally, and ``"weighted"`` by its support.
            ``"micro"`` adds up the classes' four counts, then computes the rate.
        """
        read_choice(metric, "metric", RATES)
        read_choice(how, "how", AVERAGES)
        counts, size = self._counts, len(self._classes)
        averaged = counts.averaged[:size]
        if not averaged.all():
            warn(
                "The average leaves out "
                f"{listing(compress(self._classes, ~averaged))}, found in neither "
                "y_true nor y_pred."
            )
        if how == "micro":
            pooled = dict(zip(CELLS, map(float, counts.pooled()), strict=True))
            return getattr(Confusion(**pooled), metric)  # type: ignore[arg-type]
        undefined = np.isnan(getattr(counts.each, metric)[:size]) & averaged
        if undefined.any():
            warn(
                f"{metric} is undefined for "
                f"{listing(compress(self._classes, undefined))}, because "
                f"{self._why_undefined(int(undefined.argmax()))}. It counts as "
                f"{if_undefined(metric)} in the average."
            )
        return float(counts.average(metric, how))

    def _why_undefined(self, place: int) -> str:
        each, name = self._counts.each, shown(self._classes[place])
        if each.tp[place] + each.fp[place] == 0:
            return f"no case is predicted {name}"
        if each.tp[place] + each.fn[place] == 0:
            return f"no case is actually {name}"
        return f"the truth or the prediction is always {name}"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, MulticlassConfusion):
            return NotImplemented
        same_classes = self._classes == other._classes
        return same_classes and np.array_equal(self._cells, other._cells)

    def __hash__(self) -> int:
        return hash(self._classes)

    def __repr__(self) -> str:
        return repr(self.to_frame())

    def _repr_html_(self) -> str:
        return self.to_frame().to_html(border=0, max_rows=30, max_cols=30)


def _defined(value: np.ndarray, name: str, reason: str) -> float:
    if np.isnan(value):
        warn(f"{name} is undefined: {reason}. Returning NaN.")
    return float(value)


def count(cases: Cases) -> MulticlassConfusion:
    """Count the cases with each pair of an actual and a predicted class."""
    rows = len(cases.classes)
    columns = max(rows, int(cases.answer.max()) + 1)
    pairs = cases.actual * np.int32(columns) + cases.answer
    cells = np.bincount(pairs, cases.weight, rows * columns).reshape(rows, columns)
    return MulticlassConfusion(cells, tuple(cases.classes))


def multiclass_confusion(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    classes: ArrayLike | None = None,
    unknown: str = "refuse",
    sample_weight: ArrayLike | None = None,
) -> MulticlassConfusion:
    """Count the cases of each actual class that were given each predicted class.

    Parameters
    ----------
    y_true, y_pred
        The true and the predicted label of each case, among at most 1,000 classes.
    classes
        Every class, in the order to show them. The default is the order of an
        ordered categorical, or else sorted order.
    unknown
        What to do with a prediction that is missing or is not among ``classes``.
        ``"wrong"`` counts it as a miss of its true class, in a last column called
        "(invalid)" that is a class in no average. ``classes`` then defaults to those
        of ``y_true``.
    sample_weight
        How many times each row counts.

    Examples
    --------
    >>> mm.multiclass_confusion(
    ...     ["low", "mid", "high", "high"],
    ...     ["low", "high", "high", "mid"],
    ...     classes=["low", "mid", "high"],
    ... )
    predicted  low  mid  high
    actual
    low          1    0     0
    mid          0    0     1
    high         0    1     1
    """
    return count(read_many_predicted(y_true, y_pred, classes, sample_weight, unknown))
