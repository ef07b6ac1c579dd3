"""The Markdown table, with a row for each family and size."""

from statistics import geometric_mean, median

from .results import Results, milliseconds
from .runners import PLANNERS

KEY = """\
A cell gives the plans found, and how many of them were proved cheapest; their cost over the best that any planner
found, as a geometric mean; and their median search time. Then come the short scenes shown to have no plan, and the
scenes with no exact export that the planner reads. Wile has its work limit. The others have {seconds:g} s each,
start-up and grounding included, though their search times leave those out."""


def table(rows: dict[tuple[str, int], list[Results]], seconds: float) -> str:
    lines = [["Family", "Size", *PLANNERS], ["---", "--:", *("---" for _ in PLANNERS)]]
    lines += [[family, str(size), *_cells(scenes)] for (family, size), scenes in sorted(rows.items())]
    lines.append(["All", "", *_cells([scene for scenes in rows.values() for scene in scenes])])
    return "".join(f"| {' | '.join(line)} |\n" for line in lines) + "\n" + KEY.format(seconds=seconds)


def _cells(scenes: list[Results]) -> list[str]:
    return ["; ".join(filter(None, (part(scenes, name) for part in (_plans, _no_plans, _gaps)))) for name in PLANNERS]


def _plans(scenes: list[Results], planner: str) -> str:
    usual = [(scene.by_planner[planner], scene.costs()) for scene in scenes if not scene.is_short]
    ratios = [float(result.cost / min(costs)) for result, costs in usual if result.cost is not None]
    if not ratios:
        return f"0/{len(usual)}" if usual else ""
    proved = sum(result.proved for result, _ in usual)
    time = median(result.seconds or 0 for result, _ in usual if result.cost is not None)
    return f"{len(ratios)}/{len(usual)} ({proved} proved), {geometric_mean(ratios):.2f}x, {milliseconds(time)}"


def _no_plans(scenes: list[Results], planner: str) -> str:
    statuses = [scene.by_planner[planner].status for scene in scenes if scene.is_short]
    return f"short {statuses.count('unreachable')}/{len(statuses)}" if statuses else ""


def _gaps(scenes: list[Results], planner: str) -> str:
    statuses = [scene.by_planner[planner].status for scene in scenes]
    return ", ".join(f"{statuses.count(gap)} {gap}" for gap in ("refused", "failed") if gap in statuses)
