"""Long work. Each job has a process of its own, so it slows no request, and Cancel stops it at once."""

from __future__ import annotations

import gc
import multiprocessing
import os
import secrets
import signal
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from multiprocessing.process import BaseProcess
from typing import Any, Literal, cast

from ...counting.pairs.deals import Progress
from ...problems import PaigowError, unexpected
from ...reports.json.text import Json

# A count takes up to 2 GB, and uses two cores.
_AT_ONCE = 2
_MOST_KEPT = 40

JobState = Literal["waiting", "running", "done", "failed", "cancelled"]


@dataclass
class Finished:
    """`answer` goes to the page, which can ask for the `page` too. `kept` stays with the server."""

    answer: Json = field(default_factory=dict)
    page: str | None = None
    kept: Any = None


Work = Callable[[Progress], Finished]
"""It must be a function of a module, or a `partial` of one, so that another process can find it."""


@dataclass
class Job:
    id: str
    state: JobState = "waiting"
    progress: float = 0
    finished: Finished | None = None
    error: PaigowError | None = None
    process: BaseProcess | None = None


class Jobs:
    def __init__(self) -> None:
        self._jobs: dict[str, Job] = {}
        self._places, self._turn = threading.Semaphore(_AT_ONCE), threading.Lock()

    def start(self, work: Work, keep: Callable[[Any], None] | None = None) -> Job:
        """`keep` takes over what the work has `kept`, in this process, before the job is seen to be done."""
        job = Job(secrets.token_hex(8))
        with self._turn:
            ended = [old.id for old in self._jobs.values() if old.state not in ("waiting", "running")]
            for name in ended[:-_MOST_KEPT]:
                del self._jobs[name]
            self._jobs[job.id] = job
        threading.Thread(target=self._see_through, args=(job, work, keep), daemon=True).start()
        return job

    def get(self, name: str) -> Job:
        with self._turn:
            if name not in self._jobs:
                raise PaigowError("not-found", "That answer is no longer kept. Run it again.")
            self._jobs[name] = self._jobs.pop(name)
            return self._jobs[name]

    def finished(self, name: str) -> Finished:
        if finished := self.get(name).finished:
            return finished
        raise PaigowError("not-found", "That work has not finished.")

    def cancel(self, job: Job) -> None:
        with self._turn:
            if job.state in ("waiting", "running"):
                job.state = "cancelled"
                if job.process:
                    job.process.kill()

    def close(self) -> None:
        for job in list(self._jobs.values()):
            self.cancel(job)

    def _see_through(self, job: Job, work: Work, keep: Callable[[Any], None] | None) -> None:
        with self._places:
            try:
                end = self._run(job, work)
                if isinstance(end, Finished) and keep:
                    keep(end.kept)
                    end.kept = None
            except Exception as error:
                end = unexpected(error)
        with self._turn:
            if job.state == "cancelled":
                return
            if isinstance(end, Finished):
                job.finished, job.state = end, "done"
            else:
                job.error, job.state = end, "failed"

    def _run(self, job: Job, work: Work) -> Finished | PaigowError:
        stopped = PaigowError("system", "The work was stopped from outside, perhaps for want of memory.")
        context = multiprocessing.get_context("spawn")
        here, there = context.Pipe()
        process = context.Process(target=_serve, args=(there,), daemon=True)
        with here:
            with self._turn, there:
                if job.state == "cancelled":
                    return stopped
                process.start()
                job.state, job.process = "running", process
            try:
                here.send(work)
                while not isinstance(message := here.recv(), Finished | PaigowError):
                    job.progress = message
            except (EOFError, OSError):
                message = stopped
        process.join()
        return cast(Finished | PaigowError, message)


def _serve(pipe: Any) -> None:
    """The job's own process. It ends as soon as the server does, however that ends."""

    def end_with_the_server() -> None:
        if server := multiprocessing.parent_process():
            server.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_the_server, daemon=True).start()
    gc.set_threshold(500_000)
    with suppress(AttributeError, OSError):
        os.nice(5)
    try:
        pipe.send(pipe.recv()(lambda done: pipe.send(float(done))))
    except PaigowError as error:
        pipe.send(error)
    except Exception as error:
        with suppress(OSError):
            pipe.send(unexpected(error))
    os._exit(0)
