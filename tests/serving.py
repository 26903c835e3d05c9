"""Servers for tests: in a thread, or as the command's own process."""

import json
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager

import httpx2
import uvicorn


@contextmanager
def in_a_thread(make_app):
    """`make_app` is given the port. Yields the address."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
        server = uvicorn.Server(uvicorn.Config(make_app(port), log_level="warning"))
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield f"http://127.0.0.1:{port}/"
        finally:
            server.should_exit = True
            thread.join()


@contextmanager
def until_killed(*arguments):
    """Yields a client of `paigow play` or `paigow workbench`."""
    command = [sys.executable, "-m", "paigow_rules", *arguments, "--port", "0", "--no-browser", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            url = json.loads(process.stdout.readline())["url"].removesuffix("workbench")
            with httpx2.Client(base_url=url, trust_env=False, timeout=60) as client:
                yield client
        finally:
            process.kill()


def refusal(response):
    return response.status_code, response.json()["error"]["code"]
