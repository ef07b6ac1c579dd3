"""Seeded random workshops: further targets, inventories, aggregates and a clock. Each has one goal named `goal`."""

from random import Random

from .random_scenes import GOAL, Table, toml_text


def goods_scene(seed: int) -> str:
    return toml_text(Workshop(Random(seed)).entries)


class Workshop:
    def __init__(self, dice: Random) -> None:
        self.dice = dice
        self.entries: list[tuple[str, str, object]] = []
        self.items = [f"item{index}" for index in range(dice.randint(2, 4))]
        self.moves = self.chance(0.5)
        self.add_facts()
        self.add_objects()
        self.add_actions()
        self.entries.append(("goals", GOAL, self.goal()))

    def chance(self, share: float) -> bool:
        return self.dice.random() < share

    def add_facts(self) -> None:
        dice = self.dice
        entries = {"per": "item", "min": 0}
        hut = {"asked": {"min": 0, "max": 2}, "likes": {"kind": "item"}, "larder": {**entries, "max": 2}}
        own = {"wanted": self.items[-1], "bag": {dice.choice(self.items[:-1]): dice.randint(0, 2)}}
        self.entries += [
            ("facts", "bag", {"per": "item", "min": dice.choice([0, 0, 0, -1]), "max": dice.randint(2, 3)}),
            ("facts", "wanted", {"kind": "item"}),
            ("facts", "hour", {"default": dice.randint(0, 5), "min": 0, "max": 6, "wraps": True}),
            ("derived", "late", dice.choice(["hour >= 4", "hour % 3 == 2", "floor(hour / 2) == 1", "hour % -4 < -2"])),
            ("kinds", "item", {}),
            ("kinds", "pile", {"facts": {"holds": {"kind": "item"}, "stock": {"min": 0, "reserves": True}}}),
            ("kinds", "hut", {"facts": hut}),
            ("kinds", "recipe", {"facts": {"needs": entries, "makes": entries, "effort": 1}}),
            ("agents", "maker", {"facts": own}),
        ]

    def add_object(self, name: str, kind: str, facts: Table) -> None:
        at = [self.dice.randint(-6, 6) for _ in range(2)]
        self.entries.append(("objects", name, {"kind": kind, "at": at, "facts": facts}))

    def add_objects(self) -> None:
        dice, items = self.dice, self.items
        for item in items:
            self.add_object(item, "item", {})
        for index in range(dice.randint(1, 2)):
            holds = dice.choice(items[: index + 1])
            self.add_object(f"pile{index}", "pile", {"holds": holds, "stock": dice.randint(3, 6)})
        for index in range(dice.randint(1, 2)):
            self.add_object(f"hut{index}", "hut", {"asked": dice.randint(1, 2), "likes": dice.choice(items[:2])})
        for index in range(len(items) - 1 + dice.randint(0, 2)):
            product = 1 + index % (len(items) - 1)
            needs = {dice.choice(items if self.chance(0.15) else items[:product]): dice.choice([1, 1, 2])}
            makes = {dice.choice(items): 1} if self.chance(0.25) else {}
            makes[items[product]] = dice.choice([1, 1, 2])
            self.add_object(f"recipe{index}", "recipe", {"needs": needs, "makes": makes, "effort": dice.randint(1, 4)})

    def at(self, kind: str) -> Table:
        return {"target": kind, "within": 0} if self.moves else {"target": kind}

    def further(self, kind: str, *gates: str) -> Table:
        dice = self.dice
        limits: list[Table] = [{}, {}, {}, {}, {"nearest": dice.randint(1, 2)}, {"search_radius": 7}]
        return {"target": kind, **dice.choice(limits + [{"when": gate} for gate in gates])}

    def add_actions(self) -> None:
        dice = self.dice
        actions: dict[str, Table] = {"wait": {"effects": f"hour {dice.choice(['+= 1', '+= 2.5', '-= 1'])}"}}
        if self.moves:
            actions["walk"] = {"moves": True, "cost": "distance"}
        actions["take"] = {
            **self.at("pile"),
            "requires": ["target.stock >= 1", *(["not late"] if self.chance(0.25) else [])],
            "effects": ["target.stock -= 1", "bag[target.holds] += 1"],
        }
        actions["craft"] = {
            **(self.at("hut") if self.chance(0.5) else {}),
            "with": {"r": self.further("recipe", "r.effort < 4")},
            "requires": dice.choice(["bag >= r.needs", "r.needs <= bag"]),
            "effects": ["bag -= r.needs", "bag += r.makes", *(["hour += r.effort"] if self.chance(0.3) else [])],
            "cost": dice.choice([1, "r.effort", "sum(item, r.needs[it])", "if late then 1 else 4"]),
        }
        actions["give"] = {
            **self.at("hut"),
            "with": {"i": self.further("item", "i == target.likes")},
            "requires": "bag[i] >= 1",
            "effects": ["bag[i] -= 1", "target.larder[i] += 1", f"target.asked {dice.choice(['-= 1', 'decreases'])}"],
        }
        if self.chance(0.3):
            unload = [f"target.larder {dice.choice(['+=', '='])} bag", "bag = 0"]
            actions["unload"] = {**self.at("hut"), "effects": unload, "cost": 0.5}
        self.entries += [("actions", name, action) for name, action in actions.items()]

    def goal(self) -> Table:
        dice = self.dice
        wants = [
            "bag[wanted] >= 1",
            "all(hut, it.asked == 0)",
            "any(hut, it.larder[wanted] >= 1)",
            "count(item, bag[it] >= 1) >= 2",
            "sum(hut, it.larder[it.likes]) >= 2",
            "not any(recipe, bag >= it.needs)",
            "late",
        ]
        item = {"i": self.further("item", "i == wanted")}
        goals: list[Table] = [
            {"wants": wants[0]},
            {"wants": dice.choice(wants)},
            {"wants": dice.sample(wants, 2)},
            {"target": "hut", "with": item, "wants": "target.larder[i] >= 1", "cost": "if i == wanted then 0 else 9"},
            {"with": item, "does": "give", "cost": "if i == wanted then 0 else 9"},
            {"with": {"r": self.further("recipe", "r.makes[wanted] > 0")}, "does": "craft", "cost": "-r.effort"},
        ]
        return dice.choice(goals)
