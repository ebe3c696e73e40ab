"""From a spec and its reference solution to a plan."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from itertools import islice
from pathlib import Path

import numpy as np
from msgspec import Raw, Struct, structs

from grader.course import data_files, datasets, texts
from grader.course.cache import Sources
from grader.course.layout import Layout
from grader.course.recording import record_helpers
from grader.course.specs import read_exercise, read_settings, shown
from grader.engine.failures import located
from grader.kinds.building import Built
from grader.kinds.exercise_spec import ExerciseSpec
from grader.kinds.registry import builder_of
from grader.records.homework import Blank, Homework
from grader.records.plan import Criterion, Dataset, Plan, Question, is_inside_folder
from grader.records.program import Program
from grader.records.values import Array, encode
from grader.reference.workshop import REFERENCE_SECONDS, Workshop
from grader.sandbox import limits
from grader.sandbox.limits import time_limit
from grader.sandbox.protocol import Runner, Session
from grader.spec.exercise import DatasetSpec
from grader.spec.faults import BuildError, Fault, SpecError
from grader.spec.question import PlacedSpec, QuestionSpec
from grader.submission import from_source, whole_program
from grader.support.errors import InputError

_LEAST_SECONDS = 2.0


def compile_plan(
    course: Layout,
    name: str,
    sources: Sources,
    runner: Runner,
    *,
    public: bool,
    data: Mapping[str, Path] = {},
    variant: int | None = None,
    reseed: str = "",
    spec: ExerciseSpec | None = None,
    to_read: bool = False,
) -> Plan:
    """To test an exercise, `reseed` draws other cases than the course's own, and `spec` replaces the file's.

    With `to_read`, a solved notebook is not run, and its blanks get no keys.
    """
    with ExitStack() as sessions:
        compiler = _Compiler(course, name, sources, runner, sessions, public, data, reseed, spec, variant)
        return compiler.plan(to_read)


class _Compiler:
    def __init__(
        self,
        course: Layout,
        name: str,
        sources: Sources,
        runner: Runner,
        sessions: ExitStack,
        public: bool,
        data: Mapping[str, Path],
        reseed: str,
        spec: ExerciseSpec | None = None,
        variant: int | None = None,
    ) -> None:
        self.course, self.name, self.sources, self.runner, self.sessions = (
            course,
            name,
            sources,
            runner,
            sessions,
        )
        self.data, self.faults = data, list[Fault]()
        settings, _ = read_settings(course, sources)
        written, self.document = read_exercise(course, name, sources)
        self.spec, self.variant = spec or written, variant
        datasets.refuse_unknown(data, name, self.spec.datasets)
        if data and any(dataset.per_student for dataset in self.spec.datasets.values()):
            raise InputError(f"{name} draws its data for each student, so --data cannot replace it.")
        self.source = self._code(course.solution_path(name))
        self.files: dict[str, bytes] = {}
        self.session: Session | None = None
        self.unrun: Homework | None = None
        self.workshop = Workshop(
            name,
            self.spec,
            public,
            settings.practice,
            settings.seed + reseed,
            lambda: self.session or self._open(Program("", ())),
            self._code(course.path / "exercises" / "generators.py"),
            self._code(course.path / "exercises" / "comparers.py"),
            reseed,
            swapped=frozenset(data),
        )

    def plan(self, to_read: bool) -> Plan:
        spec, workshop = self.spec, self.workshop
        self._read_files()
        for name, dataset in spec.datasets.items():
            with self._faults_at("datasets", name):
                workshop.datasets[name] = self._dataset(name, dataset)
        self._raise_faults()
        load_seconds = self._load_reference()
        if spec.notebook:
            self._load_notebooks(to_read)
        setup = spec.setup.strip() or ("" if spec.notebook else datasets.setup_code(workshop.datasets))
        questions = []
        for name, question in spec.questions.items():
            with self._faults_at("questions", name):
                if not spec.setup and f"\n{name} = " in setup:
                    raise BuildError("the starter gives this name to data. Rename the question or the data.")
                questions.append(self._question(name, question))
        with self._faults_at():
            theory, statement = (
                texts.filled(getattr(spec, key), workshop, key) for key in ("theory", "statement")
            )
            figures = texts.figures(spec.figures, workshop, "figures")
        self._raise_faults()
        plan = Plan(
            self.name,
            spec.title,
            tuple(questions),
            workshop.public,
            theory=theory,
            statement=statement,
            figures=figures,
            datasets=workshop.datasets,
            setup=setup,
            files=self.files,
            libraries=tuple(spec.libraries),
            variants=spec.variants if any(data.per_student for data in workshop.datasets.values()) else 0,
            variant=self.variant,
            reference=self.source,
            homework=self._homework(questions),
            load_seconds=load_seconds,
        )
        if not workshop.public:
            return structs.replace(
                plan, digest=self.sources.digest(self.name, workshop.public_seed, self.variant)
            )
        recorded = record_helpers(plan, self.runner, workshop.practice) if self.source else {}
        plan = structs.replace(plan, reference="", recorded=recorded)
        # Made of what is public alone, so that it cannot be used to test a guess at the seed.
        return structs.replace(plan, digest=Sources().digest(encode(plan)))

    def _load_notebooks(self, to_read: bool) -> None:
        from grader.course import notebooks

        with self._faults_at("notebook"):
            blank, solved = (
                self.course.path / "exercises" / self.spec.notebook,
                self.course.solved_path(self.name),
            )
            homework = notebooks.read_homework(blank, solved, self.sources)
            if to_read:
                self.unrun = homework.blank if self.workshop.public else homework
            else:
                self.workshop.solved = notebooks.recorded(homework, self.files, self.runner)
        self._raise_faults()

    def _homework(self, questions: list[Question]) -> Homework | None:
        if self.workshop.solved is None:
            return self.unrun
        from grader.course.notebooks import for_plan

        blanks = [question.blank for question in questions if question.blank]
        return for_plan(self.workshop.solved, blanks, self.workshop.public, self.workshop.secret)

    @contextmanager
    def _faults_at(self, *place: str | int) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.faults.append(
                self.document.fault(
                    (*place, *(error.place if isinstance(error, BuildError) else ())), str(error)
                )
            )

    def _raise_faults(self) -> None:
        if self.faults:
            raise SpecError(self.faults)

    def _code(self, path: Path) -> str:
        source = (self.sources.read(path) or b"").decode("utf-8-sig", "replace")
        try:
            compile(source, path.name, "exec", dont_inherit=True)
        except (SyntaxError, ValueError) as error:
            line, problem = getattr(error, "lineno", 1) or 1, getattr(error, "msg", error)
            raise SpecError([Fault(shown(path), line, f"{problem}. Fix this line of Python.")]) from None
        return source if source.strip() else ""

    def _open(self, program: Program) -> Session:
        session = self.runner.session(program, seconds=REFERENCE_SECONDS, files=self.files)
        self.session = self.sessions.enter_context(closing(session))
        return session

    def _load_reference(self) -> float:
        """Gives the time limit for a submission's statements."""
        if not self.source:
            self._open(Program("", ()))
            return time_limit(0, 2 * _LEAST_SECONDS)
        program = whole_program(from_source(self.source, f"{self.name}.py"))
        session = self._open(program)
        for index in sorted(session.failures)[:1]:
            failure = located(index, program, session.failures)
            problem = (
                f"{failure.type or failure.kind}: {failure.message}. The reference must run without an error."
            )
            raise SpecError(
                [Fault(shown(self.course.solution_path(self.name)), failure.frames[-1].line, problem)]
            )
        return time_limit(self.workshop.processor_seconds(), 2 * _LEAST_SECONDS)

    def _read_files(self) -> None:
        folder, paths = self.course.path / "exercises", dict[str, Path]()
        laid = {
            dataset.file: self.data.get(name, folder / dataset.csv)
            for name, dataset in self.spec.datasets.items()
            if dataset.file
        }
        for index, given in enumerate(self.spec.files):
            with self._faults_at("files", index):
                found = data_files.found_at(folder / given.source, given.place, self.sources)
                for name, path in islice(found, limits.DATA_FILES + 1):
                    if name in laid or paths.setdefault(name, path) != path or not is_inside_folder(name):
                        raise BuildError(
                            f"another file is already at {name}, or that name is not allowed. Rename it with `as`."
                        )
                    if self.course.is_secret(path):
                        raise BuildError(f"this would give students {shown(path)}. List only the data files.")
        with self._faults_at("files" if paths else "datasets"):
            data_files.refuse_too_large(paths | laid)
        self._raise_faults()
        self.files = {name: self.sources.read(path) or b"" for name, path in paths.items()}

    def _dataset(self, name: str, spec: DatasetSpec) -> Dataset:
        if spec.csv:
            path = self.course.path / "exercises" / spec.csv
            is_replaced = name in self.data and not path.exists()
            dataset, file = (
                (Dataset(dict.fromkeys(spec.columns), file=spec.file), b"")
                if is_replaced
                else datasets.read_csv(path, shown(path), self.sources, spec.columns, spec.file)
            )
        else:
            dataset = Dataset(self._own_columns(name, spec), file=spec.file)
            file = datasets.own_csv(dataset.columns, is_typed=bool(spec.values)) if spec.file else b""
        if path_given := self.data.get(name):
            wanted = spec.columns if spec.csv else list(dataset.columns)
            dataset, file = datasets.swapped(dataset, wanted, path_given, shown(path_given), self.sources)
        else:
            dataset = structs.replace(
                dataset, caption=spec.caption, synthetic=bool(spec.draw), per_student=spec.per_student
            )
        if spec.file:
            self.files[spec.file] = file
        return dataset

    def _own_columns(self, name: str, spec: DatasetSpec) -> dict[str, Array]:
        columns = spec.values
        if spec.draw:
            seed = self.workshop.data_seed(name, self.variant if spec.per_student else None)
            drawn = self.workshop.draw(spec.draw, {}, spec.where, seed, "draw")
            columns = {title: value for title, value in drawn.items() if np.ndim(value)}
        return datasets.checked(columns, spec.columns, is_a_file=bool(spec.file) or name in self.data)

    def _question(self, name: str, spec: QuestionSpec) -> Question:
        workshop = self.workshop
        workshop.seconds = 0
        if self.unrun and isinstance(spec, PlacedSpec) and (spec.cell or spec.module):
            rubric = tuple(Criterion(line.points, line.text) for line in getattr(spec, "rubric", ()))
            built = Built(Struct(), "", rubric=rubric, blank=Blank(spec.cell, module=spec.module))
        else:
            built = builder_of(spec.kind).build(name, spec, workshop)
        question = Question(
            name,
            spec.kind,
            spec.points,
            texts.filled(spec.prompt, workshop, "prompt"),
            built.starter,
            Raw(encode(built.key)),
            built.signature,
            built.example,
            {label: texts.filled(text, workshop, "options", label) for label, text in built.options.items()},
            texts.filled(spec.section, workshop, "section"),
            texts.figures(spec.figures, workshop, "figures"),
            tuple(spec.forbid),
            built.decimals,
            built.needs,
            spec.seconds or built.seconds or time_limit(workshop.seconds, _LEAST_SECONDS),
            spec.hint,
            built.blank,
            bonus=spec.bonus,
        )
        if workshop.public:
            return question
        return structs.replace(
            question,
            rubric=built.rubric,
            solution=texts.filled(spec.solution, workshop, "solution"),
            solution_figures=texts.figures(spec.solution_figures, workshop, "solution_figures"),
        )
