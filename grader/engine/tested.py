"""The order of grading questions that have an instructor's tests.

One child runs all the tests, each at its place in the notebook, and decides the marks. Nothing that it says is shown.
Where marks were lost, a second child runs only the public tests, and gives the feedback.
"""

from collections.abc import Collection
from contextlib import closing
from functools import partial

from grader.compare.referee import Referee
from grader.engine import failures
from grader.engine.causes import Causes
from grader.engine.tasks import grader_error, task_for
from grader.homework.stage import Setting
from grader.homework.tested import Asked, Comparer, WholeRun
from grader.kinds.judging import Attempt, Verdict
from grader.records.plan import Plan, Question
from grader.sandbox.protocol import Outcome, Runner
from grader.submission import Definition, Location, Submission


class TestGrading:
    def __init__(self, plan: Plan, submission: Submission, runner: Runner, referee: Referee) -> None:
        assert plan.homework
        self._plan, self._submission, self._referee = plan, submission, referee
        self._setting = Setting(plan.homework, plan.files, runner)
        self._tasks = {q.id: task_for(q) for q in plan.questions if q.blank and q.blank.is_tested}
        self.output, self.confined = "", True

    def run(self, asked: Collection[str]) -> dict[str, Verdict]:
        names = [name for name in self._tasks if name in asked]
        try:
            with closing(Comparer(self._setting)) as comparer:
                return self._verdicts(names, comparer) if names else {}
        except Exception as error:
            return dict.fromkeys(names, grader_error(error))

    def _verdicts(self, names: list[str], comparer: Comparer) -> dict[str, Verdict]:
        blanks = {name: task.question.blank for name, task in self._tasks.items() if task.question.blank}
        run = WholeRun(self._setting, self._submission, blanks)
        seeding = "\n".join(dict.fromkeys(blank.seeding for blank in blanks.values() if blank.seeding))

        def outcomes(wanted: list[str], is_public: bool) -> dict[str, list[Outcome]]:
            # A test may use what an earlier one has left.
            last = max(run.positions[name] for name in wanted)
            asked = {
                name: Asked(task.public if is_public else task.hidden, task.question.seconds)
                for name, task in self._tasks.items()
                if run.positions[name] <= last
            }
            return run.outcomes(asked, "" if is_public else seeding)

        def judged(name: str, public: list[Outcome], hidden: list[Outcome]) -> Verdict:
            task, ask = self._tasks[name], comparer.ask
            explain = partial(self._explain, run, task.question)
            attempt = Attempt(
                self._plan, task.question, None, public, hidden, explain, ask, ask, ask, self._referee
            )
            verdict = task.judge.judge(task.key, attempt)
            if verdict.credit >= 1:
                return verdict
            above = Definition(tuple(range(run.positions[name])), 0, Location(None, 1))
            causes = Causes(self._plan, task.question, above, run.program, run.failures)
            absent = causes.absent_libraries(attempt)
            return Verdict("grader_error", notes=absent) if absent else verdict

        has_secrets = not self._plan.public and (
            seeding or any(task.public != task.hidden for task in self._tasks.values())
        )
        marking = outcomes(names, is_public=False) if has_secrets else {}
        verdicts = {name: judged(name, [], marking[name]) for name in names if has_secrets}
        if unexplained := [name for name in names if name not in verdicts or verdicts[name].credit < 1]:
            shown = outcomes(unexplained, is_public=True)
            verdicts |= {name: judged(name, shown[name], (marking or shown)[name]) for name in unexplained}
            self.output = run.output
        self.confined = run.confined
        return verdicts

    def _explain(self, run: WholeRun, question: Question, outcome: Outcome) -> Verdict:
        assert outcome.failure
        units = run.notebook.units
        for index in sorted(run.failures, reverse=True):
            if outcome.failure.name in units[index].binds and (fault := units[index].fault):
                return Verdict("error", notes=(fault,))
        failure = failures.root_cause(outcome.failure, run.program, run.failures)
        return failures.explain(failure, question, question.seconds)
