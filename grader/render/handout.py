"""Handouts and worked solutions, as a page, a PDF or a notebook."""

import re
from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

from msgspec import Struct

from grader.records.homework import module_files
from grader.records.notes import Note
from grader.records.plan import Plan
from grader.records.theme import Theme
from grader.render.handout_parts import DataTable, data_table, reference_code
from grader.render.markup.pages import Pages
from grader.render.markup.pdf import compile_pdf, require_pdf
from grader.render.notebook_sheet import Passage, passages
from grader.render.released_notebook import released_notebook
from grader.render.text_faults import formula_faults, missing_translations, texts_of
from grader.render.words.summary import whose_data, without_answers
from grader.support.errors import InputError
from grader.support.files import set_aside
from grader.support.notebook_files import new_notebook, notebook_bytes, stored_cell

FORMATS = ("html", "pdf", "ipynb")


class Exercise(Struct, frozen=True):
    """What a handout's template is given."""

    plan: Plan
    tables: list[DataTable]
    reference: dict[str, str]  # code by question; empty without solutions
    whose: Note | None
    passages: list[Passage]  # where it is an instructor's own notebook


class WrittenFiles(Struct, frozen=True):
    paths: list[Path]
    warnings: list[str]


class Handouts:
    """Keep one for many handouts: its templates are compiled once."""

    def __init__(
        self, lang: str, theme: Theme | None = None, *, solutions: bool = False, index: str = ""
    ) -> None:
        """`index` is the path of a release's first page, to which a page then links."""
        self._lang, self._solutions, self._index = lang, solutions, index
        self._theme = theme or Theme()
        self._pages = cache(partial(Pages, lang, theme))

    def html(self, plans: Sequence[Plan]) -> str:
        return self._pages("html").render("html/handout.html", **self._context(plans))

    def pdf(self, plans: Sequence[Plan]) -> tuple[bytes, list[str]]:
        """The PDF, and the typesetter's warnings."""
        return compile_pdf(self._pages("pdf").render("pdf/handout.typ", **self._context(plans)), self._theme)

    def notebook(self, plan: Plan, prelude: str = "") -> str:
        """`prelude` is code for the top of the set-up cell, such as installing the grader."""
        if plan.homework:
            return released_notebook(self._shown(plan), self._lang, self._theme, prelude)
        return self._cells("notebook/handout.md", prelude=prelude, **self._context([plan]))

    def request_notebook(self, plan: Plan, prelude: str, request: str) -> str:
        """It asks for a student's id, and its code `request` then makes the notebook with their own data."""
        return self._cells(
            "notebook/request.md", plan=without_answers(plan), prelude=prelude, request=request
        )

    def _cells(self, template: str, **context: Any) -> str:
        cells: list[Any] = []

        def add_cell(source: str, is_prose: bool) -> str:
            if source.strip():
                cells.append(stored_cell(source.strip(), is_prose, f"cell-{len(cells) + 1}"))
            return ""

        self._pages("notebook").render(
            template,
            markdown_cell=lambda caller: add_cell(str(caller()), is_prose=True),
            code_cell=lambda *parts: add_cell("\n\n".join(part.strip() for part in parts), is_prose=False),
            **context,
        )
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        metadata = {"kernelspec": kernel, "language_info": {"name": "python"}}
        return notebook_bytes(new_notebook(cells, metadata)).decode()

    def write(
        self,
        plans: Sequence[Plan],
        formats: Sequence[str],
        folder: Path,
        *,
        name: str = "",
        prelude: str = "",
    ) -> WrittenFiles:
        """One sheet for all of `plans` in HTML and PDF, and for each a notebook with its data files."""
        if not plans:
            raise InputError("the course has no exercises to make a handout of")
        if "pdf" in formats:
            require_pdf()
        written = (self._shown(plan) for plan in plans if not plan.homework)  # a notebook is shown as it is
        texts = {place: text for plan in written for place, text in texts_of(plan).items()}
        texts |= {"the course's name": self._theme.name}
        warnings = missing_translations(texts, self._lang) + formula_faults(texts, pdf=False)
        student = re.sub(r"[^\w.@-]", "_", max(plan.student for plan in plans))
        ending = f"{student and f'-{student}'}{'-solutions' * self._solutions}.{self._lang}"
        sheet = (name or "-".join(dict.fromkeys([plans[0].exercise, plans[-1].exercise]))) + ending
        files: dict[str, bytes] = {}
        if "html" in formats:
            files[f"{sheet}.html"] = self.html(plans).encode()
        if "pdf" in formats:
            files[f"{sheet}.pdf"], complaints = self.pdf(plans)
            warnings += [f"{sheet}.pdf: {complaint}" for complaint in complaints]
        for plan in plans if "ipynb" in formats else ():
            files[f"{plan.exercise}{ending}.ipynb"] = self.notebook(plan, prelude).encode()
            solved = plan.homework.solved_modules if plan.homework and self._solutions else {}
            for file, data in (plan.given_files | module_files(solved)).items():
                path = folder / file
                if plan.student and file not in files and (old := set_aside(path, data)):
                    warnings.append(f"{path} was not the data of {plan.student}, and is now {old.name}")
                if files.get(file, path.read_bytes() if path.exists() else data) == data:
                    files[file] = data
                else:
                    warnings.append(f"{path} is not the data of {plan.exercise}, and was left as it is")
        folder.mkdir(parents=True, exist_ok=True)
        for file, content in files.items():
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            (folder / file).write_bytes(content)
        return WrittenFiles([folder / file for file in files], warnings)

    def _shown(self, plan: Plan) -> Plan:
        if not self._solutions:
            return without_answers(plan)
        if plan.public:
            raise InputError(f"a pack holds no solutions of {plan.exercise}: use the course's folder")
        return plan

    def _context(self, plans: Sequence[Plan]) -> dict[str, Any]:
        exercises = [
            Exercise(
                plan,
                [data_table(name, dataset, self._theme) for name, dataset in plan.datasets.items()],
                reference_code(plan) if self._solutions else {},
                whose_data(plan),
                passages(plan),
            )
            for plan in map(self._shown, plans)
        ]
        return {"exercises": exercises, "solutions": self._solutions, "index": self._index}
