#nullable enable

namespace Wile
{
    /// <summary>What an event says. Pass over one that you do not know.</summary>
    public enum EventKind
    {
        /// <summary>Nothing. Only a default <c>Event</c> has it.</summary>
        None,
        /// <summary>The agent has a new plan, with a <c>Target</c> and a <c>Score</c>.</summary>
        PlanStarted,
        /// <summary>The plan is over, with an <c>Outcome</c>.</summary>
        PlanEnded,
        /// <summary>
        /// Perform this <c>Action</c>, then report on <c>Run</c>. Exactly one <c>StepEnded</c> follows.
        /// </summary>
        StepStarted,
        /// <summary>Perform the same step again, as a new run.</summary>
        StepRepeated,
        /// <summary>Perform this <c>Task</c> of the step, then report on <c>Run</c>.</summary>
        TaskStarted,
        /// <summary>The run goes on, but its target is now another, or a move's target or end has moved.</summary>
        StepRetargeted,
        /// <summary>Stop performing this, if it has not stopped already. It has an <c>Outcome</c>.</summary>
        StepEnded,
        /// <summary>A step was not needed, and never started.</summary>
        StepSkipped,
        /// <summary>The <c>Text</c> of an <c>announce</c>.</summary>
        Message,
        /// <summary>The search for the goal reached its work limit.</summary>
        GaveUp,
        /// <summary>
        /// A forced goal or step is over, with an <c>Outcome</c>, and the agent chooses for itself again.
        /// </summary>
        HandedBack,
        /// <summary>The agent has a <c>Role</c> in a new <c>Team</c>. Exactly one <c>TeamEnded</c> follows.</summary>
        TeamFormed,
        /// <summary>Its team is over, with an <c>Outcome</c>.</summary>
        TeamEnded,
    }

    /// <summary>How a step or a plan ended.</summary>
    public enum Outcome
    {
        /// <summary>It has not.</summary>
        None,
        /// <summary>It did what it was for.</summary>
        Completed,
        /// <summary>It turned out not to be needed. Its effects were not applied.</summary>
        CompletedEarly,
        /// <summary>It was tried and did not work.</summary>
        Failed,
        /// <summary>It was no longer valid.</summary>
        Aborted,
        /// <summary>It was replaced.</summary>
        Cancelled,
    }

    /// <summary>Why a step or a plan ended other than by completing.</summary>
    public enum Reason
    {
        /// <summary>It completed, or has not ended.</summary>
        None,
        /// <summary>The agent is near enough.</summary>
        Arrived,
        /// <summary>The plan works without it.</summary>
        NotNeeded,
        /// <summary>The goal has what it wants.</summary>
        Satisfied,
        /// <summary>The game reported a failure.</summary>
        Reported,
        /// <summary>A <c>fail_when</c> holds.</summary>
        FailWhen,
        /// <summary>It ran out of time.</summary>
        Timeout,
        /// <summary>Three runs made no progress.</summary>
        NoProgress,
        /// <summary>An <c>abort_when</c> holds.</summary>
        AbortWhen,
        /// <summary>A target is gone.</summary>
        TargetLost,
        /// <summary>A need would not be met.</summary>
        Unmet,
        /// <summary>A <c>when</c> no longer holds.</summary>
        When,
        /// <summary>A target would be out of range.</summary>
        OutOfRange,
        /// <summary>There is no path.</summary>
        NoPath,
        /// <summary>It was turned off.</summary>
        Disabled,
        /// <summary>A step is on cooldown.</summary>
        Cooldown,
        /// <summary>A step failed lately.</summary>
        FailedLately,
        /// <summary>A target is claimed.</summary>
        Claimed,
        /// <summary>A goal of higher rank has a plan.</summary>
        Outranked,
        /// <summary>Another plan is cheaper.</summary>
        Dearer,
        /// <summary>The graph no longer leads to the goal.</summary>
        Graph,
        /// <summary>The game asked.</summary>
        Game,
        /// <summary>A reload changed what the plan rests on.</summary>
        Reloaded,
        /// <summary>The agent was removed.</summary>
        Despawned,
        /// <summary>The team has lost a member.</summary>
        PartnerLost,
        /// <summary>The job that it supported is done.</summary>
        JobDone,
    }

    /// <summary>How a run ended.</summary>
    public enum Report
    {
        /// <summary>It worked. The domain decides whether another task or run follows.</summary>
        Success,
        /// <summary>It did not work, so the step and its plan fail.</summary>
        Failure,
        /// <summary>The whole run worked, and the step is over, whatever <c>repeat_while</c> says.</summary>
        SuccessAndStop,
        /// <summary>
        /// The whole run worked, and the step should run again if its <c>requires</c> and <c>within</c> still hold.
        /// </summary>
        SuccessAndRepeat,
    }

    /// <summary>
    /// Something that an agent has begun, ended or said. What its kind does not have is at its default.
    /// </summary>
    public readonly struct Event
    {
        private readonly RawEvent _raw;
        private readonly string? _text;

        internal Event(in RawEvent raw, string text)
        {
            _raw = raw;
            _text = text;
        }

        /// <summary>What happened.</summary>
        public EventKind Kind => _raw.Kind;

        /// <summary>The runtime's time, in seconds.</summary>
        public double Time => _raw.Time;

        /// <summary>The agent.</summary>
        public AgentId Agent => _raw.Agent;

        /// <summary>The game's own number for the agent.</summary>
        public ulong UserData => _raw.UserData;

        /// <summary>What to report on.</summary>
        public RunId Run => _raw.Run;

        /// <summary>The goal that it concerns. A forced step has none.</summary>
        public GoalId Goal => _raw.Goal;

        /// <summary>The action.</summary>
        public ActionId Action => _raw.Action;

        /// <summary>The action's option.</summary>
        public OptionId Option => _raw.Option;

        /// <summary>The task that is under way.</summary>
        public TaskId Task => _raw.Task;

        /// <summary>What the step acts on or goes toward, or the goal's target.</summary>
        public Target Target => _raw.Target;

        /// <summary>What else the step acts on, or the goal's further targets. A move and a message have none.</summary>
        public FurtherTargets With => _raw.With;

        /// <summary>
        /// A move is done once the agent is this near its target. It is infinite for a step with only a <c>beyond</c>.
        /// </summary>
        public double Within => _raw.Within;

        /// <summary>
        /// The agent must also be this far from its target. If it is above 0, go to <c>Destination</c>, and not to the
        /// target.
        /// </summary>
        public double Beyond => _raw.Beyond;

        /// <summary>Whether <c>Within</c> is measured along the path.</summary>
        public bool ByPath => _raw.ByPath != 0;

        /// <summary>
        /// The end that the game gave the path, or else the nearest point that is in range. Among walls it can lie inside
        /// one, so unless the move has a <c>Beyond</c>, walk toward the target until it is in range.
        /// </summary>
        public Point Destination => _raw.Destination;

        /// <summary>The team that forms or ends.</summary>
        public TeamId Team => new(_raw.Team);

        /// <summary>That team's job.</summary>
        public JobId Job => _raw.Job;

        /// <summary>The agent's role in that team.</summary>
        public RoleId Role => _raw.Role;

        /// <summary>How it ended.</summary>
        public Outcome Outcome => _raw.Outcome;

        /// <summary>Why it ended so.</summary>
        public Reason Reason => _raw.Reason;

        /// <summary>A new plan's score.</summary>
        public double Score => _raw.Score;

        /// <summary>Whether the action is a move.</summary>
        public bool Moves => _raw.Moves != 0;

        /// <summary>A message, or the condition that ended a step or a plan; or else empty.</summary>
        public string Text => _text ?? "";
    }
}
