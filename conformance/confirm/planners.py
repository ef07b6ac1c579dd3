"""Runs Fast Downward and ENHSP. By default, each finds a cheapest plan."""

import os
import re
import signal
import subprocess
import sys
from dataclasses import dataclass
from fractions import Fraction
from importlib.metadata import distribution
from pathlib import Path

from .wile import Export, Fault

SECONDS = 60
MEGABYTES = 2000

FAST_DOWNWARD_UNSOLVABLE = (10, 11)
FAST_DOWNWARD_OUT_OF_MEMORY = (20, 22, 24)
# Above this, a 32-bit float has no room for every whole number.
EXACT_FLOATS = 2**24


class OutOfResources(Exception):
    """A planner reached its limit of time or memory."""


@dataclass(frozen=True)
class Solution:
    total_cost: Fraction
    steps: int
    # How far the planner's own arithmetic may have moved `total_cost`.
    error: Fraction = Fraction(0)
    # By the planner's own clock, without reading and grounding.
    search_seconds: float = 0


def fast_downward(
    export: Export, seconds: float = SECONDS, *, search: str = "astar(blind())", alias: str | None = None
) -> Solution | None:
    """By default A* with the blind heuristic, which is admissible for every task. An alias replaces `search`."""
    plan = export.domain.with_name("fast-downward.plan")
    driver = _installed("up_fast_downward", "downward/fast-downward.py")
    options = [f"--plan-file={plan}", f"--overall-memory-limit={MEGABYTES}M"]
    files = [str(export.domain), str(export.problem)]
    # Grouping atoms into variables would take most of the time, and bring in conditional effects.
    task = [*files, "--translate-options", "--invariant-generation-max-candidates", "0"]
    task = [f"--alias={alias}", *task] if alias else [*task, "--search-options", "--search", search]
    status, log = _run([sys.executable, driver, *options, *task], plan.parent, seconds)
    if status in FAST_DOWNWARD_UNSOLVABLE:
        return None
    if status in FAST_DOWNWARD_OUT_OF_MEMORY:
        raise OutOfResources
    cost, steps = re.search(r"Plan cost: (\d+)", log), re.search(r"Plan length: (\d+)", log)
    time = re.search(r"Search time: (\S+)s", log)
    if status != 0 or not cost or not steps or not time:
        raise Fault(f"Fast Downward failed:\n{log[-1000:]}")
    return Solution(Fraction(cost[1]), int(steps[1]), search_seconds=float(time[1]))


def enhsp(export: Export, seconds: float = SECONDS, *, preset: str | None = None) -> Solution | None:
    """With no preset, A* with a heuristic of zero, which is optimal whatever the numeric effects are."""
    # These runs are too short to repay the optimising compiler or a parallel collector.
    java = ["java", f"-Xmx{MEGABYTES}m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]
    files = ["-o", str(export.domain), "-f", str(export.problem)]
    search = ["-planner", preset] if preset else ["-s", "WAStar", "-wh", "1", "-h", "blind"]
    status, log = _run(
        [*java, "-jar", _installed("up_enhsp", "ENHSP/enhsp.jar"), *files, *search], export.domain.parent, seconds
    )
    if "OutOfMemoryError" in log:
        raise OutOfResources
    if status == 0 and "Exception" not in log and re.search(r"Problem unsolvable|Unsolvable Problem", log):
        return None
    cost, length = re.search(r"Metric \(Search\):(\S+)", log), re.search(r"Plan-Length:(\d+)", log)
    time = re.search(r"Search Time \(msec\): *(\d+)", log)
    if status != 0 or not cost or not length or not time:
        raise Fault(f"ENHSP failed:\n{log[-1000:]}")
    total, steps = Fraction(round(float(cost[1]))), int(length[1])
    error = total * steps / EXACT_FLOATS if total > EXACT_FLOATS else Fraction(0)
    return Solution(total, steps, error, search_seconds=int(time[1]) / 1000)


def _installed(package: str, file: str) -> str:
    return str(distribution(package).locate_file(f"{package}/{file}"))


def _run(command: list[str], folder: Path, seconds: float) -> tuple[int, str]:
    # Fast Downward's driver has children, which must end with it.
    with subprocess.Popen(
        command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, start_new_session=True
    ) as process:
        try:
            log, _ = process.communicate(timeout=seconds)
        except subprocess.TimeoutExpired as error:
            raise OutOfResources from error
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
    return process.returncode, log.decode(errors="replace")
