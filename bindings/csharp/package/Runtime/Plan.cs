#nullable enable
using System;
using System.Collections.Generic;

namespace Wile
{
    /// <summary>Whether there is a plan and, if not, why.</summary>
    public enum PlanStatus
    {
        /// <summary>
        /// The agent is running no plan; or the goal is off, its <c>when</c> is false, or it has no candidate.
        /// </summary>
        Unavailable,
        /// <summary>There is a plan.</summary>
        Found,
        /// <summary>The goal already has what it wants.</summary>
        Satisfied,
        /// <summary>It is proved that there is no plan.</summary>
        Unreachable,
        /// <summary>The work limit was reached. There may or may not be a plan.</summary>
        GaveUp,
    }

    /// <summary>How far a step has got.</summary>
    public enum StepStatus
    {
        /// <summary>It has not started.</summary>
        Pending,
        /// <summary>It has started and not ended.</summary>
        Running,
        /// <summary>It was not needed, and never started.</summary>
        Skipped,
        /// <summary>It has ended, with an <c>Outcome</c>.</summary>
        Ended,
    }

    /// <summary>Steps that reach a goal. Unless its status is <c>Found</c>, it has none.</summary>
    public sealed class Plan
    {
        private readonly RawPlan _raw;

        internal Plan(RawPlan raw, RawStep[] steps) =>
            (_raw, Steps) = (raw, Array.ConvertAll(steps, step => new Step(step)));

        /// <summary>Whether there is one.</summary>
        public PlanStatus Status => _raw.Status;

        /// <summary>The goal.</summary>
        public GoalId Goal => _raw.Goal;

        /// <summary>The goal's option.</summary>
        public OptionId Option => _raw.Option;

        /// <summary>The goal's target.</summary>
        public Target Target => _raw.Target;

        /// <summary>The goal's further targets.</summary>
        public FurtherTargets With => _raw.With;

        /// <summary>The sum of the steps' costs.</summary>
        public double Cost => _raw.Cost;

        /// <summary>What plans are compared by. Lower is better.</summary>
        public double Score => _raw.Score;

        /// <summary>What is left of the cost, as of the latest check of a running plan.</summary>
        public double RemainingCost => _raw.RemainingCost;

        /// <summary>False if a search reached its work limit, so that a better plan may exist.</summary>
        public bool Optimal => _raw.Optimal != 0;

        /// <summary>In the order in which they run.</summary>
        public IReadOnlyList<Step> Steps { get; }
    }

    /// <summary>One use of an action in a plan.</summary>
    public readonly struct Step
    {
        private readonly RawStep _raw;

        internal Step(RawStep raw) => _raw = raw;

        /// <summary>How far it has got.</summary>
        public StepStatus Status => _raw.Status;

        /// <summary>How it ended.</summary>
        public Outcome Outcome => _raw.Outcome;

        /// <summary>The action.</summary>
        public ActionId Action => _raw.Action;

        /// <summary>The action's option.</summary>
        public OptionId Option => _raw.Option;

        /// <summary>What it acts on or goes toward.</summary>
        public Target Target => _raw.Target;

        /// <summary>What else it acts on.</summary>
        public FurtherTargets With => _raw.With;

        /// <summary>Its cost when it was planned.</summary>
        public double Cost => _raw.Cost;

        /// <summary>The index of the first later step that it helps, or null for the goal.</summary>
        public int? Parent => _raw.Parent < 0 ? null : (int?)_raw.Parent;
    }
}
