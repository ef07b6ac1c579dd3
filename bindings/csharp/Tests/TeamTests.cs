using System.Collections.Generic;
using System.Linq;
using static Wile.Tests.Runner;

namespace Wile.Tests
{
    internal static class TeamTests
    {
        public static void TheNearestFormATeamAndTheGameCanChooseAnother()
        {
            using var domain = Domain.Load("bindings/porters.toml");
            using var ai = new Runtime(domain);
            var (carry, porter) = (ai.Domain.Job("carry"), ai.Domain.Role("porter"));
            var agents = new List<double> { 0, 1, 9 }.Select(x => ai.Spawn(new AgentDef { At = new(x, 0) })).ToArray();
            var crate = ai.AddObject(new ObjectDef("crate"));

            var formed = Tick(ai, EventKind.TeamFormed);
            Equal((formed.Count, formed[0].Job, formed[0].Role, formed[0].Target.Id), (2, carry, porter, crate));
            var team = ai.GetTeams().Single();
            Equal((team.Id, team.Job, team.Target.Id), (formed[0].Team, carry, crate));
            Equal((team.Members.Length, team.Members[1].Bid, team.Members[1].IsDone), (2, 1.0, false));
            True(ai.TeamOf(agents[2]) == null);

            var ordered = ai.StartJob(carry, crate, (porter, agents[2]), (porter, agents[0]));
            Equal(Tick(ai, EventKind.TeamEnded)[0].Team, team.Id);
            Equal(ai.TeamOf(agents[2])!.Id, ordered);
            ai.CancelJob(ordered);
            Equal(Tick(ai, EventKind.TeamEnded)[0].Outcome, Outcome.Cancelled);
            Throws<WileException>(() => ai.CancelJob(ordered));
            Equal((ai.Domain.NameOf(ai.Domain.GetJobs().Single()), ai.Domain.GetRoles(carry).Single().Count), ("carry", 2u));
        }

        private static List<Event> Tick(Runtime ai, EventKind kind)
        {
            ai.Tick(0.1);
            var found = new List<Event>();
            foreach (var next in ai.TakeEvents())
            {
                found.Add(next);
            }
            return found.FindAll(it => it.Kind == kind);
        }
    }
}
