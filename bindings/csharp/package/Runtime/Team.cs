#nullable enable
using System.Runtime.InteropServices;

namespace Wile
{
    /// <summary>The agents that are doing a job.</summary>
    public sealed class Team
    {
        internal Team(TeamId id, in RawTeam raw, Member[] members)
        {
            Id = id;
            Job = raw.Job;
            Target = raw.Target;
            Members = members;
        }

        /// <summary>What to cancel it by.</summary>
        public TeamId Id { get; }

        /// <summary>The job.</summary>
        public JobId Job { get; }

        /// <summary>The job's target.</summary>
        public Target Target { get; }

        /// <summary>In the order of the roles.</summary>
        public Member[] Members { get; }
    }

    /// <summary>An agent in a team.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Member
    {
        /// <summary>The agent.</summary>
        public readonly AgentId Agent;

        /// <summary>The game's own number for the agent.</summary>
        public readonly ulong UserData;

        /// <summary>Its role.</summary>
        public readonly RoleId Role;

        /// <summary>The score of the plan with which it won the role.</summary>
        public readonly double Bid;

        private readonly byte _isDone;

        /// <summary>Whether it has completed its goal. It joins no other team until this one ends.</summary>
        public bool IsDone => _isDone != 0;
    }

    /// <summary>What a domain says of a role in a job.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct RoleDeclaration
    {
        /// <summary>Its name.</summary>
        public readonly RoleId Role;

        /// <summary>What its members pursue.</summary>
        public readonly GoalId Goal;

        /// <summary>How many members have it.</summary>
        public readonly uint Count;
    }
}
