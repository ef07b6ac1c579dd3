"""Puts one scene to Wile and to each other planner, one at a time."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from pathlib import Path

from .. import wile
from ..compare import MILLIONTH, numeric_export
from ..planners import OutOfResources, Solution, enhsp, fast_downward
from ..questions import Question
from ..wile import Export, Fault, Refused
from .results import Result

Planner = Callable[[Export, float], Solution | None]

# Each with whether it reads fluents, and whether its plans are the cheapest.
RIVALS: dict[str, tuple[Planner, bool, bool]] = {
    "FD LM-cut": (partial(fast_downward, search="astar(lmcut())"), False, True),
    "FD lama-first": (partial(fast_downward, alias="lama-first"), False, False),
    "ENHSP opt-hrmax": (partial(enhsp, preset="opt-hrmax"), True, True),
    "ENHSP sat-hmrp": (partial(enhsp, preset="sat-hmrp"), True, False),
}
PLANNERS = ["Wile", *RIVALS]


def run_all(question: Question, folder: Path, seconds: float) -> dict[str, Result]:
    results = {"Wile": _run_wile(question)}
    try:
        listed = _listed_export(question, folder / "listed")
        numeric = numeric_export(question, folder / "numeric") or listed
    except Fault as fault:
        return results | dict.fromkeys(RIVALS, Result("failed", why=str(fault)))
    for name, (planner, reads_fluents, is_optimal) in RIVALS.items():
        export = numeric if reads_fluents else listed
        # A limit on moves, or a cost that reads a fluent, would make it a different task.
        if not export or export.limits_moves or export.costs_read_fluents or (export.is_numeric and not reads_fluents):
            results[name] = Result("refused")
        else:
            results[name] = _run_rival(planner, export, seconds, is_optimal)
    return results


def _listed_export(question: Question, folder: Path) -> Export | None:
    try:
        return wile.export(question, folder)
    except Refused:
        return None


def _run_wile(question: Question) -> Result:
    try:
        decision, seconds = wile.decide(question), wile.seconds_to_decide(question)
    except Fault as fault:
        return Result("failed", why=str(fault))
    if decision.status == "found":
        return Result("found", decision.score, MILLIONTH * decision.steps, decision.optimal, seconds)
    if decision.status in ("unreachable", "gave_up"):
        return Result("gave_up" if decision.status == "gave_up" else "unreachable", seconds=seconds)
    return Result("failed", why=f"the goal is {decision.status}")


def _run_rival(planner: Planner, export: Export, seconds: float, is_optimal: bool) -> Result:
    try:
        solution = planner(export, seconds)
    except OutOfResources:
        return Result("gave_up")
    except Fault as fault:
        return Result("failed", why=str(fault))
    if solution is None:
        return Result("unreachable")
    rounding = Fraction(solution.steps, 2) if export.rounds_costs else 0
    error = (rounding + solution.error) / export.scale
    return Result("found", export.score(solution.total_cost), error, is_optimal, solution.search_seconds)
