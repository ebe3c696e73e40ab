"""The references of the tree, the kernel SVM and the classifying network, against scikit-learn and differences."""

import runpy
from types import SimpleNamespace

import numpy as np
import pytest
from sklearn.metrics import log_loss
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from tests.conftest import ROOT

tree, svm, network = (
    SimpleNamespace(**runpy.run_path(str(ROOT / f"solutions/{name}.py")))
    for name in ("ex4_tree_classifier", "ex6_kernel_svm", "ex10_classifier")
)


@pytest.mark.parametrize("depth", [1, 2, 3])
def test_the_tree(depth):
    rng = np.random.default_rng(1)
    X, T = rng.normal(size=(150, 3)), rng.normal(size=(200, 3))
    y = np.digitize(X @ [1, -1, 0.5] + 0.5 * rng.normal(size=150), [-0.7, 0.7])
    model = tree.TreeClassifier(depth)
    model.fit(X, y)
    assert (
        model.predict(T) == DecisionTreeClassifier(max_depth=depth, random_state=0).fit(X, y).predict(T)
    ).all()


def test_the_tree_that_is_grown_by_hand(course, sandbox):
    data = course.plan("ex4_tree_classifier", sandbox=sandbox).datasets["D"].columns
    fitted = DecisionTreeClassifier().fit(data["X"], data["y"]).tree_
    assert fitted.threshold[fitted.feature >= 0].tolist() == tree.two_thresholds


@pytest.mark.parametrize(("C", "sigma"), [(1, 0.7), (5, 1.4)])
def test_the_kernel_svm(C, sigma):
    rng = np.random.default_rng(2)
    X, T, y = rng.normal(size=(20, 2)), rng.normal(size=(30, 2)), rng.choice([-1, 1], 20)
    model = SVC(C=C, gamma=1 / (2 * sigma**2), tol=1e-8).fit(X, y)
    assert svm.scores(X, y, T, C, sigma) == pytest.approx(model.decision_function(T), abs=1e-4)


def test_the_dual_that_is_solved_by_hand():
    X, y = [[1, 1], [-1, -1], [1, -1], [-1, 1]], [1, 1, -1, -1]
    models = [SVC(C=C, kernel="poly", degree=2, gamma=1, coef0=1, tol=1e-8).fit(X, y) for C in (1, 0.05)]
    assert [np.abs(model.dual_coef_).mean() for model in models] == pytest.approx(svm.best_weights)
    assert models[0].decision_function([[2, 3]]) == pytest.approx([svm.new_score])


def test_the_network_s_gradients_are_the_slopes_of_the_cross_entropy():
    rng = np.random.default_rng(3)
    X, y, shapes = rng.normal(size=(7, 2)), rng.integers(0, 3, 7), [(4, 2), 4, (3, 4), 3]
    parameters, directions = ([rng.normal(size=shape) for shape in shapes] for _ in range(2))

    def loss(step):
        moved = (value + step * direction for value, direction in zip(parameters, directions, strict=True))
        return log_loss(y, network.class_probabilities(X, *moved), labels=range(3))

    slope = sum(map(np.vdot, network.network_gradients(X, y, *parameters), directions))
    assert slope == pytest.approx((loss(1e-6) - loss(-1e-6)) / 2e-6)


@pytest.mark.parametrize(
    ("right", "wrong", "hint"),
    [
        ("np.random.normal(size=", "np.zeros(shape=", "are the same"),
        ("range(200)", "range(2)", "take more steps"),
    ],
)
def test_a_network_that_has_not_learned_is_told_why(grade_source, right, wrong, hint):
    source = (ROOT / "solutions/ex10_classifier.py").read_text("utf-8").replace(right, wrong)
    result = grade_source("ex10_classifier", source, only=["train_network"])["train_network"]
    (said,) = (note.hint.en for note in result.feedback if note.hint)
    assert result.score == 0 and hint in said
