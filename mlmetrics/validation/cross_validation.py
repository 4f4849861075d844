"""Cross-validation: every row is scored by a model that did not train on it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from mlmetrics._core.errors import InputError, shown, warn, without_warnings
from mlmetrics._core.inputs import (
    Cases,
    Column,
    Labels,
    as_array,
    both_classes,
    check_aligned,
    is_tensor,
    plain,
    read_choice,
    read_column,
    read_count,
    read_groups,
    read_labels,
)
from mlmetrics._core.progress import progress_bar
from mlmetrics._core.sorting import Ranking
from mlmetrics.metrics.catalogue import BINARY_METRICS
from mlmetrics.metrics.record import Metric
from mlmetrics.validation.fitting import fit_and_score, flags, is_pairwise, read_model
from mlmetrics.validation.inner_folds import check_groups_given
from mlmetrics.validation.splits import Split, check_classes, fingerprint, make_splits


@dataclass(frozen=True, eq=False, repr=False)
class CrossValidation:
    """The result of ``cross_validate``.

    Attributes
    ----------
    folds
        A row for each fold, numbered from 0 through all repeats, and a column for
        each metric. A rate that is 0/0 in a fold is NaN.
    predictions
        A row for each time that a case was tested, with columns ``repeat fold y_true
        y_score y_pred``. Within a repeat, rows have the data's order and index.
    """

    folds: pd.DataFrame
    predictions: pd.DataFrame
    _splits: tuple[tuple[int, int, str], ...]  # training size, test size, digest

    @property
    def summary(self) -> pd.DataFrame:
        """A row for each metric, with its ``mean`` and ``std`` over the folds.

        ``std`` is the sample standard deviation, and is not a standard error: folds
        share training rows. A metric that is NaN in any fold is NaN here.
        """
        with np.errstate(invalid="ignore"):  # log loss can be infinite
            mean, std = self.folds.mean(skipna=False), self.folds.std(skipna=False)
        return pd.DataFrame({"mean": mean, "std": std}).rename_axis("metric")

    def __repr__(self) -> str:
        table = self.summary.to_string(float_format="{:.3f}".format)
        return f"CrossValidation of {len(self.folds)} folds\n{table}"

    def _repr_html_(self) -> str:
        return self.summary.to_html(border=0, float_format="{:.3f}".format)


def cross_validate(
    model: Any,
    X: Any,
    y_true: ArrayLike,
    *,
    pos_label: Any = None,
    cv: Any = 5,
    repeats: int = 1,
    groups: ArrayLike | None = None,
    metrics: str | Sequence[str] = ("roc_auc",),
    random_state: int | None = 0,
    n_jobs: int | None = None,
    progress: bool = True,
) -> CrossValidation:
    """Fit a copy of a binary classifier on all folds but one, and test it on that one.

    Each fold takes a turn as the test set (Stone, 1974). Scores come from
    ``predict_proba`` and are cut at ``>= 0.5``. A model with only a
    ``decision_function`` is cut at ``>= 0``, and has no Brier score or log loss. A
    model whose ``predict`` cuts elsewhere, as ``TunedThresholdClassifierCV`` does, is
    judged on its own predictions.

    Parameters
    ----------
    model
        A scikit-learn classifier, which is left as it is. Put every step that learns
        from data in a pipeline with it, so that each fold fits that step afresh.
    X, y_true
        The features and the true label of each case. For a precomputed kernel, X has
        a row and a column for each case.
    pos_label
        As in ``confusion``.
    cv
        A number of folds, which are stratified and shuffled; or a scikit-learn
        splitter; or a list of (train, test) row positions. At most 10,000 folds.
    repeats
        How many times to shuffle and start again, when ``cv`` is a number.
    groups
        The group of each row, such as a patient's id. No group is on both sides of a
        fold. A search whose own ``cv`` splits by group gets its training rows' groups.
    metrics
        Names of metrics for two classes, such as ``"roc_auc"``, ``"log_loss"`` and
        ``"f1"``.
    random_state
        Seeds the shuffle, and each ``random_state`` in ``model.get_params()`` that is
        None. Seed a splitter, or a model inside a search's grid, yourself.
    n_jobs
        How many folds to fit at once; -1 uses every core. It changes no seeded result.
    progress
        Whether to show a progress bar in a terminal or a notebook.

    Examples
    --------
    >>> from sklearn.naive_bayes import GaussianNB
    >>> X = mm.datasets.cancer()
    >>> y = X.pop("diagnosis")
    >>> result = mm.cross_validate(GaussianNB(), X, y, pos_label="malignant")
    >>> result.summary.round(2)
             mean   std
    metric
    roc_auc  0.99  0.01
    """
    from sklearn.utils.parallel import Parallel, delayed

    if random_state is not None:
        random_state = read_count(random_state, "random_state", least=0, most=2**32 - 1)
    n_jobs = plain(n_jobs)
    if not (n_jobs is None or (isinstance(n_jobs, Integral) and n_jobs != 0)):
        raise InputError(f"n_jobs is {shown(n_jobs)}. Pass 1 or more, or -1 for all.")
    model = read_model(model, random_state)
    check_groups_given(model, groups)
    chosen = _read_metrics(metrics)
    labels, members, index = _read_rows(X, y_true, groups)
    classes = both_classes(labels, pos_label)
    positive = labels.equal_to(classes[1])
    # The model sees the real labels, which settings such as class_weight refer to.
    sides = np.array([labels.classes[labels.classes.index(c)] for c in classes])
    y = sides[positive.astype(np.intp)]
    X = _read_features(X, model)
    splits = make_splits(cv, repeats, X, y, members, random_state)
    check_classes(splits, y, ranking=any(m.reads == "scores" for m in chosen))

    loss = next((m.name for m in chosen if m.reads == "probabilities"), None)
    fits = Parallel(n_jobs and min(n_jobs, len(splits)), return_as="generator")(
        delayed(fit_and_score)(model, X, y, members, split, sides[1], loss)
        for split in splits
    )
    answers = list(
        progress_bar(fits, total=len(splits), description="Folds", show=progress)
    )
    if len({fold.cut for fold in answers}) > 1:
        warn(
            "The model gave probabilities in some folds and a decision function in "
            "others. Each fold's metrics hold, but do not pool y_score across folds."
        )
    tested = [
        Cases(positive[test], fold.score, classes=classes)
        for (_, test), fold in zip(splits, answers, strict=True)
    ]
    flagged = flags(answers)
    return CrossValidation(
        _measure_folds(tested, flagged, chosen),
        _out_of_fold(splits, tested, flagged, sides, index),
        tuple(fingerprint(split, positive) for split in splits),
    )


def _read_metrics(metrics: Any) -> list[Metric]:
    several = isinstance(metrics, Iterable) and not isinstance(metrics, str)
    names = list(metrics) if several else [metrics]
    for name in names or [""]:
        read_choice(name, "A name in metrics", BINARY_METRICS)
    return [BINARY_METRICS[name] for name in dict.fromkeys(names)]


def _read_rows(
    X: Any, y_true: Any, groups: Any
) -> tuple[Labels, Labels | None, pd.Index]:
    """Read the labels, the groups and the index that names the rows."""
    shape = X.shape if hasattr(X, "shape") else isinstance(X, list | tuple) and [len(X)]
    if not shape:
        raise InputError(
            f"X is a {type(X).__name__}. Pass a data frame, an array or a list, with "
            "a row for each case."
        )
    own_index = X.index if isinstance(X, pd.DataFrame | pd.Series) else None
    rows, truth = Column("X", range(shape[0]), own_index), read_column(y_true, "y_true")
    ids = None if groups is None else read_column(groups, "groups")
    check_aligned(rows, truth, ids)
    members = None if ids is None else read_groups(ids)
    indexes = rows.index, truth.index, pd.RangeIndex(len(rows))
    return read_labels(truth), members, next(i for i in indexes if i is not None)


def _read_features(X: Any, model: Any) -> Any:
    from sklearn.utils import indexable

    has_tensors = is_tensor(X[0] if isinstance(X, list | tuple) else X)
    if has_tensors or (is_pairwise(model) and not hasattr(X, "toarray")):
        X = as_array(X)
    if is_pairwise(model) and X.shape != (X.shape[0],) * 2:
        raise InputError(
            f"X has shape {X.shape}, but the model takes a precomputed kernel or "
            "distances. Pass a square matrix, with a row and a column for each case."
        )
    return indexable(X)[0]


def _measure_folds(
    tested: list[Cases], flagged: list[np.ndarray], chosen: list[Metric]
) -> pd.DataFrame:
    ranked = [metric.name for metric in chosen if metric.reads == "scores"]
    if ranked and all(labels := [Ranking(fold).hard_labels() for fold in tested]):
        warn(
            f"The model's scores are only {labels[0]}, so {ranked[0]} describes one "
            "threshold. A tree does this when its leaves are pure: raise "
            "min_samples_leaf."
        )
    predicted = [
        replace(fold, answer=flag, kind="labels")
        for fold, flag in zip(tested, flagged, strict=True)
    ]
    columns = {}
    with without_warnings():  # a NaN in the table says enough
        for metric in chosen:
            assert metric.two_classes
            folds = predicted if metric.reads == "labels" else tested
            columns[metric.name] = list(map(metric.two_classes.compute, folds))
    return pd.DataFrame(columns).rename_axis("fold")


def _out_of_fold(
    splits: list[Split],
    tested: list[Cases],
    flagged: list[np.ndarray],
    sides: np.ndarray,
    index: pd.Index,
) -> pd.DataFrame:
    rows = np.concatenate([test for _, test in splits])
    positive = np.concatenate([fold.positive for fold in tested])
    columns = {
        # A case's first test belongs to repeat 0, its second to repeat 1, and so on.
        "repeat": pd.Series(rows).groupby(rows).cumcount().to_numpy(),
        "fold": np.repeat(np.arange(len(tested)), list(map(len, tested))),
        "y_true": sides[positive.astype(np.intp)],
        "y_score": np.concatenate([fold.answer for fold in tested]),
        "y_pred": sides[np.concatenate(flagged).astype(np.intp)],
    }
    order = np.lexsort([rows, columns["repeat"]])
    return pd.DataFrame(columns, index[rows]).iloc[order]
