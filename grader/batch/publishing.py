"""Keeping `grades.csv` and the feedback pages beside a gradebook true to it."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock
from msgspec import Struct, msgpack

from grader import __version__
from grader.batch.pools import LocalPool, WorkerDiedError, run_all
from grader.gradebook.final_marks import ClassGrades, StudentGrade
from grader.gradebook.records import digest
from grader.gradebook.store import Gradebook
from grader.gradebook.term import Term, TermGrade
from grader.lms.spreadsheet import grades_csv, term_csv
from grader.records.plan import Plan
from grader.records.results import Result
from grader.records.theme import Theme
from grader.render.words.messages import Catalogue, languages_of
from grader.support.files import DRAFTS, write_whole

if TYPE_CHECKING:
    from grader.render.report import Reports

GRADES_FILE, FEEDBACK_FOLDER = "grades.csv", "feedback"
_PAGES_A_JOB = 16


class _Page(Struct, frozen=True):
    path: str
    digest: str
    result: Result
    plan_digest: str


class _PageJob(Struct, frozen=True):
    folder: Path
    look: bytes  # the language and the theme
    plans: dict[str, Plan]
    pages: list[_Page]


def refresh(
    book: Gradebook,
    *,
    feedback: bool | None = None,
    workers: int = 1,
    advance: Callable[[], None] = lambda: None,
) -> None:
    """Rewrite what changed. Without `feedback` a page that is out of date is removed, not left to mislead.

    By default there is feedback if there has been.
    """
    with FileLock(book.folder / ".publish.lock"):
        assignment, grades, written = book.assignment(), ClassGrades(book), book.pages()
        catalogue = Catalogue(languages_of(assignment.lang)[0], assignment.theme)
        write_whole(book.folder / GRADES_FILE, grades_csv(grades, book.plans(), catalogue))
        for path in (path for path, shows in written.items() if not shows):  # begun by a run that was killed
            for draft in (book.folder / path).parent.glob(DRAFTS):
                draft.unlink()
        feedback = bool(written) if feedback is None else feedback
        if not (feedback or written):
            return
        look = msgpack.encode((assignment.lang, assignment.theme))
        outdated = set(written)

        def changed() -> Iterator[_Page]:
            for page in _pages(grades, look):
                if written.get(page.path) == page.digest and (book.folder / page.path).is_file():
                    outdated.discard(page.path)
                    advance()
                else:
                    yield page

        if feedback:
            for page in _write_all(book, _jobs(book, changed(), look), workers):
                outdated.discard(page.path)
                advance()
        else:
            for _ in changed():
                pass
        for path in outdated:
            _remove(book, path)


def publish_term(term: Term, grades: Iterable[TermGrade], folder: Path) -> Path:
    write_whole(folder / GRADES_FILE, term_csv(term, grades, Catalogue("en")))
    return folder / GRADES_FILE


def _remove(book: Gradebook, path: str) -> None:
    (book.folder / path).unlink(missing_ok=True)
    with suppress(OSError):  # it has other pages
        (book.folder / path).parent.rmdir()
    book.drop_page(path)


def folder_name(student: str) -> str:
    """The id itself, unless some system would refuse it as a name or take it for another."""
    safe = re.sub(r'[<>:"/\\|?*\s]', lambda found: " " if found[0] == " " else "_", student).strip(". ")[:60]
    return student if safe == student else f"{safe}-{digest(student.encode())[:8]}"


def _pages(grades: Iterable[StudentGrade], look: bytes) -> Iterator[_Page]:
    style, taken = digest(look, __version__.encode()).encode(), set()
    for grade in grades:
        name = folder_name(grade.student.id)
        if name.casefold() in taken:  # two ids that differ in letter case alone
            name += f"-{digest(name.encode())[:8]}"
        taken.add(name.casefold())
        for part in grade.parts if grade.state != "absent" else ():
            shows = digest(style, part.plan_digest.encode(), msgpack.encode(part.result))
            yield _Page(
                f"{FEEDBACK_FOLDER}/{name}/{part.result.exercise}.html", shows, part.result, part.plan_digest
            )


def _jobs(book: Gradebook, pages: Iterator[_Page], look: bytes) -> Iterator[_PageJob]:
    plan = lru_cache(maxsize=32)(book.plan)
    while some := list(islice(pages, _PAGES_A_JOB)):
        with book.transaction():  # noted first, so that a page written just before a crash is not forgotten
            for page in some:
                book.set_page(page.path, "")
        yield _PageJob(book.folder, look, {page.plan_digest: plan(page.plan_digest) for page in some}, some)


def _write_all(book: Gradebook, jobs: Iterator[_PageJob], workers: int) -> Iterator[_Page]:
    def finished() -> Iterator[_PageJob]:
        # The first are written here, so that forked workers inherit the compiled templates.
        for job in islice(jobs, 1 if workers > 1 else None):
            _write(job)
            yield job
        with closing(LocalPool(workers)) as pool:
            for job, outcome in run_all(pool, _write, jobs):
                if isinstance(outcome, WorkerDiedError):
                    raise outcome
                yield job

    for job in finished():
        with book.transaction():
            for page in job.pages:
                book.set_page(page.path, page.digest)
        yield from job.pages


@lru_cache(maxsize=1)
def _reports(look: bytes) -> "Reports":
    from grader.render.report import Reports

    return Reports(*msgpack.decode(look, type=tuple[str, Theme]))


def _write(job: _PageJob) -> bool:
    for page in job.pages:
        path = job.folder / page.path
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, _reports(job.look).html(page.result, job.plans[page.plan_digest]).encode())
    return True
