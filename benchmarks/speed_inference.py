"""Subgroups, comparisons, the report and a figure, beside what they replace."""

from collections.abc import Callable
from functools import partial
from typing import Any

import matplotlib
import numpy as np
from fairlearn.metrics import MetricFrame, false_positive_rate
from scipy import special
from sklearn import metrics as sk

import mlmetrics as mm

from .speed_scaling import saved_report, shown
from .speed_tools import Work, cases, duration, figure, peak_bytes, timed
from .tables import Rows

RESAMPLES = 2_000
PEER_RESAMPLES = 20


def race(name: str, peer: str, ours: Work, theirs: Callable[[int], Any]) -> list[str]:
    """Time the peer on a few resamples, and scale up only what they add to its time."""
    own, few, more = timed(
        ours, partial(theirs, PEER_RESAMPLES // 4), partial(theirs, PEER_RESAMPLES)
    )
    np.testing.assert_allclose(more.answer, own.answer, atol=1e-9, err_msg=name)
    each = (more.seconds - few.seconds) / (PEER_RESAMPLES - PEER_RESAMPLES // 4)
    seconds = more.seconds + each * (RESAMPLES - PEER_RESAMPLES)
    return [name, duration(own.seconds), peer, f"{figure(seconds / own.seconds)}x"]


def race_subgroups(name: str, weighted: bool) -> list[str]:
    y, score = cases(100_000)
    rng = np.random.default_rng(1)
    flagged, by = (score >= 0.2).astype(int), rng.integers(8, size=len(y))
    weight = rng.random(len(y)) if weighted else None

    def ours() -> Any:
        table = mm.by_group("fpr", y, flagged, by, sample_weight=weight, progress=False)
        return table["value"].to_numpy()

    def theirs(resamples: int) -> Any:
        return MetricFrame(
            metrics=false_positive_rate,
            y_true=y,
            y_pred=flagged,
            sensitive_features=by,
            sample_params={"sample_weight": weight},
            n_boot=resamples,
            ci_quantiles=[0.025, 0.975],
            random_state=0,
        ).by_group.to_numpy()

    return race(name, "fairlearn's `MetricFrame`", ours, theirs)


def race_comparison(
    name: str, metric: str, peer: Callable[..., float], *columns: Any, **design: Any
) -> list[str]:
    y, a, b = columns
    unit = design.get("groups", np.arange(len(y)))
    weight = design.get("sample_weight")

    def difference(rows: np.ndarray) -> float:
        options = {"sample_weight": None if weight is None else weight[rows]}
        return peer(y[rows], a[rows], **options) - peer(y[rows], b[rows], **options)

    def loop(resamples: int) -> float:
        rng, units, rows = np.random.default_rng(0), unit.max() + 1, np.arange(len(y))
        for _ in range(resamples):
            times = np.bincount(rng.integers(units, size=units), minlength=units)
            difference(np.repeat(rows, times[unit]))
        return difference(rows)

    def ours() -> float:
        return mm.compare(metric, y, a, b, progress=False, **design).difference

    return race(name, "a paired loop over scikit-learn", ours, loop)


def inference() -> Rows:
    yield ["Work", "mlmetrics", "Against", "Ratio"]
    yield race_subgroups("`by_group`, FPR, 100,000 rows, 8 subgroups", weighted=False)
    yield race_subgroups("The same, with weights", weighted=True)
    rng = np.random.default_rng(1)
    y, *guesses = rng.integers(10, size=(3, 50_000))
    a, b = np.where(rng.random((2, len(y))) < 0.8, y, guesses)
    name = "`compare`, macro F1, 50,000 rows, 10 classes"
    macro_f1 = partial(sk.f1_score, average="macro")
    yield race_comparison(name, "f1_macro", macro_f1, y, a, b)
    y, a = cases(100_000)
    b = a + rng.normal(0, 0.02, len(y))
    design = {"sample_weight": rng.random(len(y)), "groups": np.arange(len(y)) % 5000}
    name = "`compare`, AUC, 100,000 weighted rows in 5,000 clusters"
    yield race_comparison(name, "roc_auc", sk.roc_auc_score, y, a, b, **design)


def whole_pages() -> Rows:
    matplotlib.use("Agg")
    y, score = cases(1_000_000)
    rng = np.random.default_rng(1)
    by, many = rng.integers(4, size=len(y)), rng.integers(100, size=50_000)
    works: dict[str, Work] = {
        "`bootstrap` of AUC, 1 million rows": partial(
            mm.bootstrap, "roc_auc", y, score
        ),
        "`bootstrap` of average precision, 1 million rows": partial(
            mm.bootstrap, "average_precision", y, score
        ),
        "`bootstrap` of the partial AUC, 100,000 rows": partial(
            mm.bootstrap, partial(mm.roc_auc, max_fpr=0.1), *cases(100_000)
        ),
        "`by_group`, average precision, 50,000 rows, 100 subgroups": partial(
            mm.by_group, "average_precision", *cases(50_000), many
        ),
        "`report`, 1 million rows, 4 subgroups, saved": partial(
            saved_report, y, score, by=by
        ),
        "`explore.calibration`, 1 million rows": partial(
            shown, "calibration", y, score
        ),
    }
    yardstick, *times = timed(partial(sk.roc_auc_score, y, score), *works.values())
    yield ["Work", "Time", "In calls of `roc_auc_score` on 1 million rows"]
    for name, own in zip(works, times, strict=True):
        yield [name, duration(own.seconds), figure(own.seconds / yardstick.seconds)]


def memory() -> Rows:
    """Set the peak of extra memory against the size of the input, at the limits."""
    yield ["Work", "Input", "Peak", "Ratio"]
    rng = np.random.default_rng(1)
    y = rng.integers(1000, size=50_000)
    a, b = special.softmax(rng.standard_normal((2, len(y), 1000), np.float32), axis=2)
    binary, by = cases(1_000_000), rng.integers(100, size=1_000_000)
    works: dict[str, partial[Any]] = {
        "`bootstrap`, `roc_auc_ovr`, 1,000 classes, 50,000 rows": partial(
            mm.bootstrap, "roc_auc_ovr", y, a, classes=range(1000)
        ),
        "`compare`, the same": partial(
            mm.compare, "roc_auc_ovr", y, a, b, classes=range(1000)
        ),
        "`by_group`, FPR, 100 subgroups, 1 million rows": partial(
            mm.by_group, "fpr", *binary, by
        ),
    }
    for name, work in works.items():
        size, peak = sum(x.nbytes for x in work.args[1:]), peak_bytes(work)
        yield [
            name,
            f"{size / 1e6:,.0f} MB",
            f"{peak / 1e6:,.0f} MB",
            f"{peak / size:.1f}x",
        ]
