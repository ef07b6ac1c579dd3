#nullable enable
using System;

namespace Wile
{
    // The default of each id is none. Its `Bits` can go in the game's own saves.
    // One that stands for a name is the same in every version of a domain.
#pragma warning disable CS1591

    /// <summary>An object or an agent. Once it is removed, its id is never valid again.</summary>
    public readonly struct ObjectId : IEquatable<ObjectId>
    {
        public ObjectId(ulong bits) => Bits = bits;
        public ulong Bits { get; }
        public bool IsNone => Bits == 0;
        public bool Equals(ObjectId other) => Bits == other.Bits;
        public override bool Equals(object? obj) => obj is ObjectId other && Equals(other);
        public override int GetHashCode() => Bits.GetHashCode();
        public static bool operator ==(ObjectId left, ObjectId right) => left.Equals(right);
        public static bool operator !=(ObjectId left, ObjectId right) => !left.Equals(right);
    }

    /// <summary>An agent. It is an object too.</summary>
    public readonly struct AgentId : IEquatable<AgentId>
    {
        public AgentId(ulong bits) => Bits = bits;
        public ulong Bits { get; }
        public bool IsNone => Bits == 0;
        public bool Equals(AgentId other) => Bits == other.Bits;
        public override bool Equals(object? obj) => obj is AgentId other && Equals(other);
        public override int GetHashCode() => Bits.GetHashCode();
        public static bool operator ==(AgentId left, AgentId right) => left.Equals(right);
        public static bool operator !=(AgentId left, AgentId right) => !left.Equals(right);
        public static implicit operator ObjectId(AgentId agent) => new(agent.Bits);
    }

    /// <summary>A fact.</summary>
    public readonly struct Fact : IEquatable<Fact>
    {
        public Fact(ulong bits) => Bits = bits;
        public ulong Bits { get; }
        public bool IsNone => Bits == 0;
        public bool Equals(Fact other) => Bits == other.Bits;
        public override bool Equals(object? obj) => obj is Fact other && Equals(other);
        public override int GetHashCode() => Bits.GetHashCode();
        public static bool operator ==(Fact left, Fact right) => left.Equals(right);
        public static bool operator !=(Fact left, Fact right) => !left.Equals(right);
    }

    /// <summary>An action.</summary>
    public readonly struct ActionId : IEquatable<ActionId>
    {
        public ActionId(ulong bits) => Bits = bits;
        public ulong Bits { get; }
        public bool IsNone => Bits == 0;
        public bool Equals(ActionId other) => Bits == other.Bits;
        public override bool Equals(object? obj) => obj is ActionId other && Equals(other);
        public override int GetHashCode() => Bits.GetHashCode();
        public static bool operator ==(ActionId left, ActionId right) => left.Equals(right);
        public static bool operator !=(ActionId left, ActionId right) => !left.Equals(right);
    }

    /// <summary>A goal.</summary>
    public readonly struct GoalId : IEquatable<GoalId>
    {
        public GoalId(ulong bits) => Bits = bits;
        public ulong Bits { get; }
        public bool IsNone => Bits == 0;
        public bool Equals(GoalId other) => Bits == other.Bits;
        public override bool Equals(object? obj) => obj is GoalId other && Equals(other);
        public override int GetHashCode() => Bits.GetHashCode();
        public static bool operator ==(GoalId left, GoalId right) => left.Equals(right);
        public static bool operator !=(GoalId left, GoalId right) => !left.Equals(right);
    }

    /// <summary>A job.</summary>
    public readonly struct JobId : IEquatable<JobId>
    {
        public JobId(ulong bits) => Bits = bits;
        public ulong Bits { get; }
        public bool IsNone => Bits == 0;
        public bool Equals(JobId other) => Bits == other.Bits;
        public override bool Equals(object? obj) => obj is JobId other && Equals(other);
        public override int GetHashCode() => Bits.GetHashCode();
        public static bool operator ==(JobId left, JobId right) => left.Equals(right);
        public static bool operator !=(JobId left, JobId right) => !left.Equals(right);
    }

    /// <summary>The name of a role in a job.</summary>
    public readonly struct RoleId : IEquatable<RoleId>
    {
        public RoleId(ulong bits) => Bits = bits;
        public ulong Bits { get; }
        public bool IsNone => Bits == 0;
        public bool Equals(RoleId other) => Bits == other.Bits;
        public override bool Equals(object? obj) => obj is RoleId other && Equals(other);
        public override int GetHashCode() => Bits.GetHashCode();
        public static bool operator ==(RoleId left, RoleId right) => left.Equals(right);
        public static bool operator !=(RoleId left, RoleId right) => !left.Equals(right);
    }

    /// <summary>One team. No other ever has its id.</summary>
    public readonly struct TeamId : IEquatable<TeamId>
    {
        public TeamId(ulong bits) => Bits = bits;
        public ulong Bits { get; }
        public bool IsNone => Bits == 0;
        public bool Equals(TeamId other) => Bits == other.Bits;
        public override bool Equals(object? obj) => obj is TeamId other && Equals(other);
        public override int GetHashCode() => Bits.GetHashCode();
        public static bool operator ==(TeamId left, TeamId right) => left.Equals(right);
        public static bool operator !=(TeamId left, TeamId right) => !left.Equals(right);
    }

    /// <summary>An option of an action or goal.</summary>
    public readonly struct OptionId : IEquatable<OptionId>
    {
        public OptionId(ulong bits) => Bits = bits;
        public ulong Bits { get; }
        public bool IsNone => Bits == 0;
        public bool Equals(OptionId other) => Bits == other.Bits;
        public override bool Equals(object? obj) => obj is OptionId other && Equals(other);
        public override int GetHashCode() => Bits.GetHashCode();
        public static bool operator ==(OptionId left, OptionId right) => left.Equals(right);
        public static bool operator !=(OptionId left, OptionId right) => !left.Equals(right);
    }

    /// <summary>A task inside an action.</summary>
    public readonly struct TaskId : IEquatable<TaskId>
    {
        public TaskId(ulong bits) => Bits = bits;
        public ulong Bits { get; }
        public bool IsNone => Bits == 0;
        public bool Equals(TaskId other) => Bits == other.Bits;
        public override bool Equals(object? obj) => obj is TaskId other && Equals(other);
        public override int GetHashCode() => Bits.GetHashCode();
        public static bool operator ==(TaskId left, TaskId right) => left.Equals(right);
        public static bool operator !=(TaskId left, TaskId right) => !left.Equals(right);
    }

    /// <summary>A type of agent.</summary>
    public readonly struct TypeId : IEquatable<TypeId>
    {
        public TypeId(ulong bits) => Bits = bits;
        public ulong Bits { get; }
        public bool IsNone => Bits == 0;
        public bool Equals(TypeId other) => Bits == other.Bits;
        public override bool Equals(object? obj) => obj is TypeId other && Equals(other);
        public override int GetHashCode() => Bits.GetHashCode();
        public static bool operator ==(TypeId left, TypeId right) => left.Equals(right);
        public static bool operator !=(TypeId left, TypeId right) => !left.Equals(right);
    }

    /// <summary>A kind of object.</summary>
    public readonly struct KindId : IEquatable<KindId>
    {
        public KindId(ulong bits) => Bits = bits;
        public ulong Bits { get; }
        public bool IsNone => Bits == 0;
        public bool Equals(KindId other) => Bits == other.Bits;
        public override bool Equals(object? obj) => obj is KindId other && Equals(other);
        public override int GetHashCode() => Bits.GetHashCode();
        public static bool operator ==(KindId left, KindId right) => left.Equals(right);
        public static bool operator !=(KindId left, KindId right) => !left.Equals(right);
    }

    /// <summary>A question that the game answers.</summary>
    public readonly struct SensorId : IEquatable<SensorId>
    {
        public SensorId(ulong bits) => Bits = bits;
        public ulong Bits { get; }
        public bool IsNone => Bits == 0;
        public bool Equals(SensorId other) => Bits == other.Bits;
        public override bool Equals(object? obj) => obj is SensorId other && Equals(other);
        public override int GetHashCode() => Bits.GetHashCode();
        public static bool operator ==(SensorId left, SensorId right) => left.Equals(right);
        public static bool operator !=(SensorId left, SensorId right) => !left.Equals(right);
    }

    /// <summary>An event that a domain declares, such as a gunshot.</summary>
    public readonly struct EventId : IEquatable<EventId>
    {
        public EventId(ulong bits) => Bits = bits;
        public ulong Bits { get; }
        public bool IsNone => Bits == 0;
        public bool Equals(EventId other) => Bits == other.Bits;
        public override bool Equals(object? obj) => obj is EventId other && Equals(other);
        public override int GetHashCode() => Bits.GetHashCode();
        public static bool operator ==(EventId left, EventId right) => left.Equals(right);
        public static bool operator !=(EventId left, EventId right) => !left.Equals(right);
    }

    /// <summary>One of the values of an enum fact.</summary>
    public readonly struct Symbol : IEquatable<Symbol>
    {
        public Symbol(ulong bits) => Bits = bits;
        public ulong Bits { get; }
        public bool IsNone => Bits == 0;
        public bool Equals(Symbol other) => Bits == other.Bits;
        public override bool Equals(object? obj) => obj is Symbol other && Equals(other);
        public override int GetHashCode() => Bits.GetHashCode();
        public static bool operator ==(Symbol left, Symbol right) => left.Equals(right);
        public static bool operator !=(Symbol left, Symbol right) => !left.Equals(right);
    }

    /// <summary>The name under which an action or goal has a further target, in its <c>with</c>.</summary>
    public readonly struct FurtherName : IEquatable<FurtherName>
    {
        public FurtherName(ulong bits) => Bits = bits;
        public ulong Bits { get; }
        public bool IsNone => Bits == 0;
        public bool Equals(FurtherName other) => Bits == other.Bits;
        public override bool Equals(object? obj) => obj is FurtherName other && Equals(other);
        public override int GetHashCode() => Bits.GetHashCode();
        public static bool operator ==(FurtherName left, FurtherName right) => left.Equals(right);
        public static bool operator !=(FurtherName left, FurtherName right) => !left.Equals(right);
    }

    /// <summary>A derived fact.</summary>
    public readonly struct DerivedFact : IEquatable<DerivedFact>
    {
        public DerivedFact(ulong bits) => Bits = bits;
        public ulong Bits { get; }
        public bool IsNone => Bits == 0;
        public bool Equals(DerivedFact other) => Bits == other.Bits;
        public override bool Equals(object? obj) => obj is DerivedFact other && Equals(other);
        public override int GetHashCode() => Bits.GetHashCode();
        public static bool operator ==(DerivedFact left, DerivedFact right) => left.Equals(right);
        public static bool operator !=(DerivedFact left, DerivedFact right) => !left.Equals(right);
    }

    /// <summary>One run of a step, or one task of a run: what the game reports on.</summary>
    public readonly struct RunId : IEquatable<RunId>
    {
        public RunId(AgentId agent, ulong serial) => (Agent, Serial) = (agent, serial);
        public AgentId Agent { get; }
        public ulong Serial { get; }
        public bool IsNone => Agent.IsNone;
        public bool Equals(RunId other) => Agent == other.Agent && Serial == other.Serial;
        public override bool Equals(object? obj) => obj is RunId other && Equals(other);
        public override int GetHashCode() => HashCode.Combine(Agent, Serial);
        public static bool operator ==(RunId left, RunId right) => left.Equals(right);
        public static bool operator !=(RunId left, RunId right) => !left.Equals(right);
    }

    /// <summary>What the game gives back with its answer to an open question.</summary>
    public readonly struct QuestionId : IEquatable<QuestionId>
    {
        public QuestionId(AgentId agent, ulong serial) => (Agent, Serial) = (agent, serial);
        public AgentId Agent { get; }
        public ulong Serial { get; }
        public bool IsNone => Agent.IsNone;
        public bool Equals(QuestionId other) => Agent == other.Agent && Serial == other.Serial;
        public override bool Equals(object? obj) => obj is QuestionId other && Equals(other);
        public override int GetHashCode() => HashCode.Combine(Agent, Serial);
        public static bool operator ==(QuestionId left, QuestionId right) => left.Equals(right);
        public static bool operator !=(QuestionId left, QuestionId right) => !left.Equals(right);
    }

    /// <summary>An action or a goal. Each converts to this.</summary>
    public readonly struct Subject
    {
        internal Subject(Sort sort, ulong bits) => (Sort, Bits) = (sort, bits);
        internal Sort Sort { get; }
        internal ulong Bits { get; }
        public ActionId Action => new(Sort == Sort.Action ? Bits : 0);
        public GoalId Goal => new(Sort == Sort.Goal ? Bits : 0);
        public static implicit operator Subject(ActionId action) => new(Sort.Action, action.Bits);
        public static implicit operator Subject(GoalId goal) => new(Sort.Goal, goal.Bits);
    }
}
