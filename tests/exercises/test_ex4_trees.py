"""The reference of ex4_trees, against scikit-learn."""

import runpy
from types import SimpleNamespace

import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from tests.conftest import ROOT

reference = SimpleNamespace(**runpy.run_path(str(ROOT / "solutions/ex4_trees.py")))


def stump(X, y, criterion="gini"):
    """The root's impurity, its threshold, and the score of its split."""
    tree = DecisionTreeClassifier(criterion=criterion, max_depth=1, random_state=0).fit(X, y).tree_
    return tree.impurity[0], tree.threshold[0], np.average(tree.impurity[1:], weights=tree.n_node_samples[1:])


@pytest.mark.parametrize("seed", range(3))
def test_impurities_and_the_best_split(seed):
    rng = np.random.default_rng(seed)
    X, y = rng.integers(-5, 6, (25, 3)), rng.choice([1, 4, 6], 25)
    gini, _, least = stump(X, y)
    assert reference.gini(y) == pytest.approx(gini)
    assert reference.entropy(y) == pytest.approx(stump(X, y, "entropy")[0])
    j, t = reference.best_split(X, y)
    assert reference.score(reference.gini, y, X[:, j] <= t) == pytest.approx(least)


@pytest.mark.parametrize("depth", [1, 2, 3, 20])
def test_regression_trees(depth):
    rng = np.random.default_rng(depth)
    x_train, y_train, x = rng.permutation(20), rng.normal(size=20), np.arange(-1, 21, 0.25)
    expected = DecisionTreeRegressor(max_depth=depth).fit(x_train[:, None], y_train).predict(x[:, None])
    assert reference.tree_regress(x_train, y_train, x, depth) == pytest.approx(expected)


def test_the_sample():
    X, y = np.arange(1, 9)[:, None], [0, 1, 0, 0, 0, 1, 2, 1]
    assert reference.root_impurity == pytest.approx([stump(X, y)[0], stump(X, y, "entropy")[0]])
    assert reference.root_split == pytest.approx(stump(X, y)[1:])
