"""Running the marking page, and keeping `grades.csv` and the feedback in step with it."""

import logging
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Self

import waitress

from grader.batch import publishing
from grader.desk.app import MAX_REQUEST_BYTES, Settings, make_app
from grader.desk.markers import free_seats
from grader.gradebook.store import Gradebook
from grader.support.errors import InputError

_HOST = "127.0.0.1"
_QUIET_SECONDS = 5.0


class Publisher:
    """Rewriting the files takes time in a large class, so it waits for a pause in the marking."""

    def __init__(self, folder: Path, warn: Callable[[str], None], quiet: float = _QUIET_SECONDS) -> None:
        self._folder, self._warn, self._quiet = folder, warn, quiet
        self._lock, self._timer = threading.Lock(), threading.Timer(0, self._publish)
        self._is_behind = True  # an earlier run may have been killed before it wrote them

    def __enter__(self) -> Self:
        self._publish()
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._timer.cancel()
        if self._timer.is_alive():
            self._timer.join()
        self._publish()

    def changed(self) -> None:
        with self._lock:
            self._is_behind = True
            self._timer.cancel()
            self._timer = threading.Timer(self._quiet, self._publish)
            self._timer.start()

    def _publish(self) -> None:
        with self._lock:
            is_behind, self._is_behind = self._is_behind, False
        try:
            if is_behind:
                with Gradebook(self._folder) as book:
                    publishing.refresh(book)
        except (InputError, OSError) as error:
            self._is_behind = True
            self._warn(
                f"The marks are saved, but the files are out of date until you run `grade export`. {error}"
            )


def serve(
    settings: Settings, port: int, announce: Callable[[str], None], warn: Callable[[str], None]
) -> None:
    """Until Ctrl+C."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    with Publisher(settings.folder, warn) as publisher:
        app = make_app(settings, publisher.changed)
        try:
            server = waitress.create_server(
                app, host=_HOST, port=port, max_request_body_size=MAX_REQUEST_BYTES
            )
        except OSError as error:
            raise InputError(
                f"Cannot listen on port {port}: {error.strerror}. Give another --port."
            ) from error
        for name in {"SIGTERM", "SIGHUP"} & set(dir(signal)):  # closing the terminal still publishes
            signal.signal(getattr(signal, name), lambda *_: sys.exit())
        with suppress(KeyboardInterrupt, SystemExit):
            announce(f"http://{_HOST}:{server.effective_port}/{settings.token}/")
            server.run()
        with suppress(InputError), Gradebook(settings.folder) as book:
            free_seats(book, settings.server)
