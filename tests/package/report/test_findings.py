import re

import numpy as np
import pytest
from scipy.special import expit, logit

import mlmetrics as mm
from mlmetrics._core.inputs import Reading
from mlmetrics._report.calibration import is_poor
from mlmetrics._report.sample import read_sample

from .report_cases import NOISE, P, Y, calibrated


def chapters(finding):
    return [int(number) for number in re.findall(r"chapter (\d+)", finding)]


def test_a_good_model_has_no_findings_and_the_report_says_what_that_means():
    result = mm.report(Y, P, by=NOISE < 0.5)
    assert result.findings == []
    assert "They cannot see most leakage" in " ".join(repr(result).split())


@pytest.mark.parametrize(
    ("scores", "expected"),
    [
        (NOISE, {"than guessing": [5], "majority": [2], "poor calibration": [12]}),
        (1 - P, {"backwards": [5], "majority": [2], "poor calibration": [12]}),
        (P * 10 - 4.5, {"pass threshold=": [12]}),
        (P / 3, {"flags no case": [2, 13], "Recalibrate": [12]}),
        (np.where(Y, 0.99, 0.01), {"perfectly": [9]}),
        (np.where(P < 0.1, 0, P), {"log loss is infinite": [12]}),
        (np.full(len(Y), Y.mean()), {"than guessing": [5], "flags no case": [2]}),
    ],
)
def test_each_fault_is_named_with_its_chapter(scores, expected):
    findings = mm.report(Y, scores).findings
    assert len(findings) == len(expected)
    for finding, (words, to_read) in zip(findings, expected.items(), strict=True):
        assert words in finding
        assert chapters(finding) == to_read


@pytest.mark.parametrize(("label", "kind"), [(True, "positives"), (False, "negatives")])
def test_a_class_is_too_small_below_30_cases(label, kind):
    def findings(size):
        keep = (label != Y) | (np.cumsum(label == Y) <= size)
        return " ".join(mm.report(Y[keep], P[keep]).findings)

    assert f"too few {kind} for firm conclusions: only 29" in findings(29)
    assert "too few" not in findings(30)


def test_a_threshold_that_gives_up_accuracy_to_save_cost_is_not_blamed():
    y, p = calibrated(5000, centre=-3)
    assert mm.confusion_at(y, p, 0.1).accuracy < 1 - y.mean()
    assert mm.report(y, p, threshold=0.1).findings == []


def test_a_rare_but_certain_flag_is_not_taken_for_guessing():
    y, p = np.arange(5100) < 100, np.where(np.arange(5100) < 10, 0.9, 0.02)
    assert mm.report(y, p).findings == []


def test_predicted_labels_beside_scores_are_called_hard_labels():
    (finding,) = mm.report(Y, {"scores": P, "flags": P >= 0.5}).findings
    assert finding.startswith("'flags' has hard labels")


def test_scores_with_no_place_to_cut_get_only_what_needs_none():
    result = mm.report(Y, P * 100, by=NOISE < 0.5)
    assert list(result.summary.loc["model"].index) == ["roc_auc", "average_precision"]
    assert "Confusion matrix" not in repr(result)


def test_a_finding_names_the_model_that_it_is_about():
    findings = mm.report(Y, {"good": P, "flipped": 1 - P}).findings
    assert {finding.split()[0] for finding in findings} == {"'flipped'"}


def near_copy(y, wrong):
    noise = np.random.default_rng(2).uniform(0, 0.02, len(y))
    return np.where(y ^ (np.arange(len(y)) < wrong), 0.99 - noise, 0.01 + noise)


@pytest.mark.parametrize(("wrong", "rival"), [(6, True), (6, False), (60, True)])
def test_a_near_copy_of_the_label_raises_the_question_of_a_leak(wrong, rival):
    y, p = calibrated(3000)
    scores = {"leaky": near_copy(y, wrong)} | ({"honest": p} if rival else {})
    (finding,) = mm.report(y, scores).findings
    assert finding.startswith("'leaky' separates the classes almost perfectly")
    assert "Did the label leak?" in finding
    assert ("for 'honest'" in finding) == rival


def test_a_very_good_model_is_not_doubted_for_beating_a_guess():
    y, _ = calibrated(3000)
    scores = {"good": near_copy(y, 60), "guess": np.full(3000, y.mean())}
    assert 0.97 < mm.roc_auc(y, scores["good"]) < 0.99
    assert "leak" not in " ".join(mm.report(y, scores).findings)


def poorly_calibrated(y, p, **design):
    sample = read_sample(y, p, Reading(), **design)
    return is_poor(sample, sample.models[0].forecasts, np.ones(len(y), bool))


@pytest.mark.parametrize(("n", "centre"), [(40, 0), (300, -4)])
def test_calibrated_probabilities_are_seldom_called_poor(n, centre):
    samples = (calibrated(n, centre, seed) for seed in range(1, 101))
    # At a rate of 1%, more than 4 alarms in 100 has a chance of 0.003.
    assert sum(poorly_calibrated(*sample) for sample in samples) <= 4


def test_the_size_of_a_calibration_error_is_recovered_and_a_small_one_is_let_be():
    rng = np.random.default_rng(0)
    truth = rng.uniform(0.2, 0.7, 20_000)
    y = rng.random(len(truth)) < truth
    (finding,) = (f for f in mm.report(y, truth + 0.1).findings if "calibration" in f)
    size = re.search(r"calibration error is (0\.\d+)", finding)[1]
    assert float(size) == pytest.approx(0.1, abs=0.01)
    assert not poorly_calibrated(y, truth + 0.03)


@pytest.mark.parametrize("slope", [0.5, 2.5])
def test_timid_or_extreme_probabilities_are_poor_though_their_mean_is_right(slope):
    y, p = calibrated(1000, centre=0)
    assert poorly_calibrated(y, expit(slope * logit(p)))


def test_calibration_is_judged_with_the_weights():
    y, p = calibrated(8000)
    kept = y | (np.arange(8000) % 10 == 0)
    assert poorly_calibrated(y[kept], p[kept])
    assert not poorly_calibrated(
        y[kept], p[kept], sample_weight=np.where(y, 1, 10)[kept]
    )


def test_copies_of_a_case_are_no_evidence_of_poor_calibration():
    y, p = (values.repeat(30) for values in calibrated(60))
    assert poorly_calibrated(y, p)
    assert not poorly_calibrated(y, p, groups=np.arange(60).repeat(30))
