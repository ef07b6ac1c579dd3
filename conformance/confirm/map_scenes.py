"""Seeded random errands among walls, with places, rings, flights and stand-ins. Each has one goal named `goal`.

Among walls only the last stop has a wide range. Wile does not ask where a rival's earlier moves end unless it has
met a wall, so it may miss a gain there (see docs/maps.md). The oracle bounds that gain.
"""

from random import Random

from .random_scenes import GOAL, Table, toml_text


def map_scene(seed: int) -> str:
    return toml_text(Map(Random(seed)).entries)


class Map:
    def __init__(self, dice: Random) -> None:
        self.dice = dice
        self.entries: list[tuple[str, str, object]] = []
        self.walls = dice.choice([0, 1, 2, 3])
        self.add_ground()
        self.entries.append(("actions", "walk", {"moves": True, "cost": dice.choice(["distance", "1 + distance / 2"])}))
        errands = [f"done{index}" for index in range(dice.randint(1, 3))]
        for index, errand in enumerate(errands):
            self.entries.append(("facts", errand, False))
            for way in range(dice.choice([1, 1, 2])):
                self.entries.append(("actions", f"act{index}_{way}", self.action(index, errands)))
        goal: Table = {"wants": errands + dice.choice([[], [], ["mark != none"], ["distance(mark, camp) <= 9"]])}
        self.entries.append(("goals", GOAL, goal | self.stop() if not self.walls and dice.random() < 0.5 else goal))

    def point(self) -> list[float]:
        return [round(self.dice.uniform(-9, 9), 2) for _ in range(2)]

    def add_ground(self) -> None:
        dice = self.dice
        for index in range(self.walls):
            self.entries.append(("walls", f"wall{index}", [self.point() for _ in range(dice.randint(2, 3))]))
        self.entries.append(("kinds", "site", {}))
        for index in range(dice.randint(1, 3)):
            self.entries.append(("objects", f"site{index}", {"kind": "site", "at": self.point()}))
        self.entries += [
            ("facts", "camp", {"place": True}),
            ("facts", "mark", {"place": True}),
            ("facts", "post", {"kind": "site"}),
            ("sensors", "cover", {"place": True}),
            ("sensors", "sees", {"args": "site", "default": False}),
            ("answers", "cover", "position(post)"),
            ("answers", "sees", "in_sight(self, arg1)"),
            ("agents", "scout", {"at": self.point(), "facts": {"camp": self.point(), "post": "site0"}}),
        ]

    def stop(self, *, is_wide: bool = True) -> Table:
        """A target and a range."""
        dice = self.dice
        ranges: list[Table] = [
            {"within": 0},
            {"within": dice.choice([1, 3])},
            {"within": dice.choice([2, 6]), "by_path": True},
            {"within": 7, "beyond": 4},
            {"beyond": dice.choice([5, 10])},
        ]
        target = dice.choice(["site", "site", "camp", "post", "cover()"])
        stop = {"target": target, **(dice.choice(ranges) if is_wide else ranges[0])}
        if target == "site" and dice.random() < 0.3:
            stop[dice.choice(["when", "arrived_when"])] = "sees(target)"
        return stop

    def action(self, index: int, errands: list[str]) -> Table:
        dice, errand = self.dice, errands[index]
        effects = [f"{errand} = true", *dice.choice([[], ["mark = position(target)"], ["mark = camp"]])]
        requires = [f"not {errands[-1]}", *(other for other in errands[:index] if dice.random() < 0.4)]
        stop = self.stop(is_wide=not self.walls or errand == errands[-1])
        return {"requires": requires, "effects": effects, "cost": dice.randint(1, 4), **stop}
