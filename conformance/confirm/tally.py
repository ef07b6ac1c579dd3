"""Counts what became of a group of questions."""

from collections import Counter
from dataclasses import dataclass, field

from .compare import Outcome


@dataclass
class Tally:
    title: str
    asked: int = 0
    same_score: int = 0
    no_plan: int = 0
    disagreements: int = 0
    validated: int = 0
    details: Counter[str] = field(default_factory=Counter)
    skips: Counter[str] = field(default_factory=Counter)
    lengths: list[int] = field(default_factory=list)

    def add(self, outcome: Outcome) -> None:
        has_plan, exports = outcome.decision.score is not None, outcome.agreed.values()
        self.validated += outcome.validated
        self.skips.update(f"skipped by {planner}: {reason}" for planner, reason in outcome.skipped.items())
        if not exports:
            return
        self.same_score += has_plan
        self.no_plan += not has_plan
        self.lengths += [outcome.decision.steps] * has_plan
        for planner, export in outcome.agreed.items():
            self.details[f"{planner} {'found the same score' if has_plan else 'found no plan either'}"] += 1
            self.details[f"{planner} read numeric fluents"] += export.is_numeric
        self.details["compared with rounded costs"] += any(export.rounds_costs for export in exports)
        self.details["compared with a limit on moves"] += any(export.limits_moves for export in exports)

    def __str__(self) -> str:
        rows = [
            ("asked", self.asked),
            ("agreed on the lowest score", self.same_score),
            ("agreed that there is no plan", self.no_plan),
            ("DISAGREED" if self.disagreements else "disagreed", self.disagreements),
            ("plans of Wile's passed the validator", self.validated),
            *sorted((+self.details).items()),
            *sorted(self.skips.items()),
        ]
        lines = [self.title, *(f"{count:6}  {words}" for words, count in rows)]
        if self.lengths:
            mean = sum(self.lengths) / len(self.lengths)
            lines.append(f"        The plans compared have {mean:.1f} steps on average, and up to {max(self.lengths)}.")
        return "\n".join(lines)
