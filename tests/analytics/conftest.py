import pytest

from benchmarks.planted_class import write_class


@pytest.fixture(scope="session")
def planted(tmp_path_factory, run_grade):
    """A generated class for ex2_2, and the folder of its grades."""
    folder = tmp_path_factory.mktemp("planted")
    truth = write_class(folder / "class", 60, seed=1)
    done = run_grade(
        "batch", "ex2_2", folder / "class", "--out", folder / "out", "--no-feedback", "--jobs", 1
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return truth, folder / "out"
