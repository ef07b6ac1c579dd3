"""The command: a line for each scene on standard error, and then the table on standard output."""

import argparse
import re
import sys
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from ..questions import questions_in
from .results import Results, contradictions
from .runners import run_all
from .table import table

NAME = re.compile(r"(?P<family>\w+)-(?P<size>\d+)-\d+(?P<short>-short)?")


def main() -> int:
    parser = argparse.ArgumentParser(prog="conformance/race", description="Race Wile against other planners.")
    parser.add_argument("paths", nargs="+", type=Path, help="scenes from `families DIR --within 0`, or their folder")
    parser.add_argument("--seconds", type=float, default=5, help="each other planner's limit, with its grounding")
    options = parser.parse_args()
    if not 0 < options.seconds <= 86400:
        parser.error("--seconds must be above 0, and at most a day")

    entries = []
    for path in options.paths:
        for scene in sorted(path.glob("*.toml")) if path.is_dir() else [path]:
            if not (name := NAME.fullmatch(scene.stem)):
                parser.error(f"{scene} is neither a folder nor named FAMILY-SIZE-SEED[-short].toml")
            try:
                [question] = questions_in(scene)
            except (OSError, ValueError) as error:
                parser.error(f"cannot read {scene} as a scene with one goal: {error}")
            entries.append((name["family"], int(name["size"]), bool(name["short"]), question))
    if not entries:
        parser.error("there are no scenes")

    rows: dict[tuple[str, int], list[Results]] = defaultdict(list)
    faults = []
    for family, size, is_short, question in entries:
        with TemporaryDirectory() as folder:
            results = Results(is_short, run_all(question, Path(folder), options.seconds))
        print(f"{question.scene.stem}: {results}", file=sys.stderr, flush=True)
        rows[family, size].append(results)
        faults += [f"{question.scene.stem}: {fault}" for fault in contradictions(results)]
    print(table(rows, options.seconds))
    for fault in faults:
        print(f"FAULT on {fault}", file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
