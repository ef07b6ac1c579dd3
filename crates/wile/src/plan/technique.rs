//! The parts of the search that only make it faster or its unproved plans better. A benchmark can turn each off.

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
    /// Planning among the nearest of many candidates first, and then only among those that could do better.
    NearestFirst,
    /// Leaving out the recipes that give no entry from which the goal can gain.
    EntryRelevance,
    /// Counting the walk to a candidate before it is tried.
    WalkOrdering,
    /// Bounding what follows a step once for all its candidates.
    LookAhead,
    /// Making one edge of a move and its step.
    MoveMacros,
    /// Searching the task as it is for a while, before it is lowered.
    LiftedSearch,
    /// The landmark-cut heuristic.
    LmCut,
    /// Landmarks with counts, on a ground task.
    CountedLandmarks,
    /// The shortest tour through those.
    TourBound,
    /// Searching only one order of steps that do not interfere.
    StubbornSets,
    /// Not searching steps that make more than could be used.
    SurplusPruning,
    /// Proving a shortage by a linear program.
    StateEquation,
    /// Making a first plan by repairing an empty one.
    PlanRepair,
    /// Making one by greedy best-first search.
    GreedySearch,
    /// Improving it by ruin and repair.
    NeighborhoodSearch,
    /// Improving it by weighted A*.
    WeightedSearch,
    /// Searching for the best plan at all, unless the table has it.
    ExactSearch,
}

impl Technique {
    /// Each of them.
    pub const ALL: [Technique; 24] = {
        use Technique::*;
        [
            RegressionTable,
            TablePlan,
            RegressionSearch,
            FactLandmarks,
            ActionLandmarks,
            RouteBound,
            IntervalRelaxation,
            NearestFirst,
            EntryRelevance,
            WalkOrdering,
            LookAhead,
            MoveMacros,
            LiftedSearch,
            LmCut,
            CountedLandmarks,
            TourBound,
            StubbornSets,
            SurplusPruning,
            StateEquation,
            PlanRepair,
            GreedySearch,
            NeighborhoodSearch,
            WeightedSearch,
            ExactSearch,
        ]
    };
}

/// Those that are on.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Techniques(u32);

impl Techniques {
    pub const ALL: Techniques = Techniques(u32::MAX);

    pub fn without(self, technique: Technique) -> Techniques {
        Techniques(self.0 & !(1 << technique as u32))
    }

    #[inline]
    pub fn has(self, technique: Technique) -> bool {
        self.0 & 1 << technique as u32 != 0
    }
}
