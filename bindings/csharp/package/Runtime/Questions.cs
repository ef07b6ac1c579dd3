#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Wile
{
    /// <summary>Answers a sensor. A default value, or one of the wrong type, means the sensor's default.</summary>
    public delegate Value SenseCallback(SensorQuestion question);

    /// <summary>The length of the whole way to a target, or null if there is none.</summary>
    public delegate double? PathLengthCallback(in PathQuestion question);

    /// <summary>
    /// Says how a move would go. A default answer leaves it to <c>SetPathsLater</c>, <c>PathLength</c> or the straight
    /// line. A length that is negative or not finite means that there is no way.
    /// </summary>
    public delegate PathAnswer PathCallback(in PathQuestion question);

    /// <summary>The game's own words for why something was not chosen, or null.</summary>
    public delegate string? WhyNotCallback(WhyNotQuestion question);

    /// <summary>
    /// Calls <c>job</c> once with each index below <c>count</c>, on any threads, and returns when all are done.
    /// </summary>
    public delegate void JobsCallback(int count, Action<int> job);

    /// <summary>A call of a sensor.</summary>
    public readonly unsafe ref struct SensorQuestion
    {
        private readonly RawSensorQuestion* _raw;

        internal SensorQuestion(RawSensorQuestion* raw) => _raw = raw;

        /// <summary>The sensor.</summary>
        public SensorId Sensor => _raw->Sensor;

        /// <summary>Who asks.</summary>
        public AgentId Agent => _raw->Agent;

        /// <summary>The game's own number for the agent.</summary>
        public ulong UserData => _raw->UserData;

        /// <summary>Where the agent stands.</summary>
        public Point At => _raw->At;

        /// <summary>One object or place for each of the sensor's <c>args</c>.</summary>
        public Span<Target> Args => new(_raw->Args, (int)_raw->ArgCount);
    }

    /// <summary>Like a <c>SensorQuestion</c>, for the game to keep or to send to another thread.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct LateSensorQuestion
    {
        private readonly RawLateSensorQuestion _raw;

        /// <summary>What to give <c>AnswerSensor</c>.</summary>
        public QuestionId Id => _raw.Id;

        /// <summary>The sensor.</summary>
        public SensorId Sensor => _raw.Sensor;

        /// <summary>Who asks.</summary>
        public AgentId Agent => _raw.Agent;

        /// <summary>The game's own number for the agent.</summary>
        public ulong UserData => _raw.UserData;

        /// <summary>Where the agent stands.</summary>
        public Point At => _raw.At;

        /// <summary>How many <c>args</c> the sensor has.</summary>
        public int ArgCount => (int)_raw.ArgCount;

        /// <summary>The object or place for one of them.</summary>
        public Target Arg(int index) => index switch
        {
            _ when (uint)index >= ArgCount => throw new ArgumentOutOfRangeException(nameof(index)),
            0 => _raw.Args.First,
            1 => _raw.Args.Second,
            2 => _raw.Args.Third,
            _ => _raw.Args.Fourth,
        };
    }

    /// <summary>An action or goal that a decision passed over.</summary>
    public sealed class WhyNotQuestion
    {
        private readonly RawWhyNotQuestion _raw;

        internal WhyNotQuestion(RawWhyNotQuestion raw) => (_raw, Reason) = (raw, Marshal.PtrToStringUTF8(raw.Reason)!);

        /// <summary>Who decided.</summary>
        public AgentId Agent => _raw.Agent;

        /// <summary>The game's own number for the agent.</summary>
        public ulong UserData => _raw.UserData;

        /// <summary>The action or goal.</summary>
        public Subject Subject => new(_raw.Sort, _raw.Subject);

        /// <summary>The candidate, unless the reason holds for all.</summary>
        public Target Target => _raw.Target;

        /// <summary>Wile's reason, by its name in JSON, such as <c>no_path</c>.</summary>
        public string Reason { get; }
    }
}
