//! The oracle's own picture of a scene. It shares no code with the engine.

use crate::reference::terrain::Terrain;

/// Millionths for a number, 0 or 1 for a flag, an index for an enum value or an object.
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
    Enum { values: Value },
    Number,
    Object { kind: usize },
}

#[derive(Clone, PartialEq)]
pub enum Owner {
    Agent,
    Shared,
    Kinds { kinds: Vec<usize>, personal: bool },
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
    /// Its index in a state. An object's fact is at `slot + object`.
    pub slot: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Holder {
    Own,
    Target,
    Pointer(usize),
}

#[derive(Clone, Copy, PartialEq)]
pub struct Place {
    pub holder: Holder,
    pub fact: usize,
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
    Min,
    Max,
    And,
    Or,
    Compare(Comparison),
}

#[derive(Clone)]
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
    Not(Box<Expr>),
    Abs(Box<Expr>),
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
            Self::Read(place) => visit(*place),
            Self::Not(inner) | Self::Abs(inner) => inner.visit_places(visit),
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
    Pointer(usize),
    /// `uses = true`, for these kinds or, if there are none, for all.
    Usable(Vec<usize>),
}

/// What an action and a goal have in common.
#[derive(Clone, Default)]
pub struct Behavior {
    pub name: String,
    pub targets: Targets,
    pub search_radius: Option<Value>,
    pub nearest: Option<usize>,
    pub base: Layer,
    pub options: Vec<Layer>,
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

#[derive(Clone, Default)]
pub struct Scene {
    pub facts: Vec<Fact>,
    pub kinds: Vec<Kind>,
    pub objects: Vec<Object>,
    pub actions: Vec<Action>,
    pub goals: Vec<Goal>,
    pub agent_at: Point,
    /// The value of each slot now.
    pub present: Vec<Value>,
    /// Without it, every path is a straight line. It is the game's, so a scene's file leaves it out.
    pub terrain: Option<Terrain>,
}

impl Scene {
    /// The whole way to `target` by the move `action`, or `None` if there is no way.
    pub fn path_length(&self, action: usize, from: Point, target: usize) -> Option<f64> {
        let straight = distance(from, self.objects[target].at);
        self.terrain.map_or(Some(straight), |terrain| terrain.length(action, from, target, straight))
    }
}

pub fn distance(from: Point, to: Point) -> f64 {
    let squares = (0..3).map(|axis| (from[axis] - to[axis]).powi(2));
    squares.sum::<f64>().sqrt()
}
