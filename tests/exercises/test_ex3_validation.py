"""The reference of ex3_validation, against scikit-learn's pipelines."""

import runpy
from types import SimpleNamespace

import numpy as np
import pytest
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV, PredefinedSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from tests.conftest import ROOT

reference = SimpleNamespace(**runpy.run_path(str(ROOT / "solutions/ex3_validation.py")))
SCORING = "neg_mean_squared_error"


def test_normalising():
    X_train, X = np.random.default_rng(0).normal(3, [1, 10, 0], (2, 6, 3))
    assert reference.normalise(X_train, X + 1) == pytest.approx(
        StandardScaler().fit(X_train).transform(X + 1)
    )


def test_the_whole_search():
    rng = np.random.default_rng(1)
    X = rng.normal(5, [1, 10, 0.1], (17, 3))
    y, fold, alphas = X[:, 0] + rng.normal(size=17), reference.assign_folds(17, 3), [0.01, 3, 300]
    pipeline = make_pipeline(StandardScaler(), Ridge())
    search = GridSearchCV(pipeline, {"ridge__alpha": alphas}, scoring=SCORING, cv=PredefinedSplit(fold)).fit(
        X, y
    )
    learners = [lambda Z, labels, held, a=alpha: Ridge(a).fit(Z, labels).predict(held) for alpha in alphas]
    errors = np.array([reference.cross_validate(learn, X, y, fold) for learn in learners])
    scores = np.column_stack([search.cv_results_[f"split{k}_test_score"] for k in range(3)])
    assert errors == pytest.approx(-scores)
    assert reference.choose(alphas, errors) == search.best_params_["ridge__alpha"]


def test_the_sample():
    scores = cross_val_score(DummyRegressor(), np.zeros((4, 1)), [2, 8, 1, 5], scoring=SCORING, cv=2)
    assert reference.fold_errors == pytest.approx(-scores)
