import textwrap

from grader.course import CourseFolder


def course_with(root, spec, solution="", settings="seed: only for tests\n", **files):
    """A course folder with one exercise, `ex`."""
    files |= {"exercises/course.yaml": settings, "exercises/ex.yaml": spec, "solutions/ex.py": solution}
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(textwrap.dedent(text), encoding="utf-8")
    return CourseFolder(root)
