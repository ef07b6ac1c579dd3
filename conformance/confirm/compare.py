"""Puts one question to Wile, the validator and the planners, and holds their answers together."""

from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path

from . import planners, wile
from .planners import OutOfResources, Solution
from .questions import Question
from .validator import validated_cost
from .wile import Decision, Export, Fault, Refused

# Wile rounds a score to six places.
MILLIONTH = Fraction(1, 1_000_000)

Planner = Callable[[Export], Solution | None]


@dataclass
class Outcome:
    decision: Decision
    validated: bool = False
    # For each planner that agreed, the export that it read.
    agreed: dict[str, Export] = field(default_factory=dict)
    # For each that gave no answer, why.
    skipped: dict[str, str] = field(default_factory=dict)


def compare(question: Question, folder: Path) -> Outcome:
    """Raises `Fault` at any disagreement."""
    decision = wile.decide(question)
    if decision.status in ("satisfied", "unavailable"):
        return _skipped(Outcome(decision), f"nothing to plan: the goal is {decision.status}")
    try:
        listed = wile.export(question, folder / "listed")
    except Refused as refusal:
        return _skipped(Outcome(decision), f"refused: {refusal}")
    # ENHSP gets the numbers as fluents where it can, so that the two planners read different encodings.
    numeric = numeric_export(question, folder / "numeric") or listed

    outcome = Outcome(decision, validated=decision.score is not None)
    if outcome.validated:
        for export in dict.fromkeys([listed, numeric]):
            check_plan(decision, export)
    if not decision.optimal:
        return _skipped(outcome, "Wile reached its work limit, and claims no optimum")

    if listed.is_numeric:
        outcome.skipped["Fast Downward"] = "a number has too many values to list"
    else:
        _consult("Fast Downward", planners.fast_downward, listed, outcome)
    if numeric.costs_read_fluents:
        outcome.skipped["ENHSP"] = "a cost reads a numeric fluent"
    else:
        _consult("ENHSP", planners.enhsp, numeric, outcome)
    return outcome


def numeric_export(question: Question, folder: Path) -> Export | None:
    """The `--numeric` export, if it has fluents and ENHSP can price it."""
    try:
        export = wile.export(question, folder, "--numeric")
    except Refused:
        return None
    return export if export.is_numeric and not export.costs_read_fluents else None


def check_plan(decision: Decision, export: Export) -> None:
    """Wile's plan must be valid, and cost what Wile says."""
    check_answer("the validator", Solution(validated_cost(export), decision.steps + 1), decision, export)


def check_answer(name: str, solution: Solution | None, decision: Decision, export: Export) -> None:
    if solution is None or decision.score is None:
        if solution is not None or decision.score is not None:
            raise Fault(f"Wile says {decision.status}, and {name} finds {'a' if solution else 'no'} plan")
        return
    rounding = Fraction(max(solution.steps, decision.steps + 1), 2) if export.rounds_costs else 0
    score = export.score(solution.total_cost)
    if abs(score - decision.score) > (rounding + solution.error) / export.scale + MILLIONTH / 2:
        raise Fault(f"Wile's score is {float(decision.score)}, and that of {name} is {float(score)}")


def _consult(name: str, planner: Planner, export: Export, outcome: Outcome) -> None:
    try:
        check_answer(name, planner(export), outcome.decision, export)
        outcome.agreed[name] = export
    except OutOfResources:
        outcome.skipped[name] = "it ran out of time or memory"


def _skipped(outcome: Outcome, reason: str) -> Outcome:
    outcome.skipped["both"] = reason
    return outcome
