#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Wile
{
    /// <summary>Answers a sensor. A default value, or one of the wrong type, means the sensor's default.</summary>
    public delegate Value SenseCallback(SensorQuestion question);

    /// <summary>The length of the whole way to a target, or null if there is none.</summary>
    public delegate double? PathLengthCallback(in PathQuestion question);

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

        /// <summary>One object for each of the sensor's <c>args</c>.</summary>
        public Span<Target> Args => new(_raw->Args, (int)_raw->ArgCount);
    }

    /// <summary>A move whose length the planner needs.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct PathQuestion
    {
        /// <summary>Who would move.</summary>
        public readonly AgentId Agent;

        /// <summary>The game's own number for the agent.</summary>
        public readonly ulong UserData;

        /// <summary>The way to travel.</summary>
        public readonly ActionId Action;

        /// <summary>Where the agent will be by then, which need not be where it stands.</summary>
        public readonly Point From;

        /// <summary>What it would go toward.</summary>
        public readonly Target To;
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
