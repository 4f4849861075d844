import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from sklearn import metrics

import mlmetrics as mm

from .report_cases import NOISE, P, Y, many_classes, rows

TRUTH, TABLE = many_classes()
CLASSES = list(TABLE)
TOP = TABLE.idxmax(axis=1).to_numpy()


@pytest.fixture(scope="module")
def result():
    return mm.report(TRUTH, TABLE, by=NOISE < 0.5)


def oracle(predicted, table, weight=None):
    return {
        name: function(TRUTH, answers, sample_weight=weight, **options)
        for name, function, answers, options in [
            ("accuracy", metrics.accuracy_score, predicted, {}),
            ("balanced_accuracy", metrics.balanced_accuracy_score, predicted, {}),
            ("f1_macro", metrics.f1_score, predicted, {"average": "macro"}),
            ("kappa", metrics.cohen_kappa_score, predicted, {}),
            ("mcc", metrics.matthews_corrcoef, predicted, {}),
            ("roc_auc_ovr", metrics.roc_auc_score, table, {"multi_class": "ovr"}),
            ("brier_score", metrics.brier_score_loss, table, {}),
            ("log_loss", metrics.log_loss, table, {}),
        ]
    }


def test_a_frame_of_the_classes_is_one_model_with_the_right_values(result):
    assert result.summary.loc["model", "value"].to_dict() == pytest.approx(
        oracle(TOP, TABLE)
    )
    assert result.findings == []


def test_baselines_are_what_a_constant_forecast_gets(result):
    shares = pd.Series(TRUTH).value_counts(normalize=True)
    expected = oracle([shares.idxmax()] * 600, np.tile(shares[CLASSES], (600, 1)))
    expected["f1_macro"] = 1 / 5  # guessing does better than one answer for all
    assert result.summary.loc["model", "baseline"].to_dict() == pytest.approx(expected)


def test_each_class_has_its_precision_recall_and_f1(result):
    expected = np.transpose(metrics.precision_recall_fscore_support(TRUTH, TOP)[:3])
    table = rows(result, "Classes")
    shown = [[float(cell.text) for cell in table[name][1:]] for name in CLASSES]
    assert shown == pytest.approx(expected, abs=5e-4)


def test_the_most_confused_pair_comes_first(result):
    mistakes = pd.DataFrame({"a": TRUTH, "p": TOP}).query("a != p").value_counts()
    shown = rows(result, "Most confused pairs")
    assert [int(row[1].text) for row in shown.values()] == mistakes[:10].tolist()
    assert all(
        int(r[1].text) == mistakes[tuple(n.split(" → "))] for n, r in shown.items()
    )


def test_top_class_calibration_is_measured_and_drawn(result):
    ece = rows(result, "Top-class calibration")["model"][3].text
    assert ece == f"{mm.calibration_error(TRUTH, TABLE):.3f}"
    (image,) = BeautifulSoup(result._repr_html_(), "html.parser")("img")
    assert image["alt"].startswith("Reliability diagram of the top class")


def test_tables_and_labels_may_be_mixed_weighted_and_in_any_order():
    scores = {"frame": TABLE[CLASSES[::-1]], "array": TABLE.to_numpy(), "labels": TOP}
    result = mm.report(TRUTH, scores, classes=CLASSES, sample_weight=NOISE)
    expected = oracle(TOP, TABLE, NOISE)
    for name in scores:
        values = result.summary.loc[name, "value"].to_dict()
        assert len(values) == (5 if name == "labels" else 8)
        assert values == pytest.approx({metric: expected[metric] for metric in values})
    assert "Not checked for 'labels'" in " ".join(repr(result).split())


SHARP = TABLE**4


@pytest.mark.parametrize(
    ("scores", "words"),
    [
        (SHARP.div(SHARP.sum(axis=1), axis=0), "poor calibration"),
        (np.log(TABLE), "not probabilities"),
        (TABLE.set_axis(np.roll(CLASSES, 1), axis=1), "worse than guessing"),
        (TOP[::-1], "no better than guessing"),
        (np.full(600, "ant"), "no better than the majority rule"),
        (np.where(TOP == "eel", "ant", TOP), "never predicts 'eel'"),
        (np.where(np.arange(600) < 3, "ant", TRUTH), "Did the label leak?"),
        (np.where(NOISE < 0.1, "unsure", TOP), "'unsure', which no case really is"),
        (np.where(NOISE < 0.5, TOP[::-1], TOP), "guessing in the subgroup 'True'"),
    ],
)
def test_each_fault_is_found(scores, words):
    result = mm.report(TRUTH, scores, by=NOISE < 0.5)
    assert words in " ".join(result.findings)
    assert "nan" not in repr(result).split()


def test_invalid_answers_count_as_wrong_on_request():
    answers = np.where(NOISE < 0.05, None, np.where(NOISE < 0.1, "unsure", TOP))
    result = mm.report(TRUTH, answers, unknown="wrong")
    accuracy = result.summary.loc[("model", "accuracy"), "value"]
    assert accuracy == pytest.approx(np.mean(answers == TRUTH))
    assert f"no valid answer in {np.sum(NOISE < 0.1)} of the 600" in result.findings[0]
    assert list(rows(result, "Classes")) == CLASSES
    assert not BeautifulSoup(result._repr_html_(), "html.parser")("img")


@pytest.mark.parametrize("invalid", [0, 0.1])
def test_predicted_words_for_two_classes_keep_their_rates(invalid):
    truth, said = (np.where(rows, "fraud", "legit") for rows in (Y, P >= 0.5))
    said = np.where(invalid > NOISE, "?", said)
    unknown = "wrong" if invalid else "refuse"
    result = mm.report(truth, said, pos_label="fraud", unknown=unknown, by=NOISE < 0.5)
    values = result.summary.loc["model", "value"]
    assert values["recall"] == pytest.approx(np.mean(said[Y] == "fraud"))
    assert values["precision"] == pytest.approx(np.mean(Y[said == "fraud"]))
    tp = rows(result, "Confusion matrix")["fraud"][2]
    assert (int(tp.text), tp.detail[:2]) == (np.sum(said[Y] == "fraud"), "TP")


def test_of_very_many_classes_the_worst_are_shown():
    truth, table = many_classes(1200, range(120))
    result = mm.report(truth, table.to_numpy(), classes=range(120))
    f1 = metrics.f1_score(truth, table.idxmax(axis=1), average=None)
    shown = [float(row[3].text) for row in rows(result, "Classes").values()]
    assert shown == pytest.approx(np.sort(f1)[:20], abs=5e-4)
    assert "AUC is left out" in " ".join(repr(result).split())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"scores": TABLE.to_numpy()}, "classes=model.classes_"),
        ({"scores": TABLE.add_prefix("p_")}, "name the columns"),
        ({"scores": TABLE.drop(columns="eel")}, "y_true has 'eel'"),
        ({"scores": NOISE}, "third label"),
        ({"threshold": 0.3}, "nothing to cut"),
        ({"pos_label": "ant"}, "pos_label is for two classes"),
        ({"y_true": ["ant"] * 600, "scores": ["ant"] * 600}, "only one class"),
        ({"scores": {"a": TOP, "b": TOP[1:]}}, "has 599"),
    ],
)
def test_bad_input_is_refused(arguments, message):
    with pytest.raises(mm.InputError, match=message):
        mm.report(**{"y_true": TRUTH, "scores": TABLE} | arguments)
