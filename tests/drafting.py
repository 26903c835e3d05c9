"""Small steps that the tests of the workbench's routes share."""

import time

API = "/api/workbench"


def opened(client, key):
    return client.get(f"{API}/draft", params={"key": key}).json()


def step(client, key, route, **body):
    if route in ("release", "approve", "withdraw", "adopt"):
        body = {"by": "Ann Lee", "reason": "The pit asked for it"} | body
    return client.post(
        f"{API}/draft/{route}", json={"key": key, "revision": opened(client, key)["revision"]} | body
    )


def confirm_notes(client, key):
    for seal in dict.fromkeys(mark["seal"] for mark in opened(client, key)["marks"]):
        step(client, key, "confirm-note", seal=seal).raise_for_status()
    return opened(client, key)


def ended(client, job):
    while job["state"] in ("waiting", "running"):
        time.sleep(0.05)
        job = client.get(f"{API}/jobs/{job['id']}").json()
    return job
