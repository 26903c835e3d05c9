"""The forms that many answers share."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...problems import PaigowError, Problem, RulesetError
from .text import Json

if TYPE_CHECKING:
    from ...engine.splits import Split
    from ...ruleset.loading import Identity


def identity_json(identity: Identity) -> Json:
    return {"id": identity.id, "version": identity.version, "fingerprint": identity.fingerprint}


def split_json(split: Split) -> Json:
    return {
        "front": split.front,
        "back": split.back,
        "front_name": split.front_name,
        "back_name": split.back_name,
        "front_ranks": split.front_ranks,
        "back_ranks": split.back_ranks,
        "rule": split.rule,
    }


def problem_json(problem: Problem) -> Json:
    return {
        "code": problem.code,
        "severity": problem.severity,
        "message": problem.message,
        "file": problem.file,
        "line": problem.line,
        "column": problem.column,
        "excerpt": problem.excerpt,
        "underline": problem.underline,
        "rule": problem.rule,
        "hand": problem.hand,
        "hands": problem.hands,
    }


def error_json(error: PaigowError) -> Json:
    answer: Json = {"error": {"code": error.code, "message": error.message}}
    if isinstance(error, RulesetError):
        answer["problems"] = list(map(problem_json, error.problems))
    return answer
