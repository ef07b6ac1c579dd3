"""What Wile is asked: a scene, a goal, an agent and facts to change."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Question:
    scene: Path
    goal: str
    flags: tuple[str, ...] = ()

    def arguments(self) -> list[str]:
        return [str(self.scene), f"--goal={self.goal}", *self.flags]

    def __str__(self) -> str:
        return " ".join([self.scene.name, *self.arguments()[1:]])


def questions_in(scene: Path) -> list[Question]:
    """A question for each `expect` table. One that names no goal gives a question for every goal."""
    tables = _read(scene).get("expect") or [{}]
    questions = (
        Question(scene, goal, tuple(_flags(table)))
        for table in tables
        for goal in ([table["ask"]] if "ask" in table else _goals(scene, set()))
    )
    return list(dict.fromkeys(questions))


def _read(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))


def _goals(path: Path, seen: set[Path]) -> Iterator[str]:
    if path.resolve() in seen:
        return
    seen.add(path.resolve())
    document = _read(path)
    includes = document.get("include", [])
    for include in [includes] if isinstance(includes, str) else includes:
        yield from _goals(path.parent / include, seen)
    yield from document.get("goals", {})


def _flags(table: dict[str, Any]) -> Iterator[str]:
    if "agent" in table:
        yield f"--agent={table['agent']}"
    yield from _set_flags("", table.get("set", {}))


def _set_flags(owner: str, facts: dict[str, Any]) -> Iterator[str]:
    for name, value in facts.items():
        if isinstance(value, dict):
            yield from _set_flags(f"{name}.", value)
        else:
            yield f"--set={owner}{name}={str(value).lower() if isinstance(value, bool) else value}"
