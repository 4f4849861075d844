import numpy as np
import pytest
from sklearn import metrics

import mlmetrics as mm

from .report_cases import NOISE, P, Y, rows

WEIGHT = np.where(Y, 1, 10) * (NOISE > 0.05)
CLUSTER = np.arange(600) // 4
SIDE = np.where(NOISE < 0.5, "left", "right")
DESIGN = {"sample_weight": WEIGHT, "groups": CLUSTER}
SAME = {"progress": False, **DESIGN}


@pytest.fixture(scope="module")
def result():
    return mm.report(Y, {"a": P, "b": NOISE}, by=SIDE, **DESIGN)


def text_of(result):
    return " ".join(repr(result).split())


def test_every_interval_is_that_of_the_bootstrap_with_the_same_design(result):
    for metric, row in result.summary.loc["a"].iterrows():
        expected = mm.bootstrap(metric, Y, P, **SAME)
        assert row["method"] == expected.method
        assert tuple(row[:3]) == (expected.value, expected.low, expected.high)


def test_counts_and_baselines_are_weighted(result):
    prevalence = np.average(Y, weights=WEIGHT)
    assert result.summary.loc[("a", "precision"), "baseline"] == pytest.approx(
        prevalence
    )
    table = rows(result, "Confusion matrix")  # that of the last model
    shown = [[cell.text for cell in table[c][1:]] for c in ("False", "True")]
    matrix = metrics.confusion_matrix(Y, NOISE >= 0.5, sample_weight=WEIGHT)
    assert shown == [[f"{n:,.0f}" for n in row] for row in matrix]
    assert f"weights add up to {WEIGHT.sum():,}" in text_of(result)


def test_comparisons_and_subgroups_have_the_design(result):
    gap = mm.compare("roc_auc", Y, P, NOISE, **SAME)
    cell = rows(result, "Comparisons")["a minus b"][1]
    assert cell.detail.startswith(f"{gap.low:.3f} to {gap.high:.3f}")
    left = mm.by_group("roc_auc", Y, NOISE, SIDE, **SAME).loc["left"]
    assert rows(result, "Subgroups")["left"][
        1
    ].detail == "{low:.3f} to {high:.3f}".format(**left)


def test_the_plots_are_drawn_from_weighted_cases(result, monkeypatch):
    plots = []
    monkeypatch.setattr("mlmetrics._report.figures._png", plots.append)
    result._repr_html_()
    scores = {"a": P, "b": NOISE}
    for plot, name in zip(
        plots, ["roc", "precision_recall", "reliability"], strict=True
    ):
        expected = getattr(mm.plots, name)(Y, scores, sample_weight=WEIGHT / 10).data
        y = {"roc": "tpr", "precision_recall": "precision"}.get(name, "observed")
        assert plot.data[y].to_numpy() == pytest.approx(expected[y].to_numpy())


def test_the_scale_of_the_weights_changes_no_result():
    one, tiny = (mm.report(Y, P, sample_weight=WEIGHT * s) for s in (1, 2.0**-600))
    assert one.summary.equals(tiny.summary)
    assert one.findings == tiny.findings


def test_few_clusters_are_a_finding():
    findings = mm.report(Y, P, groups=np.arange(600) % 8, by=SIDE).findings
    assert findings[0].startswith("There are too few clusters")


def test_a_few_heavy_rows_are_a_finding():
    weight = np.where(Y & (NOISE < 0.05), 1000, 1)
    findings = mm.report(Y, P, sample_weight=weight).findings
    assert findings[0].startswith("A few rows carry most of the weight of True")


def test_an_inverted_subgroup_of_8_clusters_is_the_one_named():
    odd = CLUSTER // 3 < 8
    findings = mm.report(
        Y, np.where(odd, 1 - P, P), groups=CLUSTER // 3, by=np.where(odd, "odd", SIDE)
    ).findings
    assert "ranks the cases backwards in the subgroup 'odd'" in " ".join(findings)
    assert "'left'" not in " ".join(findings)
