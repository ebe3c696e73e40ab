"""Small homework notebooks, written as text. A cell that starts with `md:` is Markdown."""

import json
import re
import textwrap

from grader.authoring.importing.importer import import_notebook
from grader.course import CourseFolder
from grader.engine import grade
from grader.submission import read_submission


def cells_of(text):
    return [cell.strip("\n") for cell in textwrap.dedent(text).split("\n---\n")]


def solved_and_blank(text):
    """What stands between « and » is left to the student."""
    cells = cells_of(text)
    return [re.sub("[«»]", "", cell) for cell in cells], [re.sub("(?s)«.*?»", "...", cell) for cell in cells]


def write_notebook(path, cells, ids=None):
    stored = [
        {"cell_type": "markdown", "metadata": {}, "source": cell[3:].strip()}
        if cell.startswith("md:")
        else {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None, "source": cell}
        for cell in cells
    ]
    for cell, name in zip(stored, ids or (), strict=False):
        cell["id"] = name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": stored}))
    return path


def new_course(folder):
    (folder / "exercises").mkdir(parents=True, exist_ok=True)
    (folder / "exercises/course.yaml").write_text("seed: only for tests\n")
    return CourseFolder(folder)


class Imported:
    """`modules` is text with « and », by its path."""

    def __init__(self, folder, text, sandbox, modules=None, files=None):
        self.folder, self.sandbox, self.course = folder, sandbox, new_course(folder / "course")
        self.solved, self.blank = solved_and_blank(text)
        self.modules = {path: solved_and_blank(each) for path, each in (modules or {}).items()}
        for side, name in enumerate(("solved", "blank")):
            self._write(folder / name, (self.solved, self.blank)[side], side)
        for name, content in (files or {}).items():
            (folder / name).write_text(content)
        data = [folder / name for name in files or ()]
        paths = folder / "solved/hw.ipynb", folder / "blank/hw.ipynb"
        self.plan, self.tasks, self.remarks = import_notebook(self.course, "hw", *paths, data, sandbox)

    def _write(self, folder, cells, side=0, changes=()):
        for path, versions in self.modules.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_text(changed(versions[side], changes, strict=False)[0] + "\n")
        return write_notebook(folder / "hw.ipynb", cells)

    def grade(self, *changes, cells=None, plan=None, side=0, **options):
        """Each change is a text of the solution, followed by what the student has in its place."""
        cells = changed(self.solved if cells is None else cells, changes, strict=not self.modules)
        path = self._write(self.folder / "student", cells, side, changes)
        result = grade(plan or self.plan, read_submission(path), self.sandbox, **options)
        return {question.id: question for question in result.questions}

    def losses(self, *changes, **options):
        results = self.grade(*changes, **options).values()
        return {each.id: each.status for each in results if each.status != "passed"}


def changed(cells, changes, strict=True):
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert not strict or any(old in cell for cell in cells), old
        cells = [cell.replace(old, new) for cell in cells]
    return [part for cell in cells for part in cell.split("\n---\n")]


def keys(result):
    return [note.key for note in result.feedback]
