"""The routes that start, follow and cancel long work on rulesets."""

from functools import partial
from pathlib import Path

from fastapi import Response
from fastapi.responses import FileResponse

from ...problems import PaigowError
from ...reports.json.text import Json
from ..guard import printable, reply
from . import tasks
from .jobs import Jobs, Work
from .parameters import Opened
from .routing import Routes, shown


def started(jobs: Jobs, work: Work) -> Response:
    return reply(shown(jobs.start(work)))


def job_routes(routes: Routes) -> None:
    jobs, prices = routes.workbench.jobs, routes.workbench.prices
    for task in (tasks.odds, tasks.diff, tasks.compare, tasks.forecast, tasks.improve, tasks.quiz):
        routes.job(f"/jobs/{task.__name__}")(task)
    routes.job("/jobs/papers/{kind}")(tasks.paper)

    @routes.post("/jobs/price")
    def price(draft: Opened) -> Json:
        source, saved = routes.drafts.sources_of(draft)
        if prices.recall(source, saved):
            return {"state": "done", "answer": {}}
        return routes.start(partial(tasks.price, [source], saved, prices.counted()), prices.add)

    @routes.get("/jobs/{name}")
    def follow(name: str) -> Json:
        return shown(jobs.get(name))

    @routes.post("/jobs/{name}/cancel")
    def cancel(name: str) -> Json:
        jobs.cancel(jobs.get(name))
        return shown(jobs.get(name))

    @routes.get("/jobs/{name}/page")
    def page(name: str) -> Response:
        if text := jobs.finished(name).page:
            return printable(text)
        raise PaigowError("not-found", "That work made no page.")

    @routes.get("/jobs/{name}/file")
    def file(name: str) -> Response:
        finished = jobs.finished(name)
        if isinstance(finished.kept, Path):
            return FileResponse(finished.kept, filename=finished.answer["name"])
        raise PaigowError("not-found", "That work made no file.")
