"""The sections that are only for many classes."""

from collections.abc import Iterator

import numpy as np

from mlmetrics._core.rounding import percent
from mlmetrics._report.cells import (
    MOST_COLUMNS,
    Cell,
    Section,
    Table,
    count_text,
    estimate_cell,
    number,
)
from mlmetrics._report.evaluation import Evaluation
from mlmetrics._report.sample import Sample
from mlmetrics._report.tables import INVALID, caption, confusions, matrices
from mlmetrics.metrics.calibration_error import binned_error
from mlmetrics.metrics.multiclass import count

_MOST_CLASSES = 20
_MOST_PAIRS = 10


def sections(models: list[Evaluation]) -> Iterator[Section]:
    sample = models[0].sample
    note = (
        "Each class is set against all the others. F1 is shown without an interval. "
        "Precision is undefined for a class that is never predicted."
    )
    if len(sample.classes) > _MOST_CLASSES:
        note += f" Only the {_MOST_CLASSES} classes with the lowest F1 are shown."
    yield Section("Classes", list(map(_per_class, models)), note)
    if max(matrix.shape[1] for matrix in matrices(sample)) <= MOST_COLUMNS:
        yield confusions(sample)
    if (pairs := _confused_pairs(sample)).tables:
        yield pairs
    if any(model.forecasts for model in sample.models):
        yield _top_class(sample)


def _per_class(model: Evaluation) -> Table:
    sample, labels = model.sample, model.model.labels
    f1 = count(labels).per_class()["f1"].to_numpy()
    shown = np.arange(len(f1))
    if len(shown) > _MOST_CLASSES:
        shown = np.argsort(f1, kind="stable")[:_MOST_CLASSES]
    names = [str(sample.classes[k]) for k in shown]
    sizes = np.bincount(labels.actual, minlength=len(f1))
    rows = [
        [
            Cell(name, f"{sizes[k]:,} cases"),
            estimate_cell(model.of_class("precision", k)),
            estimate_cell(model.of_class("recall", k)),
            Cell("undefined" if np.isnan(f1[k]) else number(f1[k])),
        ]
        for name, k in zip(names, shown, strict=True)
    ]
    return Table(
        caption(sample, model.name), ["Class", "Precision", "Recall", "F1"], rows
    )


def _confused_pairs(sample: Sample) -> Section:
    names, tables = [*map(str, sample.classes), INVALID], []
    for model, matrix in zip(sample.models, matrices(sample), strict=True):
        actual, predicted = np.nonzero(matrix * (1 - np.eye(*matrix.shape)))
        most = np.argsort(-matrix[actual, predicted], kind="stable")[:_MOST_PAIRS]
        rows = [
            [
                Cell(f"{names[i]} → {names[j]}"),
                Cell(count_text(sample, matrix[i, j])),
                Cell(percent(matrix[i, j] / matrix[i].sum(), 1)),
            ]
            for i, j in zip(actual[most], predicted[most], strict=True)
        ]
        size = "Cases" if sample.design.weight is None else "Total weight"
        header = ["Actual → predicted", size, "Of the actual class"]
        tables += [Table(caption(sample, model.name), header, rows)] * bool(rows)
    note = "The commonest mistakes come first. Read some cases of each. See chapter 7."
    return Section("Most confused pairs", tables, note)


def _top_class(sample: Sample) -> Section:
    rows = []
    for model in sample.models:
        if top := model.forecasts:
            means = (
                np.average(v, weights=top.weight) for v in (top.answer, top.positive)
            )
            values = [*map(float, means), binned_error(top)]
            rows.append([Cell(model.name), *(Cell(number(value)) for value in values)])
    header = ["Model", "Mean top probability", "Accuracy", "ECE"]
    note = (
        "If a model is calibrated, the class that it gives the top probability is "
        "right as often as that probability says. The expected calibration error (ECE) "
        "is the mean gap between the two, over ten bins. Chance alone keeps it above "
        "0, and the findings allow for that. See chapter 12."
    )
    return Section("Top-class calibration", [Table("", header, rows)], note)
