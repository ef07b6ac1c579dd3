"""What the planners said about one scene, and whether it can all be true."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal


@dataclass(frozen=True)
class Result:
    status: Literal["found", "unreachable", "gave_up", "refused", "failed"]
    cost: Fraction | None = None
    # How far rounding may have moved `cost`.
    error: Fraction = Fraction(0)
    proved: bool = False
    seconds: float | None = None
    why: str = ""

    def __str__(self) -> str:
        answer = self.status if self.cost is None else f"{float(self.cost):.2f}{' proved' if self.proved else ''}"
        return answer if self.seconds is None else f"{answer} in {milliseconds(self.seconds)}"


@dataclass(frozen=True)
class Results:
    is_short: bool
    by_planner: dict[str, Result]

    def costs(self) -> list[Fraction]:
        return [result.cost for result in self.by_planner.values() if result.cost is not None]

    def __str__(self) -> str:
        return "; ".join(f"{name} {result}" for name, result in self.by_planner.items())


def contradictions(results: Results) -> Iterator[str]:
    for name, result in results.by_planner.items():
        if result.status == "failed":
            yield f"{name} gave no answer: {result.why}"
        elif result.status == ("found" if results.is_short else "unreachable"):
            yield f"{name} says {result.status}, but the scene was made to have the other answer"
        elif result.proved and result.cost is not None:
            for rival, other in results.by_planner.items():
                # Rounded costs can both misprice a plan and favour the wrong one.
                if other.cost is not None and result.cost - other.cost > 2 * (result.error + other.error):
                    yield f"{name} has {result}, but {rival} has {other}"


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:.{1 if seconds < 0.01 else 0}f} ms"
