"""A student's own notebook, made without a command line."""

import re
import sys
from functools import partial
from importlib import import_module
from pathlib import Path

from grader.course import find_course
from grader.notebook.output import show
from grader.publish.set_up import printed, set_up_code
from grader.render.handout import Handouts
from grader.render.markup.pages import Pages
from grader.render.words.messages import Catalogue, languages_of
from grader.support.errors import InputError


def write_notebook(exercise: str, student: str, lang: str, url: str) -> None:
    course = find_course()
    catalogue = Catalogue(languages_of(lang)[0], course.theme)
    if not re.fullmatch(r"\w[\w.@-]{0,63}", student):
        raise InputError(printed(catalogue, "publish.no_id"))
    plan = course.plan(exercise, public=True, student=student)
    path = Path(f"{plan.exercise}-{student}.ipynb")
    if not path.exists():  # or else it may hold their work
        notebook = Handouts(lang, course.theme).notebook(plan, set_up_code(plan, catalogue, url))
        path.write_bytes(notebook.encode())
    if "google.colab" in sys.modules:  # where a link cannot open a file
        print(printed(catalogue, "publish.own_notebook_colab", file=path.name))
        import_module("google.colab.files").download(path.name)
    else:
        page = partial(Pages(lang, course.theme).render, "html/own_notebook.html", file=path.name)
        show(page, catalogue.say("publish.own_notebook", file=path.name))
