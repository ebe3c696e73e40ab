import json
import re
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner
from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

from grader.cli.group import grade

ROOT = Path(__file__).parents[2]
SPECS = [
    path
    for folder in ("exercises", "templates/course")
    for path in sorted((ROOT / folder).glob("*.yaml"))
    if path.name != "course.yaml"
]


@pytest.fixture(scope="module")
def first_error():
    schema = json.loads(CliRunner().invoke(grade, ["schema"]).stdout)
    Draft202012Validator.check_schema(schema)
    validator = Draft202012Validator(schema)
    return lambda text: best_match(validator.iter_errors(yaml.safe_load(text)))


@pytest.mark.parametrize("path", SPECS, ids=lambda path: path.stem)
def test_every_bundled_spec_is_valid(first_error, path):
    assert first_error(path.read_text("utf-8")) is None


def test_the_comparers_examples_are_valid(first_error):
    examples = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs" / "comparers.md").read_text("utf-8"), re.S)
    assert first_error("title: T\nquestions:\n" + re.sub(r"(?m)^", "  ", "".join(examples))) is None


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("{expect: 1, points: 2}", "{expect: 1, pionts: 2}"),
        ("{expect: 1, points: 1/2}", "{expect: 1, decimals: 13}"),
        ("{expect: 1, prompt: {en: A, he: 2}}", "{expect: 1, prompt: {en: A, fr: B}}"),
        ("{function: f(x), forbid: numpy}", "{function: f(x), forbid: {numpy: all}}"),
        ("{function: f(x), compare: sign}", "{function: f(x), compare: {by: sign, each: rows}}"),
        ("{function: f(x), compare: {by: mine, k: 1}}", "{function: f(x), compare: {by: objective, k: 1}}"),
        ("{methods: [fit(X)], run: M().fit(X)}", "{methods: [fit(X)]}"),
        ("{expect: 1, mistakes: {m: {answer: 2, hint: H}}}", "{expect: 1, mistakes: {m: {answer: 2}}}"),
    ],
)
def test_a_slip_is_flagged(first_error, right, wrong):
    assert first_error(f"title: T\nquestions: {{q: {right}}}") is None
    assert first_error(f"title: T\nquestions: {{q: {wrong}}}") is not None
