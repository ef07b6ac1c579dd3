"""Seeded random scenes, each with one goal named `goal`.

Conditions mostly ask for what some effect gives, so that most scenes have a plan of several steps.
"""

import json
from dataclasses import dataclass
from random import Random

GOAL = "goal"
MOODS = ["calm", "wary", "angry"]
ITEM_STATES = ["loose", "marked", "spent"]

Table = dict[str, object]


@dataclass(frozen=True)
class Aim:
    """A condition, and effects that work toward it."""

    condition: str
    effects: tuple[str, ...]


def random_scene(seed: int) -> str:
    return toml_text(Scene(Random(seed)).entries)


def toml_text(entries: list[tuple[str, str, object]]) -> str:
    return "".join(f"{_line(section, name, value)}\n" for section, name, value in entries)


def _line(section: str, name: str, value: object) -> str:
    return f"{section}.{name} = {_toml(value)}"


def _toml(value: object) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_toml(item)}" for key, item in value.items()) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(map(_toml, value)) + "]"
    return json.dumps(value)


class Scene:
    def __init__(self, dice: Random) -> None:
        self.dice = dice
        self.entries: list[tuple[str, str, object]] = []
        self.has_objects = self.chance(0.65)
        self.moves = self.has_objects and self.chance(0.6)
        self.ranges = [0] if self.chance(0.6) else [0, 0, 0, dice.choice([1, 2.5])]
        self.flags = [f"flag{index}" for index in range(dice.randint(2, 5))]
        self.numbers = [f"number{index}" for index in range(dice.randint(0, 2))]
        self.aims: list[Aim] = []
        self.add_facts()
        dice.shuffle(self.aims)
        if self.has_objects:
            self.add_objects()
        if self.moves:
            self.add_moves()
        for index, aim in enumerate(self.aims):
            for way in range(dice.choice([1, 2])):
                self.entries.append(("actions", f"act{index}_{way}", self.action(aim, self.aims[:index])))
        self.add_goal()

    def chance(self, share: float) -> bool:
        return self.dice.random() < share

    def add_facts(self) -> None:
        dice = self.dice
        for flag in self.flags:
            start = self.chance(0.2)
            self.entries.append(("facts", flag, {"default": start, "shared": self.chance(0.2)}))
            self.aims.append(Aim(f"not {flag}" if start else flag, (f"{flag} = {json.dumps(not start)}",)))
        self.entries.append(("facts", "mood", {"values": MOODS}))
        self.aims.append(Aim(dice.choice(["mood == angry", "mood != calm"]), ("mood = angry",)))
        for number in self.numbers:
            step = dice.choice([1, 1, 1, 0.5, 0.1])
            low, first, need, high = (round(step * size, 1) for size in (0, 1, dice.randint(2, 5), dice.randint(5, 9)))
            self.entries.append(("facts", number, {"default": first, "min": low, "max": high}))
            gains = (f"{number} += {step}", f"{number} += {2 * step}", f"{number} = {number} * 2 + {step}")
            self.aims.append(Aim(f"{number} {dice.choice(['>=', '>=', '>', '=='])} {need}", gains))
        if self.chance(0.15):
            self.entries.append(("facts", "coins", 0))
            self.aims.append(Aim(f"coins >= {dice.randint(2, 7)}", ("coins += 2", "coins += 3")))
        if self.chance(0.2):
            self.entries.append(("facts", "heat", {"default": 3, "min": 0, "max": 8}))
            self.aims.append(Aim(dice.choice(["heat > 5", "heat == 6", "heat >= 8 or flag0"]), ("heat increases",)))
            self.aims.append(Aim(dice.choice(["heat < 2", "heat <= 4"]), ("heat decreases", "heat -= 2")))

    def add_objects(self) -> None:
        dice = self.dice
        facts = {"state": {"values": ITEM_STATES}, "worth": {"default": 1, "personal": True}}
        self.entries.append(("kinds", "item", {"facts": facts}))
        self.entries.append(("kinds", "site", {"use": {"effects": self.side_effect(), "cost": dice.randint(0, 2)}}))
        self.entries.append(("facts", "held", {"kind": "item"}))
        for index in range(dice.choice([1, 2, 2, 3])):
            item = {"kind": "item", "at": self.point(), "facts": {"worth": dice.randint(1, 3)}}
            self.entries.append(("objects", f"item{index}", item))
        for index in range(dice.randint(1, 2)):
            self.entries.append(("objects", f"site{index}", {"kind": "site", "at": self.point()}))
        take = self.targeted({"target": "item", "requires": ["held == none"], "effects": ["held = target"]})
        self.entries.append(("actions", "take", take))
        spend: Table = {
            "requires": ["held != none", *self.conditions(self.aims, 1)],
            "effects": ["held.state = spent", "held = none"],
            "cost": dice.choice([1, "held.worth"]),
        }
        self.entries.append(("actions", "spend", self.targeted({**spend, "target": "site"})))
        mark: Table = {"requires": self.conditions(self.aims, 2), "advertises": ["target.state = marked"]}
        self.entries.append(("actions", "mark", self.targeted({**mark, "target": "item", "cost": self.cost()})))

    def point(self) -> list[int]:
        return [self.dice.randint(-6, 6) for _ in range(self.dice.choice([2, 2, 2, 3]))]

    def add_moves(self) -> None:
        dice = self.dice
        costs = ["distance", "distance", "1 + distance / 2", "distance * distance / 4", 2]
        walk: Table = {"moves": True, "cost": dice.choice(costs)}
        if self.chance(0.3):
            walk["effects"] = self.side_effect()
        if self.chance(0.15):
            walk["requires"] = "distance <= 11"
        self.entries.append(("actions", "walk", walk))
        if self.chance(0.35):
            ride = {"moves": True, "requires": dice.choice(self.aims).condition, "cost": "distance / 4"}
            self.entries.append(("actions", "ride", ride))

    def targeted(self, table: Table) -> Table:
        if self.moves and self.chance(0.85):
            table["within"] = self.dice.choice(self.ranges)
            if self.chance(0.15):
                table["arrived_when"] = "distance <= 5"
        if self.chance(0.12):
            table["nearest"] = self.dice.randint(1, 2)
        if self.chance(0.08):
            table["search_radius"] = 8
        if table.get("target") == "item" and self.chance(0.12):
            table["when"] = "target.worth < 3"
        return table

    def conditions(self, aims: list[Aim], most: int) -> list[str]:
        """Those of up to `most` aims, and now and then one that no action was made for."""
        dice = self.dice
        conditions = [aim.condition for aim in dice.sample(aims, min(len(aims), dice.randint(most // 2, most)))]
        if self.chance(0.12):
            one, other = dice.sample(self.flags, 2)
            number, second = (dice.choice(self.numbers or ["2"]) for _ in range(2))
            extras = [f"not {one}", f"{one} or {other}", f"{one} == {other}", "mood != wary", f"{number} != 3"]
            conditions.append(dice.choice([*extras, f"{number} + {second} <= 9", f"abs({number} - 2) >= 0.5"]))
        return conditions

    def side_effect(self) -> str:
        dice = self.dice
        one, other = dice.sample(self.flags, 2)
        effects = [f"{one} = false", f"{one} = true", f"{one} = not {one}", f"{one} = {other}"]
        effects += [f"mood = {dice.choice(MOODS)}", f"mood = if {one} then wary else mood"]
        for number in self.numbers:
            second = dice.choice(self.numbers)
            effects += [f"{number} -= 1", f"{number} -= 2", f"{number} = 0", f"{number} += {second}"]
            effects += [f"{number} = max({number}, {second} - 1)", f"{one} = {number} > 1"]
        return dice.choice(effects)

    def cost(self) -> object:
        dice = self.dice
        if self.chance(0.7):
            return dice.choice([0, 0.25, 1, 1, 1.5, 2, 3, 5, 8])
        costs = [f"if {dice.choice(self.flags)} then 1 else 6", "if mood == calm then 4 else 0.5"]
        return dice.choice(
            costs + [form.format(number) for number in self.numbers for form in ("6 - {}", "1 + {} / 3")]
        )

    def action(self, aim: Aim, earlier: list[Aim]) -> Table:
        dice = self.dice
        effects = [dice.choice(aim.effects), *(self.side_effect() for _ in range(dice.choice([0, 0, 0, 1, 1, 2])))]
        dice.shuffle(effects)
        split = dice.choice([len(effects), dice.randint(0, len(effects))])
        action: Table = {"requires": self.conditions(earlier, 2), "effects": effects[:split], "cost": self.cost()}
        if effects[split:]:
            action["advertises"] = effects[split:]
        if self.chance(0.15):
            quick = {"name": "quick", "keeps": self.conditions(self.aims, 2), "effects": self.side_effect()}
            action["options"] = [quick, {"name": "slow", "cost": dice.randint(1, 4)}]
        if self.chance(0.05):
            action["when"] = f"not {dice.choice(self.flags)}"
        if self.has_objects and self.chance(0.4):
            action |= {"uses": True} if self.chance(0.3) else {"target": dice.choice(["item", "site"])}
            if self.chance(0.15):
                action["cost"] = "1 + distance / 2"
            return self.targeted(action)
        return action

    def add_goal(self) -> None:
        dice = self.dice
        wants = [aim.condition for aim in dice.sample(self.aims[1:], dice.choice([1, 2, 2]))]
        goal: Table = {"wants": wants}
        if self.has_objects and self.chance(0.6):
            goal["target"] = "item"
            if self.chance(0.3):
                goal["does"] = dice.choice([["mark"], ["mark", "take"], ["spend", "mark"]])
            else:
                wants[-1] = f"target.state {dice.choice(['== marked', '== spent', '!= loose'])}"
            if self.chance(0.4):
                goal["cost"] = dice.choice(["target.worth", "-2 * target.worth", "distance"])
            if self.chance(0.3):
                goal["score_multiplier"] = dice.choice(["target.worth", "1 + target.worth / 4", 0.5])
            if self.chance(0.3):
                self.targeted(goal)
        elif self.chance(0.25):
            goal["does"] = f"act{dice.randrange(len(self.aims))}_0"
        if self.chance(0.15):
            easy = {"name": "easy", "cost": dice.randint(2, 9)}
            goal["options"] = [easy, {"name": "full", "wants": dice.choice(self.aims).condition}]
        self.entries.append(("goals", GOAL, goal))
