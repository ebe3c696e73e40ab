"""The reference of ex4_knn, against scikit-learn and scipy."""

import runpy
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

from tests.conftest import ROOT

reference = SimpleNamespace(**runpy.run_path(str(ROOT / "solutions/ex4_knn.py")))
rng = np.random.default_rng(0)
X_train, X = rng.normal(size=(25, 3)), rng.normal(size=(40, 3))
LABELS, TARGETS = rng.choice([2, 5, 9], 25), rng.normal(size=25)


def test_distances():
    assert reference.distances(X_train, X) == pytest.approx(cdist(X, X_train))


@pytest.mark.parametrize("k", [1, 4, 7, 25])
@pytest.mark.parametrize(
    ("predict", "model", "y"),
    [
        (reference.knn_predict, KNeighborsClassifier, LABELS),
        (reference.knn_regress, KNeighborsRegressor, TARGETS),
    ],
    ids=["classes", "regression"],
)
def test_predictions(predict, model, y, k):
    assert predict(X_train, y, X, k) == pytest.approx(
        model(k, algorithm="kd_tree").fit(X_train, y).predict(X)
    )
