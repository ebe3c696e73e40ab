import pytest


@pytest.mark.parametrize(
    "reading",
    ["np.loadtxt(path)", "np.genfromtxt(path)", "open(path).read()", "pathlib.Path(path).read_text()"],
)
def test_a_data_file_is_found_by_any_path_that_ends_alike(load, value, reading):
    """numpy's readers are redirected through a private name, which a new release may stop using."""
    session = load("import pathlib, numpy as np", files={"rides.csv": b"7"})
    assert value(session, f"float({reading})", path="/content/drive/rides.csv") == 7
