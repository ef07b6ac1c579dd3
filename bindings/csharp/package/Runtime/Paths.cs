#nullable enable
using System;
using System.Runtime.InteropServices;
using static Wile.Marshalling;
using static Wile.Native;

namespace Wile
{
    /// <summary>A move whose path the planner needs. It can be kept, and sent to another thread.</summary>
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

        /// <summary>
        /// What it would go toward. For a move away from it, <c>To.At</c> is the nearest spot that is far enough.
        /// </summary>
        public readonly Target To;

        /// <summary>The move ends once it is this near to <c>To.At</c>.</summary>
        public readonly double Within;

        private readonly byte _byPath;
        private readonly RawPlace _awayFrom;

        /// <summary>What to give <c>AnswerPath</c>. In a callback it is none.</summary>
        public readonly QuestionId Id;

        /// <summary>Whether <c>Within</c> is measured along the path, and not in a straight line.</summary>
        public bool ByPath => _byPath != 0;

        /// <summary>
        /// For a move away: where the target stands. The game may end the move at another spot that is as far from there.
        /// </summary>
        public Point? AwayFrom => _awayFrom.ToPoint();

        /// <summary>
        /// The answer for a route that a pathfinder has found: its corners in order, up to and including the last point.
        /// It ends the move at the first spot that is in range. No corners mean no way. Any thread may call it.
        /// </summary>
        public unsafe PathAnswer Along(ReadOnlySpan<Point> corners)
        {
            fixed (Point* first = &First(corners))
            {
                var size = (nuint)sizeof(PathQuestion);
                return Checked(wile_path_along(this, size, first, (nuint)corners.Length, out var answer), answer);
            }
        }

#if UNITY_5_3_OR_NEWER
        /// <inheritdoc cref="Along(ReadOnlySpan{Point})"/>
        public unsafe PathAnswer Along(ReadOnlySpan<UnityEngine.Vector3> corners)
        {
            Span<Point> points = corners.Length <= 256 ? stackalloc Point[corners.Length] : new Point[corners.Length];
            fixed (UnityEngine.Vector3* first = &First(corners))
            {
                for (var index = 0; index < points.Length; index++)
                {
                    points[index] = first[index];
                }
            }
            return Along(points);
        }
#endif
    }

    /// <summary>What a <c>PathAnswer</c> says.</summary>
    public enum PathAnswerKind
    {
        /// <summary>Nothing. Only a default answer has it.</summary>
        None,
        /// <summary>The length of the whole way.</summary>
        Length,
        /// <summary>Where the move would end, and the length of the way there.</summary>
        EndsAt,
        /// <summary>The agent cannot get there.</summary>
        NoWay,
        /// <summary>The game will answer later.</summary>
        NotYet,
    }

    /// <summary>What the game says of a <c>PathQuestion</c>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct PathAnswer
    {
        /// <summary>What it says.</summary>
        public readonly PathAnswerKind Kind;

        /// <summary>The length of the way.</summary>
        public readonly double Length;

        /// <summary>Where the move would end.</summary>
        public readonly Point End;

        private PathAnswer(PathAnswerKind kind, double length = 0, Point end = default) =>
            (Kind, Length, End) = (kind, length, end);

        /// <summary>The agent cannot get there.</summary>
        public static PathAnswer NoWay => new(PathAnswerKind.NoWay);

        /// <summary>
        /// The game will take the question and answer it later. Meanwhile the straight line serves, or the last answer.
        /// </summary>
        public static PathAnswer NotYet => new(PathAnswerKind.NotYet);

        /// <summary>The length of the whole way to <c>To.At</c>. The planner takes off <c>Within</c>.</summary>
        public static PathAnswer OfLength(double length) => new(PathAnswerKind.Length, length);

        /// <summary>
        /// Where the move would end, and the length of the way there. Later questions then start on the game's own ground.
        /// </summary>
        public static PathAnswer EndsAt(Point end, double length) => new(PathAnswerKind.EndsAt, length, end);
    }
}
