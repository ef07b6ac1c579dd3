//! Prints a scene as TOML, which is all that the engine gets to see.

use crate::model::{
    Aggregate, Behavior, Change, Comparison, Effect, Expr, Fact, Further, Holder, Index, Layer, Name, Operator, Owner,
    Place, Point, Scene, Targets, Type, UNDECLARED_LIMIT, Value, option_name, point_text, to_float,
};
use crate::reference::walls::Walls;

pub fn to_toml(scene: &Scene) -> String {
    let mut printer = Printer { scene, text: String::new() };
    printer.facts_and_kinds();
    printer.sensors();
    printer.actions_and_goals();
    printer.agent_and_objects();
    if scene.has_rival() {
        printer.rival();
    }
    printer.text
}

pub fn condition(scene: &Scene, expr: &Expr) -> String {
    Printer { scene, text: String::new() }.expr(expr)
}

pub fn walls(walls: &Walls) -> String {
    let line = |points: &[Point]| Vec::from_iter(points.iter().copied().map(point_text)).join(", ");
    let lines = walls.lines.iter().enumerate().map(|(index, points)| format!("wall{index} = [{}]\n", line(points)));
    format!("[walls]\n{}\n", String::from_iter(lines))
}

struct Printer<'a> {
    scene: &'a Scene,
    text: String,
}

fn quoted_list(key: &str, items: impl Iterator<Item = String>) -> Option<String> {
    let items: Vec<_> = items.map(|item| format!("\"{item}\"")).collect();
    match items.as_slice() {
        [] => None,
        [only] => Some(format!("{key} = {only}")),
        _ => Some(format!("{key} = [{}]", items.join(", "))),
    }
}

fn inline_table(fields: &[String]) -> String {
    format!("{{ {} }}", fields.join(", "))
}

fn belongs_to_kind(fact: &Fact, kind: usize) -> bool {
    matches!(&fact.owner, Owner::Kinds { kinds, .. } if kinds.contains(&kind))
}

fn has_body(scene: &Scene) -> bool {
    scene.facts.iter().any(|fact| fact.owner == Owner::Body)
}

impl Printer<'_> {
    fn table(&mut self, header: &str, fields: &[String]) {
        self.text += &format!("[{header}]\n");
        for field in fields {
            self.text += field;
            self.text.push('\n');
        }
        self.text.push('\n');
    }

    fn facts_and_kinds(&mut self) {
        let scene = self.scene;
        let own = scene.facts.iter().filter(|fact| matches!(fact.owner, Owner::Agent | Owner::Shared));
        let declarations: Vec<_> = own.map(|fact| self.declaration(fact)).collect();
        self.table("facts", &declarations);
        if !scene.derived.is_empty() {
            let definition = |(index, expr)| format!("derived{index} = \"{}\"", self.expr(expr));
            self.table("derived", &Vec::from_iter(scene.derived.iter().enumerate().map(definition)));
        }
        if has_body(scene) {
            let facts = scene.facts.iter().filter(|fact| fact.owner == Owner::Body);
            self.table("kinds.person.facts", &Vec::from_iter(facts.map(|fact| self.declaration(fact))));
        }
        for (index, kind) in scene.kinds.iter().enumerate() {
            let facts = scene.facts.iter().filter(|fact| belongs_to_kind(fact, index));
            let declarations: Vec<_> = facts.map(|fact| self.declaration(fact)).collect();
            if scene.claimed.is_some_and(|object| scene.objects[object].kind == index) {
                self.table(&format!("kinds.{}", kind.name), &["capacity = 1".into()]);
            }
            self.table(&format!("kinds.{}.facts", kind.name), &declarations);
            if let Some(layer) = &kind.use_table {
                self.table(&format!("kinds.{}.use", kind.name), &self.layer(layer, "requires"));
            }
        }
    }

    fn declaration(&self, fact: &Fact) -> String {
        let mut fields = Vec::new();
        match fact.ty {
            _ if let Some(kind) = fact.per => fields.push(format!("per = \"{}\"", self.scene.kinds[kind].name)),
            Type::Flag | Type::Number => {
                fields.push(format!("default = {}", self.literal(fact, fact.default)));
            }
            Type::Enum { values } => {
                fields.extend(quoted_list("values", (0..values).map(|v| self.literal(fact, v))));
            }
            Type::Object { .. } | Type::Spot => fields.push(self.sort_of_target(fact.ty)),
        }
        for (key, limit) in [("min", fact.min), ("max", fact.max)] {
            if limit.abs() != UNDECLARED_LIMIT {
                fields.push(format!("{key} = {}", to_float(limit)));
            }
        }
        match fact.owner {
            Owner::Shared => fields.push("shared = true".into()),
            Owner::Kinds { personal: true, .. } => fields.push("personal = true".into()),
            _ => {}
        }
        fields.extend(fact.reserves.then(|| "reserves = true".into()));
        fields.extend(fact.wraps.then(|| "wraps = true".into()));
        if fields.len() == 1 && fact.per.is_none() && matches!(fact.ty, Type::Flag | Type::Number) {
            return format!("{} = {}", fact.name, self.literal(fact, fact.default));
        }
        format!("{} = {}", fact.name, inline_table(&fields))
    }

    fn sort_of_target(&self, ty: Type) -> String {
        match ty {
            Type::Object { kind } => format!("kind = \"{}\"", self.scene.kinds[kind].name),
            _ => "place = true".into(),
        }
    }

    fn sensors(&mut self) {
        let sensors = &self.scene.sensors;
        if !sensors.is_empty() {
            let declarations = sensors.iter().map(|it| format!("{} = {{ {} }}", it.name, self.sort_of_target(it.ty)));
            self.table("sensors", &Vec::from_iter(declarations));
            let answers = sensors.iter().map(|it| format!("{} = \"{}\"", it.name, self.label(it.answer)));
            self.table("answers", &Vec::from_iter(answers));
        }
    }

    fn actions_and_goals(&mut self) {
        let scene = self.scene;
        for (index, action) in scene.actions.iter().enumerate() {
            // The planner takes the two alike, but for a `use` table's `requires` coming before all `keeps`.
            let is_kept = index % 3 == 2 && !matches!(action.behavior.targets, Targets::Usable(_));
            let mut fields = self.behavior(&action.behavior, if is_kept { "keeps" } else { "requires" });
            if action.moves {
                fields.insert(0, "moves = true".into());
            }
            self.table(&format!("actions.{}", action.behavior.name), &fields);
        }
        for goal in &scene.goals {
            let mut fields = vec![format!("priority = {}", goal.priority)];
            let does = goal.does.iter().map(|&index| scene.actions[index].behavior.name.clone());
            fields.extend(quoted_list("does", does));
            fields.extend(self.behavior(&goal.behavior, "wants"));
            self.table(&format!("goals.{}", goal.behavior.name), &fields);
        }
    }

    fn behavior(&self, behavior: &Behavior, conditions_key: &str) -> Vec<String> {
        let mut fields = Vec::new();
        match &behavior.targets {
            Targets::None => {}
            Targets::Given(expr, _) => fields.push(format!("target = \"{}\"", self.expr(expr))),
            Targets::Kinds(kinds) | Targets::Usable(kinds) => {
                let names = kinds.iter().map(|&kind| self.scene.kinds[kind].name.clone());
                fields.extend(quoted_list("target", names));
            }
        }
        if matches!(behavior.targets, Targets::Usable(_)) {
            fields.push("uses = true".into());
        }
        fields.extend(behavior.search_radius.map(|r| format!("search_radius = {}", to_float(r))));
        fields.extend(behavior.nearest.map(|count| format!("nearest = {count}")));
        fields.extend(behavior.further.iter().map(|further| self.further(further)));
        fields.extend(self.layer(&behavior.base, conditions_key));
        if !behavior.options.is_empty() {
            fields.push("options = [".into());
            for (index, option) in behavior.options.iter().enumerate() {
                let mut inner = vec![format!("name = \"{}\"", option_name(index))];
                inner.extend(self.layer(option, conditions_key));
                fields.push(format!("  {},", inline_table(&inner)));
            }
            fields.push("]".into());
        }
        fields
    }

    fn further(&self, further: &Further) -> String {
        let mut fields = vec![format!("target = \"{}\"", self.scene.kinds[further.name.kind].name)];
        fields.extend(quoted_list("when", further.when.iter().map(|it| self.expr(it))));
        fields.extend(further.search_radius.map(|radius| format!("search_radius = {}", to_float(radius))));
        fields.extend(further.nearest.map(|count| format!("nearest = {count}")));
        format!("with.{} = {}", name_text(further.name), inline_table(&fields))
    }

    /// An agent of another type, whose one step claims and books. Its own facts name the objects.
    fn rival(&mut self) {
        let (scene, mut objects) = (self.scene, Vec::new());
        let mut pointer = |object: usize| {
            objects.extend((!objects.contains(&object)).then_some(object));
            format!("rivals{object}")
        };
        let mut hoard = Vec::from_iter(scene.claimed.map(|object| format!("target = \"{}\"", pointer(object))));
        let effects = scene.bookings.iter().map(|booking| {
            let owner = booking.owner.map_or(String::new(), |owner| format!("{}.", pointer(owner)));
            let item = booking.item.map_or(String::new(), |item| format!("[{}]", pointer(item)));
            format!("{owner}{}{item} -= {}", scene.facts[booking.fact].name, to_float(booking.amount))
        });
        hoard.extend(quoted_list("effects", effects));
        self.table("actions.hoard", &hoard);
        self.table("goals.hoarding", &["does = \"hoard\"".into()]);
        self.table("types.hero", &["remove_actions = \"hoard\"".into(), "remove_goals = \"hoarding\"".into()]);
        self.table("types.rival", &["actions = \"hoard\"".into(), "goals = \"hoarding\"".into()]);
        for &object in &objects {
            let sort = self.sort_of_target(Type::Object { kind: scene.objects[object].kind });
            self.table(&format!("facts.rivals{object}"), &[sort]);
        }
        let values = objects.iter().map(|object| format!("facts.rivals{object} = \"{}\"", scene.label(*object)));
        self.table("agents.rival", &Vec::from_iter(values.chain(["type = \"rival\"".into()])));
    }

    fn layer(&self, layer: &Layer, conditions_key: &str) -> Vec<String> {
        let conditions = |key, list: &[Expr]| quoted_list(key, list.iter().map(|c| self.expr(c)));
        let effects = |key, list: &[Effect]| quoted_list(key, list.iter().map(|e| self.effect(e)));
        let quantity = |key: &str, expr: &Option<Expr>| {
            expr.as_ref().map(|expr| match expr {
                Expr::Number(_) => format!("{key} = {}", self.expr(expr)),
                _ => format!("{key} = \"{}\"", self.expr(expr)),
            })
        };
        let fields = [
            conditions("when", &layer.when),
            conditions(conditions_key, &layer.conditions),
            quantity("within", &layer.within),
            quantity("beyond", &layer.beyond),
            layer.by_path.map(|by_path| format!("by_path = {by_path}")),
            conditions("arrived_when", &layer.arrived_when),
            effects("effects", &layer.effects),
            effects("advertises", &layer.advertises),
            quantity("cost", &layer.cost),
            quantity("score_multiplier", &layer.score_multiplier),
        ];
        fields.into_iter().flatten().collect()
    }

    fn agent_and_objects(&mut self) {
        let scene = self.scene;
        let shared = self.starting_values(None, |fact| fact.owner == Owner::Shared);
        if !shared.is_empty() {
            self.table("shared", &shared);
        }
        let own = self.starting_values(None, |fact| matches!(fact.owner, Owner::Agent | Owner::Body));
        let mut fields = placement(scene.agent_at, &own);
        fields.extend(has_body(scene).then(|| "kind = \"person\"".into()));
        fields.extend(scene.has_rival().then(|| "type = \"hero\"".into()));
        self.table("agents.hero", &fields);
        for (index, object) in scene.objects.iter().enumerate() {
            let values = self.starting_values(Some(index), |fact| belongs_to_kind(fact, object.kind));
            let mut fields = vec![format!("kind = \"{}\"", scene.kinds[object.kind].name)];
            fields.extend(placement(object.at, &values));
            self.table(&format!("objects.{}", object.name), &fields);
        }
    }

    fn starting_values(&self, owner: Option<usize>, has: impl Fn(&Fact) -> bool) -> Vec<String> {
        let (scene, values) = (self.scene, self.scene.true_values());
        let assignment = |(index, fact): (usize, &Fact)| {
            if let Some(kind) = fact.per {
                let entries = scene.of_kind(kind).map(|item| (item, values[scene.slot(index, owner, Some(item))]));
                let entry =
                    |(item, value)| (value != 0).then(|| format!("{} = {}", scene.label(item), to_float(value)));
                let entries: Vec<_> = entries.filter_map(entry).collect();
                return (!entries.is_empty()).then(|| format!("{} = {}", fact.name, inline_table(&entries)));
            }
            let value = values[scene.slot(index, owner, None)];
            (value != fact.default).then(|| match fact.ty {
                Type::Flag | Type::Number | Type::Spot => {
                    format!("{} = {}", fact.name, self.literal(fact, value))
                }
                _ => format!("{} = \"{}\"", fact.name, self.literal(fact, value)),
            })
        };
        scene.facts.iter().enumerate().filter(|(_, fact)| has(fact)).filter_map(assignment).collect()
    }

    fn literal(&self, fact: &Fact, value: Value) -> String {
        match fact.ty {
            Type::Flag => (value != 0).to_string(),
            Type::Number => to_float(value).to_string(),
            Type::Enum { .. } => format!("{}_v{value}", fact.name),
            Type::Object { .. } | Type::Spot => self.label(value),
        }
    }

    fn label(&self, target: Value) -> String {
        usize::try_from(target).map_or("none".into(), |target| self.scene.label(target))
    }

    fn place(&self, place: Place) -> String {
        let Fact { name, owner, .. } = &self.scene.facts[place.fact];
        let whole = match place.holder {
            Holder::Own if *owner != Owner::Body => name.clone(),
            holder => format!("{}.{name}", self.holder(holder)),
        };
        match place.index {
            Index::None | Index::Each => whole,
            Index::Is(holder) => format!("{whole}[{}]", self.holder(holder)),
            Index::In(holder, fact) => format!("{whole}[{}]", self.place(Place { holder, ..Place::own(fact) })),
        }
    }

    fn holder(&self, holder: Holder) -> String {
        match holder {
            Holder::Own => "self".into(),
            Holder::Target => "target".into(),
            Holder::Pointer(fact) => self.place(Place::own(fact)),
            Holder::With(name) => name_text(name),
            Holder::It => "it".into(),
        }
    }

    fn effect(&self, effect: &Effect) -> String {
        let place = self.place(effect.place);
        match &effect.change {
            Change::Set(expr) => format!("{place} = {}", self.expr(expr)),
            Change::Add(expr) => format!("{place} += {}", self.expr(expr)),
            Change::Subtract(expr) => format!("{place} -= {}", self.expr(expr)),
            Change::Increase => format!("{place} increases"),
            Change::Decrease => format!("{place} decreases"),
        }
    }

    fn expr(&self, expr: &Expr) -> String {
        match expr {
            Expr::Number(value) => to_float(*value).to_string(),
            Expr::Literal { fact, value } => self.literal(&self.scene.facts[*fact], *value),
            Expr::Read(place) => self.place(*place),
            Expr::Target => "target".into(),
            Expr::Distance => "distance".into(),
            Expr::Spot(spot) => self.scene.label(*spot),
            Expr::Sensor(sensor) => format!("{}()", self.scene.sensors[*sensor].name),
            Expr::Me => "self".into(),
            Expr::Position(inner) => format!("position({})", self.expr(inner)),
            Expr::Not(inner) => format!("not {}", self.operand(inner)),
            Expr::Abs(inner) => format!("abs({})", self.expr(inner)),
            Expr::Floor(inner) => format!("floor({})", self.expr(inner)),
            Expr::With(name) => name_text(*name),
            Expr::Derived(index, _) => format!("derived{index}"),
            Expr::Over(aggregate, kind, inner) => {
                let function = match aggregate {
                    Aggregate::All => "all",
                    Aggregate::Any => "any",
                    Aggregate::Count => "count",
                    Aggregate::Sum => "sum",
                    Aggregate::Entrywise => return self.expr(inner),
                };
                format!("{function}({}, {})", self.scene.kinds[*kind].name, self.expr(inner))
            }
            Expr::Binary(left, operator @ (Operator::Min | Operator::Max | Operator::Between), right) => {
                format!("{}({}, {})", symbol(*operator), self.expr(left), self.expr(right))
            }
            Expr::Binary(left, operator, right) => {
                format!("{} {} {}", self.operand(left), symbol(*operator), self.operand(right))
            }
            Expr::If(test, then, otherwise) => {
                let (then, otherwise) = (self.operand(then), self.operand(otherwise));
                format!("if {} then {then} else {otherwise}", self.expr(test))
            }
        }
    }

    /// Brackets keep the comparison independent of the parser's precedence rules.
    fn operand(&self, expr: &Expr) -> String {
        match expr {
            Expr::Not(_) | Expr::Binary(..) | Expr::If(..) | Expr::Over(Aggregate::Entrywise, ..) => {
                format!("({})", self.expr(expr))
            }
            _ => self.expr(expr),
        }
    }
}

pub fn name_text(Name { kind, letter }: Name) -> String {
    format!("{letter}{kind}")
}

fn placement(at: Point, values: &[String]) -> Vec<String> {
    let mut fields = vec![format!("at = {}", point_text(at))];
    if !values.is_empty() {
        fields.push(format!("facts = {}", inline_table(values)));
    }
    fields
}

fn symbol(operator: Operator) -> &'static str {
    match operator {
        Operator::Add => "+",
        Operator::Subtract => "-",
        Operator::Multiply => "*",
        Operator::Divide => "/",
        Operator::Modulo => "%",
        Operator::Min => "min",
        Operator::Max => "max",
        Operator::And => "and",
        Operator::Or => "or",
        Operator::Between => "distance",
        Operator::Compare(Comparison::Less) => "<",
        Operator::Compare(Comparison::AtMost) => "<=",
        Operator::Compare(Comparison::Greater) => ">",
        Operator::Compare(Comparison::AtLeast) => ">=",
        Operator::Compare(Comparison::Equal) => "==",
        Operator::Compare(Comparison::Unequal) => "!=",
    }
}
