"""The Python names that the docs, released notebooks and released autograders use."""

import inspect
import pkgutil
import subprocess
import sys

import pytest

from tests.conftest import ROOT

PARAMETERS = {
    "grader:check": "exercise lang only course namespace",
    "grader:equivalent": "",
    "grader.sandbox:Sandbox": "",
    "grader.render.handout:Handouts": "lang theme solutions",
    "grader.render.report:Reports": "lang theme",
    "grader.notebook:write_data": "exercise student",
    "grader.notebook:write_own": "exercise student lang url",
}


@pytest.mark.parametrize(("name", "parameters"), PARAMETERS.items())
def test_a_released_name_keeps_its_place_and_its_parameters(name, parameters):
    found = list(inspect.signature(pkgutil.resolve_name(name)).parameters)
    assert found[: len(parameters.split())] == parameters.split()


def test_gradescope_s_entry_point_reads_the_folder_that_it_is_given(tmp_path):
    command = ["-m", "grader.publish.autograder"]
    assert " ".join(command) in (ROOT / "templates/ci/gradescope/run_autograder").read_text()
    done = subprocess.run([sys.executable, *command, tmp_path], capture_output=True, text=True)
    assert str(tmp_path / "source" / "assignment.plans") in done.stderr
