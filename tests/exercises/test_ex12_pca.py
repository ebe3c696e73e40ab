"""The reference of ex12_pca, against scikit-learn."""

import runpy

import numpy as np
import pytest

from tests.conftest import ROOT

REFERENCE = runpy.run_path(str(ROOT / "solutions/ex12_pca.py"))
X = np.random.default_rng(0).normal(3, [1, 4, 2, 0.5, 3], (25, 5))


@pytest.mark.parametrize("k", [1, 3, 5])
def test_components_and_reconstruction_are_scikit_learns(k):
    from sklearn.decomposition import PCA

    train, new = X[:20], X[20:]
    model = PCA(k).fit(train)
    assert np.abs(REFERENCE["pca"](train, k) @ model.components_.T) == pytest.approx(np.eye(k))
    assert REFERENCE["reconstruct"](train, new, k) == pytest.approx(
        model.inverse_transform(model.transform(new))
    )


@pytest.mark.parametrize("share", [0.3, 0.7, 0.9, 0.999])
def test_the_number_of_components_is_scikit_learns(share):
    from sklearn.decomposition import PCA

    assert REFERENCE["components_needed"](X, share) == PCA(share).fit(X).n_components_
