"""The arguments of a binary metric, read together."""

from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from mlmetrics._core.errors import InputError, listing, shown
from mlmetrics._core.inputs.arrays import column_names
from mlmetrics._core.inputs.columns import check_aligned, read_column
from mlmetrics._core.inputs.labels import binary_classes, read_labels
from mlmetrics._core.inputs.numbers import (
    check_probabilities,
    read_numbers,
    read_weights_for,
)


@dataclass(frozen=True)
class Predicted:
    """Which rows are positive and which were flagged. No weight is 0."""

    positive: np.ndarray
    flagged: np.ndarray
    weight: np.ndarray | None
    classes: tuple[Any, Any]  # negative, positive

    def take(self, rows: np.ndarray) -> "Predicted":
        """Keep the rows at some positions, or under a mask."""
        weight = None if self.weight is None else self.weight[rows]
        return Predicted(self.positive[rows], self.flagged[rows], weight, self.classes)


@dataclass(frozen=True)
class Scored:
    """Which rows are positive, and their scores. No weight is 0."""

    positive: np.ndarray
    score: np.ndarray
    weight: np.ndarray | None = None
    classes: tuple[Any, Any] = (0, 1)  # negative, positive
    name: str = "y_score"

    def __len__(self) -> int:
        return len(self.score)

    def take(self, rows: np.ndarray | slice) -> "Scored":
        """Keep the rows at some positions, in a slice or under a mask."""
        weight = None if self.weight is None else self.weight[rows]
        return Scored(
            self.positive[rows], self.score[rows], weight, self.classes, self.name
        )

    def cut(self, threshold: float) -> Predicted:
        """Flag each row with score >= threshold, in the scores' own float type."""
        with np.errstate(over="ignore"):
            flagged = self.score >= self.score.dtype.type(threshold)
        return Predicted(self.positive, flagged, self.weight, self.classes)

    @property
    def numeric_classes(self) -> tuple[Any, Any] | None:
        """The classes, if predicted labels could be mistaken for scores."""
        return self.classes if all(isinstance(c, Real) for c in self.classes) else None


def read_predicted(
    y_true: Any,
    y_pred: Any,
    pos_label: Any = None,
    sample_weight: Any = None,
) -> Predicted:
    """Read true and predicted labels."""
    columns = [read_column(y_true, "y_true"), read_column(y_pred, "y_pred")]
    weight = read_weights_for(columns, sample_weight)
    truth, prediction = map(read_labels, columns)
    classes = binary_classes([truth, prediction], pos_label)
    positive, flagged = truth.equal_to(classes[1]), prediction.equal_to(classes[1])
    cases = Predicted(positive, flagged, weight, classes)
    return cases if weight is None else cases.take(weight > 0)


def read_scored(
    y_true: Any,
    y_score: Any,
    pos_label: Any = None,
    sample_weight: Any = None,
    *,
    name: str = "y_score",
    probabilities: bool = False,
) -> Scored:
    """Read true labels and one column of scores, called ``name`` in messages."""
    truth, scores = read_column(y_true, "y_true"), read_column(y_score, name)
    weight = read_weights_for([truth, scores], sample_weight)
    labels = read_labels(truth)
    classes = binary_classes([labels], pos_label, scores=name)
    score = read_numbers(scores)
    if probabilities:
        check_probabilities(score, scores)
    scored = Scored(labels.equal_to(classes[1]), score, weight, classes, name)
    return scored if weight is None or weight.all() else scored.take(weight > 0)


def name_models(scores: Any) -> dict[str, tuple[Any, str]]:
    """Split a mapping or a frame by model. Each part has its name in messages."""
    names = column_names(scores)
    if names is None:
        return {"model": (scores, "scores")}
    if not names:
        raise InputError("scores holds no model. Pass at least one column of scores.")
    if len({str(name) for name in names}) < len(names):
        raise InputError(
            f"scores repeats a name among {listing(names)}. Give each model its own."
        )
    return {str(name): (scores[name], f"scores[{shown(name)}]") for name in names}


def read_models(
    y_true: Any,
    scores: Any,
    pos_label: Any = None,
    sample_weight: Any = None,
    *,
    probabilities: bool = False,
) -> dict[str, Scored]:
    """Read one column of scores, or a mapping or frame of them by model name."""
    given = name_models(scores)
    check_aligned(*(read_column(*each) for each in given.values()))
    models = {
        model: read_scored(
            y_true,
            values,
            pos_label,
            sample_weight,
            name=name,
            probabilities=probabilities,
        )
        for model, (values, name) in given.items()
    }
    classes = next(iter(models.values())).classes
    if set(column_names(scores) or ()) == set(classes) or set(given) == set(
        map(str, classes)
    ):
        raise InputError(
            f"The columns of scores, {listing(given)}, are the classes and not "
            f"models. Pass only the positive class's column, {shown(classes[1])}."
        )
    return models
