#nullable enable
using System;
using static Wile.Marshalling;
using static Wile.Native;

namespace Wile
{
    public sealed unsafe partial class Runtime
    {
        /// <summary>
        /// Starts a job with these members, whatever the conditions and ranks. Every role must be full. The team forms
        /// in the next tick. If a member has no plan, each gets a <c>TeamEnded</c> that has failed.
        /// </summary>
        public TeamId StartJob(JobId job, ObjectId target, params (RoleId Role, AgentId Agent)[] members)
        {
            fixed (RoleId* roles = Array.ConvertAll(members, member => member.Role))
            fixed (AgentId* agents = Array.ConvertAll(members, member => member.Agent))
            {
                Check(wile_start_job(_handle, job.Bits, target.Bits, roles, agents, (nuint)members.Length, out var team));
                return new TeamId(team);
            }
        }

        /// <summary>Ends a team. Its members' plans are cancelled in the next tick.</summary>
        public void CancelJob(TeamId team) => Check(wile_cancel_job(_handle, team.Bits));

        /// <summary>The team that the agent is in, if any.</summary>
        public Team? TeamOf(AgentId agent)
        {
            Check(wile_team_of(_handle, agent.Bits, out var team));
            return team == 0 ? null : GetTeam(new TeamId(team));
        }

        /// <summary>A team that has formed, and has not ended.</summary>
        public Team GetTeam(TeamId team)
        {
            Check(wile_team(_handle, team.Bits, out var raw));
            return new Team(team, raw, FetchList<Member>((void* members, nuint room, out nuint count) =>
                wile_team_members(_handle, team.Bits, (Member*)members, room, out count)));
        }

        /// <summary>All teams, oldest first.</summary>
        public Team[] GetTeams() => Array.ConvertAll(
            FetchList<TeamId>((void* ids, nuint room, out nuint count) => wile_teams(_handle, (ulong*)ids, room, out count)),
            GetTeam);
    }
}
