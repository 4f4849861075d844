"""The cases that a sample may lack by chance.

No resample can show a kind of mistake that the sample does not have. So each end of an
interval allows for one more case: for the lower end the one that would lower the result
most, and for the upper end the one that would raise it most. This file proposes the
candidates, and ``one_rule`` measures what each would do.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

import numpy as np

from mlmetrics._core.inputs import Cases

_RAREST_TRIED = 3


def with_candidates(
    models: list[Cases], reads: str
) -> Iterator[tuple[list[Cases], np.ndarray]]:
    """Add the same candidates, of weight 0, to the cases of one model or of two.

    A candidate first borrows the answers of a real row, so that two models differ on it
    no more than they have been seen to. If that changes nothing, as when two models
    always agree, each model is made certain of a class instead. With the cases comes a
    mask of the candidates that are more extreme than any real row of their class.
    """
    classes = _telling_classes(models[0])
    if reads != "labels":
        rows, actual = np.array(sorted(set(_extreme_rows(models, classes, reads)))).T
        is_new = models[0].actual[rows] != actual
        yield [_extended(m, actual, m.answer[rows]) for m in models], is_new
    # With a single class, as in a subgroup, the only mistake is an invalid answer.
    answers = [classes if len(classes) > 1 else [0, 1]] * len(models)
    actual, *named = np.array(list(product(classes, *answers))).T
    certain = [
        _extended(model, actual, _certain_of(model, k, reads))
        for model, k in zip(models, named, strict=True)
    ]
    yield certain, np.zeros(len(actual), bool)


def unseen_weights(cases: Cases) -> np.ndarray:
    """Give the weight of an unseen case of each class.

    It is the weight of the row that stands for a typical case of that class. But if two
    classes' weights overlap, the sampling did not go by class, and a case of either may
    have any of their weights.
    """
    size, actual, weight = len(cases.classes), cases.actual, cases.weight
    if weight is None:
        return np.ones(size)
    least, most = np.full(size, np.inf), np.zeros(size)
    np.minimum.at(least, actual, weight)
    np.maximum.at(most, actual, weight)
    overlap = (least[:, None] <= most) & (least <= most[:, None])
    overlap[most == 0] = True  # a class with no case
    total, squares = (np.bincount(actual, w, size) for w in (weight, weight**2))
    return (overlap @ squares) / (overlap @ total)


def _telling_classes(cases: Cases) -> list[int]:
    """Pick the classes in which one more case matters most, and the largest."""
    if len(cases.classes) <= 2:
        return list(range(len(cases.classes)))
    totals = np.bincount(cases.actual, cases.weight, len(cases.classes))
    present = np.flatnonzero(totals)
    if len(present) < 2:  # a mistake needs a second class
        return sorted({int(present[0]), 0, 1})
    by_size = present[np.argsort((totals / unseen_weights(cases))[present])]
    return sorted({*by_size[:_RAREST_TRIED].tolist(), int(by_size[-1])})


def _extreme_rows(
    models: list[Cases], classes: list[int], reads: str
) -> Iterator[tuple[int, int]]:
    """Pair each class with the rows where a model is surest, or two disagree most."""
    actual, answers = models[0].actual, [model.answer for model in models]
    if is_table := models[0].kind == "table":
        # With a loss, the costliest case may be of any class.
        present = np.unique(actual)
        leads = (_log_lead([table[:, k] for table in answers]) for k in present)
        least, most = np.array([(lead.min(), lead.max()) for lead in leads]).T
        classes = [*classes, present[least.argmin()], present[most.argmax()]]
    shared = [] if is_table else _leads(answers, reads)
    for k in classes:
        own = np.flatnonzero(actual == k)
        for lead in shared or _leads([table[:, k] for table in answers], reads):
            yield from product([lead.argmin(), lead.argmax()], [k])
            if len(own):
                yield from product(own[[lead[own].argmin(), lead[own].argmax()]], [k])


def _leads(columns: list[np.ndarray], reads: str) -> list[np.ndarray]:
    """Give one model's answers, or ways to measure how far a's are above b's."""
    from scipy.stats import rankdata

    if len(columns) == 1:
        return columns
    if reads == "scores":  # of which only the order matters
        columns = [rankdata(column) / (len(column) + 1) for column in columns]
    a, b = columns
    return [a - b, _log_lead([a, b]), _log_lead([1 - a, 1 - b])]


def _log_lead(columns: list[np.ndarray]) -> np.ndarray:
    with np.errstate(divide="ignore", invalid="ignore"):
        logs = [np.log(column) for column in columns]
        return np.nan_to_num(logs[0] - sum(logs[1:]))


def _certain_of(cases: Cases, classes: np.ndarray, reads: str) -> np.ndarray:
    """Give answers that name these classes as firmly as so many rows could justify."""
    if cases.kind == "labels":
        return classes
    if cases.kind == "scores" and reads == "scores":
        return np.where(classes, np.inf, -np.inf)
    size = len(cases.classes)
    table = (len(cases) * (classes[:, None] == np.arange(size)) + 1) / (
        len(cases) + size
    )
    return table[:, 1] if cases.kind == "scores" else table


def _extended(cases: Cases, actual: np.ndarray, answer: np.ndarray) -> Cases:
    weight = np.ones(len(cases)) if cases.weight is None else cases.weight
    return replace(
        cases,
        actual=np.append(cases.actual, actual),
        answer=np.concatenate([cases.answer, answer.astype(cases.answer.dtype)]),
        weight=np.append(weight, np.zeros(len(actual))),
    )
