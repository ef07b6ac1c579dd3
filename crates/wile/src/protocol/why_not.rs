//! The reasons for which a decision passes something over.

/// The kinds of reason for a [`Rejection`](crate::Rejection).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
pub enum WhyNot {
    /// It is turned off, or the agent's type does not have it.
    Disabled,
    /// Its `when` is false.
    When,
    /// The behavior graph does not lead to it.
    Graph,
    /// It already has what it wants.
    Satisfied,
    /// It has no candidate, or this one is cut by `search_radius` or `nearest`.
    NoTarget,
    /// The object is claimed up to its capacity.
    Claimed,
    /// Its cooldown has not ended.
    Cooldown,
    /// It failed, and its `retry_after` has not ended.
    FailedLately,
    /// One of its `abort_when` holds.
    AbortWhen,
    /// The game has no path to the target.
    NoPath,
    /// It needs something that nothing can give, or no plan has a use for it.
    Unmet,
    /// Its best plan has no lower score.
    Dearer,
    /// A goal of higher rank has a plan.
    Outranked,
    /// Its search reached the work limit.
    GaveUp,
    /// It is a role's goal, and the job has no team.
    NoTeam,
    /// It is a role's goal, and the role went to another agent.
    Outbid,
}

impl WhyNot {
    /// Its name in JSON, such as `no_target`.
    pub fn name(self) -> &'static str {
        match self {
            WhyNot::Disabled => "disabled",
            WhyNot::When => "when",
            WhyNot::Graph => "graph",
            WhyNot::Satisfied => "satisfied",
            WhyNot::NoTarget => "no_target",
            WhyNot::Claimed => "claimed",
            WhyNot::Cooldown => "cooldown",
            WhyNot::FailedLately => "failed_lately",
            WhyNot::AbortWhen => "abort_when",
            WhyNot::NoPath => "no_path",
            WhyNot::Unmet => "unmet",
            WhyNot::Dearer => "dearer",
            WhyNot::Outranked => "outranked",
            WhyNot::GaveUp => "gave_up",
            WhyNot::NoTeam => "no_team",
            WhyNot::Outbid => "outbid",
        }
    }
}
