import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.records.notes import LANGUAGES, Note, Text
from grader.records.theme import Theme
from grader.render.text_faults import formula_faults
from grader.render.words.messages import Catalogue, placeholders, short
from grader.render.words.spans import plain_markdown
from grader.support.errors import InputError
from grader.support.message_files import built_in_message
from grader.support.printable import printable
from tests.render.words.catalogues import built_in


def merged(language):
    return {key: message for area in built_in(language) for key, message in area.items()}


def own(source, language="en"):
    return Catalogue(language, Theme(overrides={f"messages/{language}/ours.toml": source}))


def test_the_languages_have_the_same_keys_and_placeholders():
    english, hebrew = ({k: placeholders(m) for k, m in merged(language).items()} for language in LANGUAGES)
    assert english == hebrew


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_key_is_in_two_areas(language):
    keys = [key for area in built_in(language) for key in area]
    assert {key for key in keys if keys.count(key) > 1} == set()


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_message_is_found_on_a_line_of_its_own(language):
    assert {key: built_in_message(language, key) for key in merged(language)} == merged(language)


def test_the_formulas_in_messages_can_be_typeset():
    texts = {
        f"{language} {key} {form}": Text(text)
        for language in LANGUAGES
        for key, message in merged(language).items()
        for form, text in (message if isinstance(message, dict) else {"": message}).items()
    }
    assert formula_faults(texts) == []


@pytest.mark.parametrize(
    ("language", "count", "words"),
    [
        ("en", 1, "1 point"),
        ("en", 2, "2 points"),
        ("en", 0.5, "0.5 points"),
        ("he", 1.0, "נקודה אחת"),
        ("he", 2, "שתי נקודות"),
        ("he", 12, "12 נקודות"),
        ("he", 2.5, "\u200e2.5\u200e נקודות"),
    ],
)
def test_plurals(language, count, words):
    assert Catalogue(language).say("report.points", count=count) == words


@pytest.mark.parametrize(
    ("value", "text"),
    [(2.0, "2"), (0.1 + 0.2, "0.3"), (-0.0, "0"), (1e-9, "1e-09"), (10**7, "10000000"), (2 / 3, "0.666667")],
)
def test_numbers_are_short(value, text):
    assert short(value) == text


@pytest.mark.parametrize(
    ("note", "words"),
    [
        (Note("a", {"N": 3}), "Plain `3` 1/N x ** 2."),
        (Note("a", variant="b"), "Variant."),
        (Note("a", {"N": "{N}"}, "unknown"), "Plain `{N}` 1/N x ** 2."),
        (Note("a", variant="b", hint=Text("Use $X^T$.")), "Variant. Use Xᵀ."),
        (Note("absent", {"n": 1}, hint=Text(he="רמז")), "רמז"),
        (Note("absent", {"n": 1}), "absent n=1"),
    ],
)
def test_notes(note, words):
    assert own("a = '**Plain** `{N}` $\\frac{1}{N}$ x ** 2.'\n'a.b' = 'Variant.'").say(note) == words


@given(st.text())
def test_a_value_is_never_read_as_markup(text):
    assert Catalogue("en").say("comment", text=text) == "Marker's comment: " + printable(text)


def test_a_course_overrides_key_by_key():
    catalogue = own('"status.passed" = "Splendid"')
    assert [catalogue.say("status.passed"), catalogue.say("status.failed")] == ["Splendid", "Incorrect"]
    assert Catalogue("en").say("status.passed") == "Correct"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("a = ", "ours.toml"),
        ("a = 3", "must be a text"),
        ('status.passed = "x"', "in quotes"),
        ('a = { one = "x" }', "other"),
        ('comment = "{txet}"', r"has no \{txet\}; it has \{text\}"),
    ],
)
def test_a_bad_override_names_its_cause(source, cause):
    with pytest.raises(InputError, match=cause):
        own(source)


@pytest.mark.parametrize(
    ("markdown", "text"),
    [
        ("## Title\nOne\nline.\n\n- a\n- **b**", "Title\nOne line.\n- a\n- b"),
        ("So\n$$a=b$$\nholds", "So\n    a = b\nholds"),
        ("Run\n```python\nx = '$a$'\n```", "Run\n    x = '$a$'"),
        ("From $5 to $6, `a**b`", "From $5 to $6, `a**b`"),
    ],
)
def test_markdown_as_plain_text(markdown, text):
    assert plain_markdown(markdown, "en") == text
