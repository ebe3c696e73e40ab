import tomllib

from grader.support.resources import TEMPLATES


def built_in(language):
    """Each file of messages, parsed whole."""
    paths = sorted((TEMPLATES / "messages" / language).glob("*.toml"))
    return [tomllib.loads(path.read_text("utf-8")) for path in paths]
