"""Has Unified Planning's validator follow Wile's plan."""

import re
from fractions import Fraction

from unified_planning.engines import ValidationResultStatus
from unified_planning.engines.plan_validator import SequentialPlanValidator
from unified_planning.exceptions import UPException
from unified_planning.io import PDDLReader

from .wile import Export, Fault

ACTION = re.compile(r"^  \(:action (\S+) .*\n(?:    .*\n)+", re.MULTILINE)


def validated_cost(export: Export) -> Fraction:
    """The `total-cost` of the plan, which must apply and reach the goal."""
    plan = export.plan.read_text(encoding="utf-8")
    used = set(re.findall(r"\((\S+)\)", plan))
    # Its parser is slow, and actions that a plan does not use have no bearing on its validity.
    domain = ACTION.sub(
        lambda action: action[0] if action[1] in used else "", export.domain.read_text(encoding="utf-8")
    )
    reader = PDDLReader()
    try:
        problem = reader.parse_problem_string(domain, export.problem.read_text(encoding="utf-8"))
        result = SequentialPlanValidator().validate(problem, reader.parse_plan_string(problem, plan))
    except UPException as error:
        raise Fault(f"the validator cannot read Wile's plan: {error}") from error
    if result.status != ValidationResultStatus.VALID:
        raise Fault(f"the validator rejects Wile's plan: {result.log_messages[0].message}")
    (cost,) = result.metric_evaluations.values()
    return Fraction(cost)
