#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Wile
{
    // Each mirrors its namesake in wile.h, and is blittable.

    internal enum Sort : uint
    {
        Fact, Action, Goal, Option, Task, Type, Kind, Sensor, Event, Symbol, FurtherName, Derived, Job, Role,
    }

    // It is `WileValueType`, whose name .NET has taken.
    internal enum ValueForm : uint { None, Bool, Number, Symbol, Object, Place }

    [StructLayout(LayoutKind.Sequential)]
    internal struct RawValue
    {
        public ValueForm Type;
        public uint Boolean;
        public double Number;
        public ulong Id;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct RawPlace
    {
        public byte IsSet;
        public Point At;

        public readonly Point? ToPoint() => IsSet != 0 ? At : null;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct RawProblem
    {
        public IntPtr File;
        public nuint Line, Column;
        public IntPtr Message, Help;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct RawValueRange
    {
        public ValueForm Type;
        public double Min, Max;
        public KindId Kind;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct RawFactDeclaration
    {
        public FactOwner Owner;
        public KindId OwnerKind;
        public RawValueRange Range;
        public RawValue DefaultValue;
        public KindId Per;
        public byte Reserves, Wraps;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct RawSensorDeclaration
    {
        public RawValueRange Range;
        public RawValue DefaultValue;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct RawStartingFact
    {
        public IntPtr Name;
        public RawValue Value;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct RawStartingPlace
    {
        public IntPtr Name;
        public RawPlace Place;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct RawStartingEntry
    {
        public IntPtr Name;
        public ObjectId Item;
        public double Amount;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct RawDef
    {
        public IntPtr Type, Kind, Name;
        public Point At;
        public ulong UserData;
        public RawStartingFact* Facts;
        public nuint FactCount;
        public RawStartingPlace* Places;
        public nuint PlaceCount;
        public RawStartingEntry* Entries;
        public nuint EntryCount;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct RawEvent
    {
        public EventKind Kind;
        public Outcome Outcome;
        public Reason Reason;
        public byte Moves;
        public double Time;
        public AgentId Agent;
        public ulong UserData;
        public RunId Run;
        public GoalId Goal;
        public ActionId Action;
        public OptionId Option;
        public TaskId Task;
        public Target Target;
        public double Within;
        public Point Destination;
        public double Score;
        public IntPtr Text;
        public byte ByPath;
        public double Beyond;
        public FurtherTargets With;
        public ulong Team;
        public JobId Job;
        public RoleId Role;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct RawTeam
    {
        public JobId Job;
        public Target Target;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct RawPlan
    {
        public PlanStatus Status;
        public byte Optimal;
        public GoalId Goal;
        public OptionId Option;
        public Target Target;
        public double Cost, Score, RemainingCost;
        public nuint StepCount;
        public FurtherTargets With;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct RawStep
    {
        public StepStatus Status;
        public Outcome Outcome;
        public ActionId Action;
        public OptionId Option;
        public Target Target;
        public double Cost;
        public long Parent;
        public FurtherTargets With;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct RawSensorQuestion
    {
        public SensorId Sensor;
        public AgentId Agent;
        public ulong UserData;
        public Point At;
        public Target* Args;
        public nuint ArgCount;
        public RawPlace* Place;
    }

    /// <summary>C# has no array in a struct but of numbers.</summary>
    [StructLayout(LayoutKind.Sequential)]
    internal struct FourTargets
    {
        public Target First, Second, Third, Fourth;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct ThreeFurtherTargets
    {
        public FurtherTarget First, Second, Third;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct RawLateSensorQuestion
    {
        public QuestionId Id;
        public SensorId Sensor;
        public AgentId Agent;
        public ulong UserData;
        public Point At;
        public FourTargets Args;
        public nuint ArgCount;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct RawSensorAnswer
    {
        public RawValue Value;
        public RawPlace Place;

        public RawSensorAnswer(in Value answer) => (Value, Place) = (answer.Raw, answer.RawPlace);
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct RawWhyNotQuestion
    {
        public AgentId Agent;
        public ulong UserData;
        public Sort Sort;
        public ulong Subject;
        public Target Target;
        public IntPtr Reason;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct RawGame
    {
        public IntPtr Context, Sense, PathLength, WhyNot, Path;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct RawJobs
    {
        public IntPtr Context;
        public uint Threads;
        public IntPtr Run;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct RawRaise
    {
        public EventId Event;
        public ObjectId Source;
        public AgentId To;
        public Point* Center;
        public double Radius;
        public Point* At;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct RawBytes
    {
        public byte* Data;
        public nuint Length;
    }
}
