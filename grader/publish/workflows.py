"""Ready workflows. They name no exercise, so a new release needs no new workflow."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from grader.course import Course
from grader.publish.release import PACK, make_pack, refuse_course_folder
from grader.publish.wheel import WHEEL, make_wheel, requirements
from grader.render.handout import WrittenFiles
from grader.support.files import write_whole
from grader.support.resources import TEMPLATES

_OURS = ".grader"


def write_course_ci(
    host: str, folder: Path, install: str = "", libraries: Sequence[str] = ()
) -> WrittenFiles:
    """For the instructor's repository. `install` is pip's source for the grader, in place of a copy of it."""
    fetch = {f"{_OURS}/fetch.sh": template("fetch.sh")}
    return _write(host, "course", folder, _installation(install, libraries) | fetch)


def write_student_ci(
    host: str, folder: Path, course: Course, exercises: Sequence[str] = (), install: str = ""
) -> WrittenFiles:
    """For a student's repository, which gets the pack and nothing else of the course."""
    refuse_course_folder(course, folder)
    pack = make_pack(course, exercises)
    plans = [course.plan(name, public=True) for name in exercises or course.names()]
    libraries = [library for plan in plans for library in plan.libraries]
    return _write(host, "check", folder, _installation(install, libraries) | {PACK: pack})


def template(name: str) -> bytes:
    """With the line endings that a shell needs, whatever the checkout has."""
    return (TEMPLATES / "ci" / name).read_text("utf-8").encode()


def _installation(install: str, libraries: Sequence[str]) -> dict[str, bytes]:
    wheel = f"{_OURS}/{WHEEL}"
    files = {f"{_OURS}/requirements.txt": requirements(install or f"./{wheel}", libraries)}
    return files if install else files | {wheel: make_wheel()}


def _write(host: str, name: str, folder: Path, files: Mapping[str, bytes]) -> WrittenFiles:
    """A workflow is the user's to edit, so one that is there is kept."""
    workflow = folder / (f".github/workflows/{name}.yml" if host == "github" else ".gitlab-ci.yml")
    contents = {folder / file: content for file, content in files.items()}
    text, warnings = template(f"{host}/{name}.yml"), []
    if not workflow.exists():
        contents[workflow] = text
    elif workflow.read_bytes().splitlines() != text.splitlines():
        warnings.append(
            f"{workflow} differs from the grader's workflow, and was left as it is. To get the grader's, move it away."
        )
    for path, content in contents.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, content)
    for old in set((folder / _OURS).glob("grader-*-py3-none-any.whl")) - contents.keys():
        old.unlink()
    return WrittenFiles(list(contents), warnings)
