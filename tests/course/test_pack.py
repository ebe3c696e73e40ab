"""A pack of each released format still opens, and still grades."""

from pathlib import Path

import pytest

from grader.course import find_course
from grader.engine.tasks import task_for
from grader.render.starter import starter_source

PACK = find_course(Path(__file__).with_name("format_1.gradepack"))


@pytest.mark.parametrize(
    ("exercise", "answer", "status"),
    [
        ("ex2_1", "gradient = '2/N X^T (X theta - y)'", "passed"),
        ("ex2_1", "gradient = 'X^T (X theta - y)'", "failed"),
        ("ex2_1", "gradient = '∇L = 2/N X^T (ŷ - y), where ŷ = Xθ'", "passed"),
        ("ex2_1", "theta_star = '-theta = (X^T X)^-1 X^T y'", "failed"),
        ("ex2_1", "def lls_gradient(X, y, theta): return 2 * X.T @ (X @ theta - y) / len(y)", "passed"),
        ("ex2_2", "def phi_linear(x): return [[1, v] for v in x]", "passed"),
        ("ex2_2", "theta_cubic = '1/150·[354, −19, 0, −2]'", "passed"),
        ("ex2_2", "cubic_is_unique = True", "failed"),
        ("ex2_2", "discussion = 'The line.'", "manual"),
        ("ex12_pca", "def pca(X, k): return -np.linalg.svd(X - X.mean(axis=0))[2][:k]", "passed"),
    ],
)
def test_format_1_grades(grade_source, exercise, answer, status):
    results = grade_source(PACK.plan(exercise), f"import numpy as np\n{answer}")
    assert [result.status for result in results.values() if result.status != "missing"] == [status]


@pytest.mark.parametrize("exercise", PACK.names())
def test_format_1_opens_whole(exercise):
    plan = PACK.plan(exercise)
    assert all(
        task_for(question).public and question.id in starter_source(plan) for question in plan.questions
    )
