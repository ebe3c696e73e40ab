"""Faults that the user can mend, as opposed to faults of the grader."""


class InputError(Exception):
    """Wrong usage, a bad spec or an unreadable file: shown without a traceback, with exit status 2."""

    def _render_traceback_(self) -> list[str]:
        """What a notebook shows in place of the traceback."""
        return [str(self)]
