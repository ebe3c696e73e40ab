"""What `grade batch` and `grade regrade` share."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import click

from grader.cli.exits import EXIT_GRADER_FAULT
from grader.cli.options import Command
from grader.cli.printing import say

EXIT_INTERRUPTED = 130


@contextmanager
def _interruptible() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        say("\nStopped. What was graded is saved: run the same command to continue.", err=True)
        sys.exit(EXIT_INTERRUPTED)


def options(command: Command) -> Command:
    disposable = (
        "Run even if code cannot be confined. Use it only in a container or VM that holds nothing else."
    )
    for option in (
        click.option("--disposable", is_flag=True, help=disposable),
        click.option("--scheduler", metavar="ADDRESS", help="Grade on this Dask cluster."),
        click.option(
            "--no-feedback", is_flag=True, help="Write no feedback pages, and look for no wrong lines."
        ),
        click.option(
            "--jobs", type=click.IntRange(1, 1024), help="How many to grade at once. Default: all cores."
        ),
    ):
        command = option(command)
    return command


@_interruptible()
def run(
    names: list[str],
    source: Path | None,
    out: Path,
    *,
    jobs: int | None,
    no_feedback: bool,
    regrade: bool,
    scheduler: str | None,
    disposable: bool,
    lang: str | None,
    data: dict[str, Path],
    course_path: Path | None,
    roster: Path | None = None,
) -> None:
    """Without a `source`, only what the gradebook holds is graded."""
    started = time.monotonic()
    from filelock import FileLock, Timeout
    from msgspec.structs import replace

    from grader.batch import pools, publishing, worker
    from grader.batch.running import Batch, BatchOptions
    from grader.batch.summary import class_summary
    from grader.course import find_course
    from grader.gradebook.store import FILE_NAME, Gradebook
    from grader.lms.downloads import open_source
    from grader.lms.roster import read_roster

    course, workers = find_course(course_path), jobs or pools.cores()
    plans = course.plans(names, data=data)
    settings = BatchOptions(
        course.theme,
        plans,
        {plan.exercise: course.variants(plan.exercise) for plan in plans if plan.variants},
        lang=lang,
        roster=read_roster(roster) if roster else None,
        swapped=tuple(data),
        regrade=regrade,
        disposable=disposable,
        feedback=not no_feedback,
    )
    with ExitStack() as stack:
        found = (
            stack.enter_context(open_source(source, [plan.exercise for plan in plans], out))
            if source
            else None
        )
        pool: pools.Pool
        if scheduler:
            pool = pools.DaskPool(scheduler, worker.close_sandboxes)
        else:
            is_new = found and not (out / FILE_NAME).exists()
            most = len(found.hand_ins) * len(names) if found and is_new else workers
            pool = pools.LocalPool(min(workers, most), worker.start_sandbox)
        with closing(pool):
            pool.submit(worker.check_confinement, disposable).result()
            out.mkdir(parents=True, exist_ok=True)
            lock = FileLock(out / ".batch.lock")
            try:
                stack.enter_context(lock.acquire(blocking=False))
            except Timeout:
                say(f"Waiting for another batch in {out} to end…", err=True)
                stack.enter_context(lock)
            book = stack.enter_context(Gradebook(out, create=True))
            batch = Batch(book, settings)
            batch.begin(found.hand_ins if found else None)
            with _progress("Grading ", batch.size) as advance:
                tally = batch.run(pool, advance)
        with _progress("Feedback", 0 if no_feedback else batch.size) as advance:
            publishing.refresh(book, feedback=not no_feedback, workers=workers, advance=advance)
        revision = book.revision()
        summary, has_fault = class_summary(
            book, found.ignored if found else (), since=book.assignment().reported
        )
        unchanged = f", and kept {tally.unchanged} unchanged," * bool(tally.unchanged)
        say(f"Graded {tally.graded}{unchanged} in {time.monotonic() - started:.1f} s.")
        if any(plan.public for plan in plans):
            say("Only the public checks ran, as the course is a pack. Give --course the course's folder.")
        say(summary, f"Grades: {out / publishing.GRADES_FILE}")
        if not no_feedback:
            say(f"Feedback to hand out: {out / publishing.FEEDBACK_FOLDER}")
        book.set_assignment(replace(book.assignment(), reported=revision))
    if has_fault:
        sys.exit(EXIT_GRADER_FAULT)


@contextmanager
def _progress(label: str, steps: int) -> Iterator[Callable[[], None]]:
    hidden = not (steps and sys.stderr.isatty())
    with click.progressbar(length=steps, label=label, show_pos=True, file=sys.stderr, hidden=hidden) as bar:
        yield lambda: bar.update(min(1, steps - bar.pos))
