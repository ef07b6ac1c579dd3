"""The command: the controls, then the cases, then random scenes."""

import argparse
import re
import shutil
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from .compare import compare
from .controls import missed_mistakes
from .goods_scenes import goods_scene
from .map_scenes import map_scene
from .questions import Question, questions_in
from .random_scenes import GOAL, random_scene
from .tally import Tally
from .wile import Fault

HOME = Path(__file__).resolve().parents[1]
CASES = HOME.parent / "crates/wile-sandbox/tests/cases"
DISAGREEMENTS = HOME / "disagreements"
FULL_RANDOM, SAMPLE_RANDOM = 300, 10
SAMPLED_FORMS = re.compile(r"\b(walls\.|with\.\w|(beyond|by_path|place|per|wraps) =|(all|any|count|sum)\()")
# A run that must draw more scenes than this for each that it can compare has gone wrong.
DRAWS_PER_SCORE = 5
FAMILIES = {"Random scenes": random_scene, "Random maps": map_scene, "Random goods": goods_scene}


def main() -> int:
    parser = argparse.ArgumentParser(prog="conformance/run", description="Check Wile against other planners.")
    parser.add_argument("scenes", nargs="*", type=Path, help="check these scenes in place of the cases")
    parser.add_argument(
        "--sample", action="store_true", help="a quick run: one question of each case that plans or has a map or goods"
    )
    parser.add_argument("--random", type=int, metavar="N", help="draw from each family until N scenes are compared")
    parser.add_argument("--seed", type=int, default=0, help="the first random scene")
    options = parser.parse_args()
    usual_random = 0 if options.scenes else SAMPLE_RANDOM if options.sample else FULL_RANDOM
    wanted = usual_random if options.random is None else options.random
    scenes = options.scenes or [
        case for case in sorted(CASES.glob("*/*.toml")) if not options.sample or is_sampled(case)
    ]
    try:
        questions = [question for scene in scenes for question in questions_in(scene)[: 1 if options.sample else None]]
    except (OSError, ValueError) as error:
        parser.error(f"cannot read a scene: {error}")

    started = time.monotonic()
    print("Controls", flush=True)
    with TemporaryDirectory() as folder:
        missed = missed_mistakes(Path(folder))
    cases = Tally("Scenes" if options.scenes else "Cases")
    for question in questions:
        ask(question, cases)
    print(cases, flush=True)
    drawn = [check_random_scenes(title, draw, options.seed, wanted) for title, draw in FAMILIES.items()]

    compared = sum(tally.same_score + tally.no_plan for tally in (cases, *drawn))
    is_enough = compared > 0 and all(tally.same_score >= wanted for tally in drawn)
    passed = is_enough and not missed and not any(tally.disagreements for tally in (cases, *drawn))
    verdict = "Passed" if passed else "FAILED" if is_enough else "FAILED, with too few compared,"
    print(f"{verdict} in {time.monotonic() - started:.0f} s")
    return 0 if passed else 1


def is_sampled(case: Path) -> bool:
    return case.parent.name == "plan" or SAMPLED_FORMS.search(case.read_text(encoding="utf-8")) is not None


def check_random_scenes(title: str, draw: Callable[[int], str], first_seed: int, wanted: int) -> Tally:
    tally = Tally(f"{title}, from seed {first_seed}")
    for seed in range(first_seed, first_seed + wanted * DRAWS_PER_SCORE):
        if tally.same_score == wanted:
            break
        with TemporaryDirectory() as folder:
            scene = Path(folder) / f"seed-{seed}.toml"
            scene.write_text(draw(seed), encoding="utf-8")
            ask(Question(scene, GOAL), tally)
    if wanted:
        print(tally, flush=True)
    return tally


def ask(question: Question, tally: Tally) -> None:
    tally.asked += 1
    if sys.stderr.isatty():
        print(f"{tally.title}: {tally.asked}", end="\r", file=sys.stderr)
    with TemporaryDirectory() as folder:
        try:
            tally.add(compare(question, Path(folder)))
        except Fault as fault:
            tally.disagreements += 1
            kept = DISAGREEMENTS / f"{question.scene.stem}-{tally.asked}"
            shutil.copytree(folder, kept, dirs_exist_ok=True)
            shutil.copy(question.scene, kept)
            print(f"DISAGREEMENT on {question}: {fault}\n  Its files are in {kept}", flush=True)


if __name__ == "__main__":
    sys.exit(main())
