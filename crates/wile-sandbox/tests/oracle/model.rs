//! The oracle's own picture of a scene. It shares no code with the engine.

use crate::reference::ground::Ground;

/// Millionths for a number, 0 or 1 for a flag, an index for an enum value, an object or a spot.
pub type Value = i64;
pub type Point = [f64; 3];

pub const ONE: Value = 1_000_000;
pub const NO_OBJECT: Value = -1;
pub const UNDECLARED_LIMIT: Value = 1_000_000_000_000 * ONE;

pub fn to_value(number: f64) -> Value {
    (number * ONE as f64).round() as Value
}

pub fn to_float(value: Value) -> f64 {
    value as f64 / ONE as f64
}

#[derive(Clone, Copy, PartialEq)]
pub enum Type {
    Flag,
    Enum {
        values: Value,
    },
    Number,
    Object {
        kind: usize,
    },
    /// What a file calls a place.
    Spot,
}

#[derive(Clone, PartialEq)]
pub enum Owner {
    Agent,
    Shared,
    /// The agent's kind, so it is read as `self.NAME`.
    Body,
    Kinds {
        kinds: Vec<usize>,
        personal: bool,
    },
}

#[derive(Clone)]
pub struct Fact {
    pub name: String,
    pub ty: Type,
    pub owner: Owner,
    pub default: Value,
    pub min: Value,
    pub max: Value,
    /// Whether `increases` and `decreases` may write it.
    pub sizeless: bool,
    /// The kind for each of whose objects it holds a number.
    pub per: Option<usize>,
    pub reserves: bool,
    pub wraps: bool,
    /// Its first index in a state. See [`Scene::slot`].
    pub slot: usize,
}

impl Fact {
    /// With a default of 0 and no limits.
    pub fn new(name: String, ty: Type, owner: Owner, slot: usize) -> Fact {
        let (min, max) = (-UNDECLARED_LIMIT, UNDECLARED_LIMIT);
        Fact { name, ty, owner, default: 0, min, max, sizeless: false, per: None, reserves: false, wraps: false, slot }
    }

    pub fn is_of_a_kind(&self) -> bool {
        matches!(self.owner, Owner::Kinds { .. })
    }
}

/// The name of a further target. Namesakes are of one kind.
#[derive(Clone, Copy, PartialEq)]
pub struct Name {
    pub kind: usize,
    pub letter: char,
}

/// A further target, and the object that it is.
pub type Bound = (Name, usize);

#[derive(Clone, Copy, PartialEq)]
pub enum Holder {
    Own,
    Target,
    Pointer(usize),
    With(Name),
    It,
}

/// Which entry of a fact that has `per`.
#[derive(Clone, Copy, PartialEq)]
pub enum Index {
    None,
    /// Each in turn, as in `bag += r.makes`.
    Each,
    Is(Holder),
    /// What this fact of the holder points to.
    In(Holder, usize),
}

#[derive(Clone, Copy, PartialEq)]
pub struct Place {
    pub holder: Holder,
    pub fact: usize,
    pub index: Index,
}

impl Place {
    pub fn own(fact: usize) -> Place {
        Place { holder: Holder::Own, fact, index: Index::None }
    }

    pub fn holders(self) -> impl Iterator<Item = Holder> {
        let of_index = if let Index::Is(holder) | Index::In(holder, _) = self.index { Some(holder) } else { None };
        of_index.into_iter().chain([self.holder])
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Aggregate {
    All,
    Any,
    Count,
    Sum,
    /// A comparison of two whole facts that have `per`.
    Entrywise,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Comparison {
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
}

impl Comparison {
    pub fn negated(self) -> Self {
        match self {
            Self::Less => Self::AtLeast,
            Self::AtMost => Self::Greater,
            Self::Greater => Self::AtMost,
            Self::AtLeast => Self::Less,
            Self::Equal => Self::Unequal,
            Self::Unequal => Self::Equal,
        }
    }

    pub fn mirrored(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::Greater => Self::Less,
            Self::AtLeast => Self::AtMost,
            Self::Equal | Self::Unequal => self,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    Min,
    Max,
    And,
    Or,
    /// `distance(a, b)`.
    Between,
    Compare(Comparison),
}

#[derive(Clone, PartialEq)]
pub enum Expr {
    Number(Value),
    /// A value of the same type as `fact`.
    Literal {
        fact: usize,
        value: Value,
    },
    Read(Place),
    Target,
    Distance,
    Spot(usize),
    Sensor(usize),
    /// `self`, only where it stands for its position.
    Me,
    Position(Box<Expr>),
    Not(Box<Expr>),
    Abs(Box<Expr>),
    Floor(Box<Expr>),
    With(Name),
    /// Over the objects of a kind.
    Over(Aggregate, usize, Box<Expr>),
    /// The derived fact with this index, and what it stands for.
    Derived(usize, Box<Expr>),
    Binary(Box<Expr>, Operator, Box<Expr>),
    If(Box<Expr>, Box<Expr>, Box<Expr>),
}

impl Expr {
    pub fn number(number: f64) -> Self {
        Self::Number(to_value(number))
    }

    pub fn with(self, operator: Operator, right: Self) -> Self {
        Self::Binary(Box::new(self), operator, Box::new(right))
    }

    pub fn compared(self, comparison: Comparison, right: Self) -> Self {
        self.with(Operator::Compare(comparison), right)
    }

    pub fn negated(self) -> Self {
        Self::Not(Box::new(self))
    }

    pub fn choosing(self, then: Self, otherwise: Self) -> Self {
        Self::If(Box::new(self), Box::new(then), Box::new(otherwise))
    }

    pub fn visit_places(&self, visit: &mut impl FnMut(Place)) {
        match self {
            Self::Number(_) | Self::Literal { .. } | Self::Target | Self::Distance => {}
            Self::Spot(_) | Self::Sensor(_) | Self::Me | Self::With(_) => {}
            Self::Floor(inner) | Self::Over(_, _, inner) | Self::Derived(_, inner) => inner.visit_places(visit),
            Self::Read(place) => visit(*place),
            Self::Not(inner) | Self::Abs(inner) | Self::Position(inner) => inner.visit_places(visit),
            Self::Binary(left, _, right) => {
                left.visit_places(visit);
                right.visit_places(visit);
            }
            Self::If(test, then, otherwise) => {
                test.visit_places(visit);
                then.visit_places(visit);
                otherwise.visit_places(visit);
            }
        }
    }
}

#[derive(Clone)]
pub enum Change {
    Set(Expr),
    Add(Expr),
    Subtract(Expr),
    Increase,
    Decrease,
}

#[derive(Clone)]
pub struct Effect {
    pub place: Place,
    pub change: Change,
}

/// The fields that an action, a goal, an option and a `use` table have in common.
#[derive(Clone, Default)]
pub struct Layer {
    pub when: Vec<Expr>,
    /// An action's `requires`, or a goal's `wants`.
    pub conditions: Vec<Expr>,
    pub within: Option<Expr>,
    pub beyond: Option<Expr>,
    pub by_path: Option<bool>,
    pub arrived_when: Vec<Expr>,
    pub effects: Vec<Effect>,
    pub advertises: Vec<Effect>,
    pub cost: Option<Expr>,
    pub score_multiplier: Option<Expr>,
}

#[derive(Clone, Default, PartialEq)]
pub enum Targets {
    #[default]
    None,
    Kinds(Vec<usize>),
    /// What the expression, of this type, gives at present.
    Given(Expr, Type),
    /// `uses = true`, for these kinds or, if there are none, for all.
    Usable(Vec<usize>),
}

#[derive(Clone)]
pub struct Further {
    pub name: Name,
    pub when: Vec<Expr>,
    pub search_radius: Option<Value>,
    pub nearest: Option<usize>,
}

/// What an action and a goal have in common.
#[derive(Clone, Default)]
pub struct Behavior {
    pub name: String,
    pub targets: Targets,
    pub search_radius: Option<Value>,
    pub nearest: Option<usize>,
    pub further: Vec<Further>,
    pub base: Layer,
    pub options: Vec<Layer>,
}

impl Behavior {
    pub fn has_nearest(&self) -> bool {
        self.nearest.is_some() || self.further.iter().any(|further| further.nearest.is_some())
    }
}

/// What a rival's running plan will take of a number.
#[derive(Clone, Copy)]
pub struct Booking {
    pub fact: usize,
    pub owner: Option<usize>,
    pub item: Option<usize>,
    pub amount: Value,
}

pub fn option_name(index: usize) -> String {
    format!("way{index}")
}

#[derive(Clone)]
pub struct Action {
    pub behavior: Behavior,
    pub moves: bool,
}

#[derive(Clone)]
pub struct Goal {
    pub behavior: Behavior,
    pub priority: i32,
    pub does: Vec<usize>,
}

#[derive(Clone)]
pub struct Kind {
    pub name: String,
    pub use_table: Option<Layer>,
}

#[derive(Clone)]
pub struct Object {
    pub name: String,
    pub kind: usize,
    pub at: Point,
}

/// One with no `args`, and what the game answers.
#[derive(Clone)]
pub struct Sensor {
    pub name: String,
    pub ty: Type,
    pub answer: Value,
}

#[derive(Clone, Default)]
pub struct Scene {
    pub facts: Vec<Fact>,
    pub kinds: Vec<Kind>,
    pub objects: Vec<Object>,
    /// Each point once, with those of the agent and the objects. They are numbered on from the objects.
    pub spots: Vec<Point>,
    pub sensors: Vec<Sensor>,
    pub actions: Vec<Action>,
    pub goals: Vec<Goal>,
    pub agent_at: Point,
    pub derived: Vec<Expr>,
    /// The value of each slot now, less what is booked.
    pub present: Vec<Value>,
    pub bookings: Vec<Booking>,
    /// The object that the rival has claimed. Its kind has room for one agent.
    pub claimed: Option<usize>,
    /// It is the game's, so a scene's file leaves it out.
    pub ground: Ground,
}

impl Scene {
    pub fn of_kind(&self, kind: usize) -> impl Iterator<Item = usize> {
        (0..self.objects.len()).filter(move |object| self.objects[*object].kind == kind)
    }

    /// Where a state keeps a fact of `owner`, or its entry for `item`.
    pub fn slot(&self, fact: usize, owner: Option<usize>, item: Option<usize>) -> usize {
        let rank = |object: usize| self.of_kind(self.objects[object].kind).take_while(|it| *it < object).count();
        let items = |item: usize| self.of_kind(self.objects[item].kind).count();
        self.facts[fact].slot + item.map_or(owner.unwrap_or(0), |item| owner.map_or(0, rank) * items(item) + rank(item))
    }

    pub fn slots_of(&self, fact: usize) -> std::ops::Range<usize> {
        self.facts[fact].slot..self.facts.get(fact + 1).map_or(self.present.len(), |next| next.slot)
    }

    /// The value of each slot now, with what is booked left in.
    pub fn true_values(&self) -> Vec<Value> {
        let mut values = self.present.clone();
        self.bookings.iter().for_each(|it| values[self.slot(it.fact, it.owner, it.item)] += it.amount);
        values
    }

    pub fn has_rival(&self) -> bool {
        self.claimed.is_some() || !self.bookings.is_empty()
    }
    /// Where an object or a spot is.
    pub fn at(&self, target: usize) -> Point {
        self.objects.get(target).map_or_else(|| self.spots[target - self.objects.len()], |object| object.at)
    }

    pub fn spot_at(&self, at: Point) -> usize {
        self.objects.len() + self.spots.iter().position(|spot| *spot == at).expect("the point is among the spots")
    }

    pub fn label(&self, target: usize) -> String {
        self.objects.get(target).map_or_else(|| point_text(self.at(target)), |object| object.name.clone())
    }

    pub fn moves(&self) -> impl Iterator<Item = usize> {
        (0..self.actions.len()).filter(|action| self.actions[*action].moves)
    }

    pub fn behaviors(&mut self) -> impl Iterator<Item = &mut Behavior> {
        self.actions.iter_mut().map(|it| &mut it.behavior).chain(self.goals.iter_mut().map(|it| &mut it.behavior))
    }
}

pub fn point_text([x, y, z]: Point) -> String {
    if z == 0.0 { format!("[{x}, {y}]") } else { format!("[{x}, {y}, {z}]") }
}

pub fn distance(from: Point, to: Point) -> f64 {
    let squares = (0..3).map(|axis| (from[axis] - to[axis]).powi(2));
    squares.sum::<f64>().sqrt()
}

/// The point that lies this share of the way from one to the other.
pub fn between(from: Point, to: Point, share: f64) -> Point {
    [0, 1, 2].map(|axis| from[axis] + (to[axis] - from[axis]) * share)
}
