import numpy as np
import pandas as pd
import pytest
from matplotlib.text import Text
from sklearn.dummy import DummyClassifier
from sklearn.naive_bayes import GaussianNB

import mlmetrics as mm

rng = np.random.default_rng(0)
Y = rng.random(60) < 0.3
X = rng.normal(size=(60, 2)) + Y[:, None]


def texts(plot):
    return {text.get_text() for text in plot.draw().findobj(Text)}


def test_a_multiclass_matrix_has_actual_classes_in_rows():
    labels = ["$5-$10", "<b>", "never"]
    counts = mm.multiclass_confusion(
        ["$5-$10"] * 4 + ["<b>"], ["$5-$10"] + ["<b>"] * 4, classes=labels
    )
    cells = mm.plots.confusion(counts).data.set_index(["actual", "predicted"])
    assert cells.loc[(0, 1), ["value", "share", "text"]].tolist() == [3, 0.75, "3"]
    drawn = texts(mm.plots.confusion(counts, normalize="true"))
    assert {r"\$5-\$10", "<b>", "75.0%", "undefined"} <= drawn


def test_a_large_matrix_keeps_its_cells_and_drops_its_numbers():
    y = np.arange(200)
    plot = mm.plots.confusion(mm.multiclass_confusion(y, y))
    assert plot.data["value"].sum() == 200
    assert len(plot.draw().findobj(Text)) < 300


def guesses(names):
    rng = np.random.default_rng(0)
    prob = rng.dirichlet(np.ones(len(names)), 10 * len(names))
    return np.tile(names, 10), pd.DataFrame(prob, columns=names)


@pytest.mark.parametrize("names", [list("cab"), list("jihgfedcba")])
def test_each_class_gets_its_own_roc_curve(names):
    y, prob = guesses(names)
    points = mm.plots.multiclass_roc(y, prob).data
    assert points["model"].unique().tolist() == names
    for label, curve in points.groupby("model", observed=True):
        area = np.trapezoid(curve["tpr"], curve["fpr"])
        assert area == pytest.approx(mm.roc_auc(y == label, prob[label]))

    ordered = pd.Categorical(y, sorted(names), ordered=True)
    points = mm.plots.multiclass_roc(ordered, prob).data
    assert points["model"].unique().tolist() == sorted(names)


def test_many_classes_get_a_panel_each_under_their_name_and_auc():
    y, prob = guesses(["$5-$10", "<b>", *"abcd"])
    figure = mm.plots.multiclass_roc(y, prob).draw()
    assert len(figure.axes) == 6
    auc = mm.roc_auc(y == "$5-$10", prob["$5-$10"])
    assert f"\\$5-\\$10\nAUC {auc:.3f}" in {t.get_text() for t in figure.findobj(Text)}


def test_folds_are_points_under_their_summary():
    result = mm.cross_validate(GaussianNB(), X, Y, metrics=["roc_auc", "accuracy"])
    plot = mm.plots.folds(result)
    assert plot.data["value"].tolist() == result.folds.T.to_numpy().ravel().tolist()
    mean, std = result.summary.loc["roc_auc"]
    assert f"roc_auc: mean {mean:.3f}, standard deviation {std:.3f}" in texts(plot)


def test_undefined_folds_are_counted():
    result = mm.cross_validate(DummyClassifier(), X, Y, metrics=["f1", "precision"])
    assert "precision: not finite in 5 of 5 folds" in texts(mm.plots.folds(result))


def test_features_are_drawn_strongest_first_and_the_rest_counted():
    table = mm.feature_auc({"flat": np.ones(60), "$a$": X[:, 0], "b": ~Y}, Y)
    plot = mm.plots.features(table.sort_index(), top=2)
    assert plot.data["feature"].tolist() == ["b", "$a$"]
    assert {r"\$a\$", "lower in positives", "The strongest 2 of 3"} <= texts(plot)
    assert "neither" in texts(mm.plots.features(table.loc[["flat"]]))


def test_refusals():
    with pytest.raises(mm.InputError, match=r"result of mm\.cross_validate"):
        mm.plots.folds(pd.DataFrame({"roc_auc": [0.7]}))
    with pytest.raises(mm.InputError, match=r"result of mm\.feature_auc"):
        mm.plots.features(pd.DataFrame(X))
    with pytest.raises(mm.InputError, match="at most 20 curves"):
        mm.plots.multiclass_roc(range(21), np.eye(21), classes=range(21))
