"""The arguments of a binary metric, read together."""

from typing import Any

from mlmetrics._core.errors import InputError, listing, shown
from mlmetrics._core.inputs.arrays import column_names
from mlmetrics._core.inputs.cases import Cases
from mlmetrics._core.inputs.columns import check_aligned, read_column
from mlmetrics._core.inputs.labels import binary_classes, read_labels
from mlmetrics._core.inputs.numbers import (
    check_probabilities,
    read_numbers,
    read_weights_for,
)


def read_predicted(
    y_true: Any,
    y_pred: Any,
    pos_label: Any = None,
    sample_weight: Any = None,
) -> Cases:
    """Read true and predicted labels."""
    columns = [read_column(y_true, "y_true"), read_column(y_pred, "y_pred")]
    weight = read_weights_for(columns, sample_weight)
    truth, prediction = map(read_labels, columns)
    classes = binary_classes([truth, prediction], pos_label)
    positive, flagged = truth.equal_to(classes[1]), prediction.equal_to(classes[1])
    return Cases(positive, flagged, classes=classes, kind="labels").weighted(weight)


def read_scored(
    y_true: Any,
    y_score: Any,
    pos_label: Any = None,
    sample_weight: Any = None,
    *,
    name: str = "y_score",
    probabilities: bool = False,
) -> Cases:
    """Read true labels and one column of scores, called ``name`` in messages."""
    truth, scores = read_column(y_true, "y_true"), read_column(y_score, name)
    weight = read_weights_for([truth, scores], sample_weight)
    labels = read_labels(truth)
    classes = binary_classes([labels], pos_label, scores=name)
    score = read_numbers(scores)
    if probabilities:
        check_probabilities(score, scores)
    return Cases(labels.equal_to(classes[1]), score, None, classes, name).weighted(
        weight
    )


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
) -> dict[str, Cases]:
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
