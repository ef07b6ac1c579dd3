"""Wrong answers that the check must catch. Were it to pass them, its agreement would mean nothing."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import partial
from pathlib import Path

from . import planners, wile
from .compare import check_answer, check_plan
from .questions import Question
from .wile import Fault

SCENE = """
facts = { coins = { default = 0, min = 0, max = 9 }, fed = false }
actions.work = { effects = "coins += 1", cost = 2 }
actions.eat = { requires = "coins >= 2", effects = ["coins -= 2", "fed = true"] }
goals.dine.wants = "fed"
"""


def missed_mistakes(folder: Path) -> list[str]:
    """Tries each mistake, prints how it was caught, and returns those that were not."""
    scene = folder / "control.toml"
    scene.write_text(SCENE, encoding="utf-8")
    question = Question(scene, "dine")
    right = wile.decide(question)
    listed, numeric = wile.export(question, folder / "listed"), wile.export(question, folder / "numeric", "--numeric")
    first, *rest = numeric.plan.read_text(encoding="utf-8").splitlines(keepends=True)
    short, long = replace(numeric, plan=folder / "short.plan"), replace(numeric, plan=folder / "long.plan")
    short.plan.write_text("".join(rest), encoding="utf-8")
    long.plan.write_text("".join([first, first, *rest]), encoding="utf-8")
    answers = {"Fast Downward": (planners.fast_downward(listed), listed), "ENHSP": (planners.enhsp(numeric), numeric)}

    # A valid plan with one `work` too many, priced truly. Only a planner can tell that it is not the best.
    dear = replace(right, score=Fraction(7), steps=right.steps + 1)
    check_plan(dear, long)
    check_plan(right, numeric)
    unreachable = replace(right, status="unreachable", score=None)
    mistakes: dict[str, Callable[[], None]] = {
        "a missing step": lambda: check_plan(right, short),
        "a score that is out by 0.001": lambda: check_plan(replace(right, score=Fraction("5.001")), numeric),
    }
    for name, (solution, export) in answers.items():
        check_answer(name, solution, right, export)
        mistakes[f"a dearer plan, for {name}"] = partial(check_answer, name, solution, dear, export)
        mistakes[f"a missed plan, for {name}"] = partial(check_answer, name, solution, unreachable, export)
    return [mistake for mistake, check in mistakes.items() if not _is_caught(mistake, check)]


def _is_caught(mistake: str, check: Callable[[], None]) -> bool:
    try:
        check()
    except Fault as fault:
        print(f"  caught {mistake}: {str(fault).splitlines()[0][:100]}")
        return True
    print(f"  MISSED {mistake}")
    return False
