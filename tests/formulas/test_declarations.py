from itertools import islice

import numpy as np
import pytest

from grader.formulas.declarations import declare
from grader.formulas.evaluate.sampling import points
from grader.support.errors import InputError


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("real", lambda v: min(v) < 0 < max(v)),
        ("positive", lambda v: 0 < min(v) < 0.1 and max(v) > 100),
        ("positive integer", lambda v: min(v) == 1 and all(n % 1 == 0 for n in v)),
        ("integer 2..4", lambda v: set(v) == {2, 3, 4}),
        ("-1..0.5", lambda v: -1 < min(v) < 0 < max(v) < 0.5),
        ("vector(N) in {-1, 1}", lambda v: set(np.concatenate(v)) == {-1, 1}),
        ("matrix(N, 2)", lambda v: {m.shape for m in v} == {(5, 2), (4, 2), (7, 2)}),
        (
            "matrix(d, d) positive definite",
            lambda v: all((m == m.T).all() and min(np.linalg.eigvalsh(m)) > 0 for m in v),
        ),
    ],
)
def test_points_are_drawn_from_the_declared_domain(text, holds):
    assert holds([point["a"] for point in islice(points([declare("a", text)]), 48)])


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a", "matrix(N)", "not a declaration"),
        ("a", "3..1", "not a range"),
        ("a", "matrix(N, d) positive definite", "square"),
        ("θ", "real", "Latin letters"),
    ],
)
def test_a_bad_declaration_names_its_cause(name, text, cause):
    with pytest.raises(InputError, match=cause):
        declare(name, text)


@pytest.mark.parametrize(
    ("text", "cause"), [("integer 0..K", "integer 1..K"), ("one-hot", "vector or a matrix")]
)
def test_class_labels_that_cannot_be_drawn_are_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        declare("y", text)
