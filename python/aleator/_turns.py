"""How threads take turns on a device."""

import contextlib
import sys
import threading
from collections.abc import Iterator


class Turns:
    """A lock that its holder may take again, and that raises an error where a plain one would hang."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._worker: int | None = None

    def __enter__(self) -> None:
        stuck = 0
        while not self._lock.acquire(timeout=1):
            frame = sys._current_frames().get(self._worker or 0)
            # Futures, queues and `join` all wait in that module.
            stuck = stuck + 1 if frame and frame.f_globals.get("__name__") == "threading" else 0
            if stuck == 5:
                raise RuntimeError(
                    "`run_growing` has the device, and its work seems to be waiting for this thread; "
                    "make the work's calls from the thread that runs it"
                )

    def __exit__(self, *_: object) -> None:
        self._lock.release()

    @contextlib.contextmanager
    def held_for_work(self) -> Iterator[None]:
        """Notes that the holder is about to run the user's own code."""
        outer, self._worker = self._worker, threading.get_ident()
        try:
            yield
        finally:
            self._worker = outer
