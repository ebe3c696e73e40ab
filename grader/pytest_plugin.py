"""`pytest --grade`: each question is a test. Every pytest run loads this, so it only adds the options."""

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("grader")
    group.addoption(
        "--grade", action="store_true", help="Make a test of each question of each EXERCISE.py or .ipynb."
    )
    group.addoption("--grade-course", metavar="PATH", help="A course folder or pack. Default: the nearest.")
    group.addoption(
        "--grade-lang", choices=("en", "he", "both"), default="en", help="The feedback's language."
    )


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("grade"):
        from grader.publish.pytest_items import Questions

        config.pluginmanager.register(Questions(config))
