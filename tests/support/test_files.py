import pytest

from grader.support.files import replacing, write_whole


def test_a_write_that_fails_midway_leaves_the_old_file_alone(tmp_path):
    path = tmp_path / "grades.csv"
    write_whole(path, b"old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]


def test_an_error_names_the_file_and_not_its_draft(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"grades\.csv"):
        write_whole(tmp_path / "absent" / "grades.csv", b"")
