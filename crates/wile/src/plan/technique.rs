//! The parts of the search that only make it faster or its fallback better. A benchmark can turn each off.

/// One such part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Technique {
    /// The heuristic from the table that is made at load.
    RegressionTable,
    /// Trying the table's own plan before any search.
    TablePlan,
    /// A* back from the goal, in the abstraction.
    RegressionSearch,
    /// The heuristic of that search.
    FactLandmarks,
    /// The heuristic for a node that has come up.
    ActionLandmarks,
    /// The heuristic for the walk from the present.
    RouteBound,
    /// Dead-end detection by intervals.
    IntervalRelaxation,
    /// Counting the walk to a candidate before it is tried.
    WalkOrdering,
    /// Bounding what follows a step once for all its candidates.
    LookAhead,
    /// Making one edge of a move and its step.
    MoveMacros,
    /// The fallback's 2-opt and Or-opt.
    LocalSearch,
    /// The fallback's random restarts.
    Restarts,
}

impl Technique {
    /// Each of them.
    pub const ALL: [Technique; 12] = {
        use Technique::*;
        [
            RegressionTable,
            TablePlan,
            RegressionSearch,
            FactLandmarks,
            ActionLandmarks,
            RouteBound,
            IntervalRelaxation,
            WalkOrdering,
            LookAhead,
            MoveMacros,
            LocalSearch,
            Restarts,
        ]
    };
}

/// Those that are on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Techniques(u16);

impl Techniques {
    pub const ALL: Techniques = Techniques(u16::MAX);

    pub fn without(self, technique: Technique) -> Techniques {
        Techniques(self.0 & !(1 << technique as u16))
    }

    #[inline]
    pub fn has(self, technique: Technique) -> bool {
        self.0 & 1 << technique as u16 != 0
    }
}
