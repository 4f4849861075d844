"""A fresh copy of the user's model is fitted on one fold, and scores its test rows."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from mlmetrics._core.errors import InputError, shown, warn
from mlmetrics._core.inputs import Labels, as_array, read_column, read_numbers
from mlmetrics.validation.inner_folds import fit_with_groups
from mlmetrics.validation.splits import Split, group_ids


@dataclass(frozen=True)
class Answers:
    """What a fitted model says of one fold's test rows."""

    score: np.ndarray  # higher means more likely positive
    cut: float  # 0.5 for probabilities, and 0 for a decision function
    predicted: np.ndarray  # where its own ``predict`` names the positive class


def read_model(model: Any, seed: int | None) -> Any:
    """Give an unfitted copy of a classifier, seeded wherever it had no seed."""
    from sklearn.base import BaseEstimator, clone, is_classifier

    if isinstance(model, type):
        raise InputError(f"model is a class. Pass an instance: {model.__name__}().")
    if not (hasattr(model, "fit") and hasattr(model, "get_params")):
        raise InputError(
            f"model is a {type(model).__name__}. Pass a scikit-learn classifier or "
            "pipeline first, then X, then y_true."
        )
    if not (isinstance(model, BaseEstimator) and is_classifier(model)):
        _check_gives_scores(model)  # a classifier may know only once it is fitted
    if clone(model) is model:
        warn(
            "model is frozen, so no fold refits it. If it was trained on these rows, "
            "the results flatter it. Pass the model without FrozenEstimator."
        )
        return model
    model = clone(model)
    # Without a seed, a model's results would depend on which process fitted it.
    unseeded = {
        name: seed
        for name, value in model.get_params().items()
        if name.split("__")[-1] == "random_state" and value is None
    }
    if unseeded:
        model.set_params(**unseeded)
    return model


def is_pairwise(model: Any) -> bool:
    """Say whether X is a kernel or distances, with a column for each case too."""
    from sklearn.base import BaseEstimator
    from sklearn.utils import get_tags

    return isinstance(model, BaseEstimator) and get_tags(model).input_tags.pairwise


def _features(model: Any, X: Any, split: Split) -> list[Any]:
    """Give the part of X to train on, and the part to test on."""
    from sklearn.utils import _safe_indexing as take  # public, despite its name

    parts = [take(X, rows) for rows in split]
    if is_pairwise(model):  # every case is compared with the training cases only
        return [take(part, split[0], axis=1) for part in parts]
    return parts


def _fit(model: Any, X: Any, y: np.ndarray, groups: Any, positive: Any) -> Any:
    from sklearn.base import clone

    fitted = clone(model)
    try:
        fit_with_groups(fitted, X, y, groups)
    except (ValueError, TypeError, NotImplementedError) as error:
        message = f"The model could not be fitted on a fold: {str(error).strip()}"
        if not set(y.tolist()) <= {0, 1}:
            message += (
                "\nIf it takes only 0 and 1 as labels, as XGBoost does, pass "
                f"np.where(np.asarray(y_true) == {shown(positive)}, 1, 0) as y_true, "
                "and leave pos_label out."
            )
        raise InputError(message) from error
    return fitted


def fit_and_score(
    model: Any,
    X: Any,
    y: np.ndarray,
    groups: Labels | None,
    split: Split,
    positive: Any,
    loss: str | None,
) -> Answers:
    """Fit on a fold's training rows. ``loss`` names a metric of probabilities."""
    train, (X_train, X_test) = split[0], _features(model, X, split)
    ids = None if groups is None else group_ids(groups)[train]
    fitted = _fit(model, X_train, y[train], ids, positive)
    # A search or a stack knows only once it is fitted what kind of score it gives.
    is_probability = hasattr(fitted, "predict_proba")
    _check_gives_scores(fitted)
    if loss and not is_probability:
        raise InputError(
            f"metrics has {shown(loss)}, which needs probabilities, but the model "
            "has no predict_proba. Wrap it in CalibratedClassifierCV."
        )
    classes = list(getattr(fitted, "classes_", []))
    if positive not in classes:
        raise InputError(
            f"The fitted model does not list {shown(positive)} in classes_, so its "
            "scores cannot be matched to a class. Pass a scikit-learn classifier."
        )
    column = classes.index(positive)
    if is_probability:
        score = _checked(as_array(fitted.predict_proba(X_test))[:, column])
    else:  # a decision function rises towards classes_[1]
        score = _checked(fitted.decision_function(X_test)) * (1 if column else -1)
    cut = 0.5 if is_probability else 0.0
    if hasattr(fitted, "predict"):
        return Answers(score, cut, np.ravel(fitted.predict(X_test)) == positive)
    return Answers(score, cut, score >= cut)


def flags(folds: list[Answers]) -> list[np.ndarray]:
    """Decide which test rows count as flagged.

    A model that has its own threshold is judged by its ``predict``. For any other, we
    cut the scores. That differs from ``predict`` only at a score equal to the cut: we
    flag it, and scikit-learn predicts the class that sorts first.
    """
    by_cut = [fold.score >= fold.cut for fold in folds]
    has_own_threshold = any(
        ((fold.predicted != cut) & ~np.isclose(fold.score, fold.cut)).any()
        for fold, cut in zip(folds, by_cut, strict=True)
    )
    return [fold.predicted for fold in folds] if has_own_threshold else by_cut


def _check_gives_scores(model: Any) -> None:
    if not (hasattr(model, "predict_proba") or hasattr(model, "decision_function")):
        raise InputError(
            f"model, a {type(model).__name__}, has neither predict_proba nor "
            "decision_function. Pass a classifier that scores cases."
        )


def _checked(score: Any) -> np.ndarray:
    return read_numbers(read_column(score, "The model's score for a fold's test rows"))
