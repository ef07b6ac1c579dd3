"""Runs the `wile` command, and reads what it writes."""

import json
import os
import re
import subprocess
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from .questions import Question

SECONDS = 120


class Refused(Exception):
    """The export named a feature that it cannot express."""


class Fault(Exception):
    """A program failed, or two of them disagree."""


@dataclass(frozen=True)
class Decision:
    status: str
    optimal: bool
    score: Fraction | None
    steps: int


@dataclass(frozen=True)
class Export:
    domain: Path
    problem: Path
    plan: Path
    scale: int
    offset: Fraction
    is_numeric: bool
    rounds_costs: bool
    costs_read_fluents: bool
    limits_moves: bool

    def score(self, total_cost: Fraction) -> Fraction:
        return total_cost / self.scale - self.offset


def decide(question: Question) -> Decision:
    answer = json.loads(_wile("plan", *question.arguments(), "--json"), parse_float=Fraction)
    return Decision(answer["status"], answer["optimal"], answer["score"], len(answer["steps"]))


def seconds_to_decide(question: Question) -> float:
    answer = json.loads(_wile("bench", str(question.scene), f"--goal={question.goal}", "--rounds=1", "--json"))
    return float(answer["ns_per_plan"]) / 1e9


def export(question: Question, folder: Path, *flags: str) -> Export:
    domain, problem, plan = (folder / name for name in ("domain.pddl", "problem.pddl", "wile.plan"))
    _wile("export", "pddl", *question.arguments(), f"--out={folder}", f"--plan={plan}", *flags)
    header, _, body = domain.read_text(encoding="utf-8").partition("\n(define")
    formula = re.search(r"^; score = total-cost / (\d+)(?: - ([\d.]+))?$", header, re.MULTILINE)
    if not formula:
        raise Fault("the export does not say how to read its costs")
    return Export(
        domain,
        problem,
        plan,
        scale=int(formula[1]),
        offset=Fraction(formula[2] or 0),
        is_numeric=":numeric-fluents" in body.splitlines()[1],
        rounds_costs="\n; Each cost is rounded" in header,
        costs_read_fluents="\n; Some costs read numeric fluents" in header,
        limits_moves="\n; Moves that stop" in header,
    )


def _wile(*arguments: str) -> str:
    command = [os.environ["WILE"], *arguments]
    try:
        ran = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=SECONDS, check=False)
    except subprocess.TimeoutExpired as error:
        raise Fault(f"wile {arguments[0]} did not end") from error
    if ran.returncode == 2 and " cannot be exported: " in ran.stderr:
        raise Refused(ran.stderr.splitlines()[0].removeprefix("error: "))
    if ran.returncode not in (0, 1):
        raise Fault(f"wile {arguments[0]} failed: {ran.stderr.strip()}")
    return ran.stdout
