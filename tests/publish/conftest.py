import pytest

from grader.course import CourseFolder
from grader.publish.release import write_release
from tests.publish.graded import write_course


@pytest.fixture(scope="session")
def graded(tmp_path_factory):
    return CourseFolder(write_course(tmp_path_factory.mktemp("graded")))


@pytest.fixture(scope="session")
def release(graded, tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    assert write_release(graded, [], folder, "both").warnings == []
    return folder
