"""The reference of ex1_losses, against scikit-learn, scipy and brute force."""

import runpy
from types import SimpleNamespace

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics

from grader.formulas.evaluate.numeric import evaluate
from grader.formulas.read.answers import parse
from tests.conftest import ROOT

reference = SimpleNamespace(**runpy.run_path(str(ROOT / "solutions/ex1_losses.py")))
RISKS = {
    "zero_one": metrics.zero_one_loss,
    "l1": metrics.mean_absolute_error,
    "l2": metrics.mean_squared_error,
}


def test_risks():
    y_hat, y = np.random.default_rng(0).integers(-3, 4, (2, 30))
    assert reference.empirical_risks(y_hat, y) == pytest.approx([risk(y, y_hat) for risk in RISKS.values()])


def test_multilabel_risks():
    Y_hat, Y = np.random.default_rng(1).integers(0, 2, (2, 30, 3))
    expected = metrics.zero_one_loss(Y, Y_hat), metrics.hamming_loss(Y, Y_hat)
    assert reference.multilabel_risks(Y_hat, Y) == pytest.approx(expected)


@pytest.mark.parametrize(("place", "loss"), list(enumerate(RISKS)))
def test_no_constant_beats_the_best(place, loss):
    y = np.array([4, 1, 16, 1, 3])
    risks = [RISKS[loss](y, np.full(5, c)) for c in range(17)]
    assert reference.best_constant(y, loss) == reference.constants[place] == np.argmin(risks)
    assert reference.least_risks[place] == pytest.approx(min(risks))


def test_the_l1_predictor_is_the_median():
    assert evaluate(parse(reference.l1_predictor), {"x": 2.5}) == pytest.approx(
        stats.expon(scale=2.5).median()
    )


def test_decisions_flip_at_the_threshold():
    ill = evaluate(parse(reference.threshold), {"a": 2.0, "b": 7.0}) + np.array([-1e-6, 1e-6])
    assert reference.decide(np.c_[1 - ill, ill], np.array([[0, 7], [2, 0]])).tolist() == [0, 1]
