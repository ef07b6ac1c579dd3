using System;
using System.IO;
using static Wile.Tests.Runner;

namespace Wile.Tests
{
    /// <summary>The tavern as the Rust, Bevy, C and C++ programs play it.</summary>
    internal sealed class Tavern : IDisposable
    {
        private const double Stride = 0.25;
        private const double SecondsAStep = 4;

        private readonly Event?[] _jobs = new Event?[4];
        private readonly AgentId[] _patrons = new AgentId[4];
        private readonly Point[] _positions = { new(2, 6), new(0, 4), new(12, 3), new(8, 1) };

        public Tavern()
        {
            using var domain = Domain.Load("examples/tavern/domain.toml");
            Ai = new Runtime(domain) { PathLength = (in PathQuestion path) => AlongAisles(path.From, path.To.At) };
            Invite(0, "ada", 80, 50, 12);
            Invite(1, "bram", 75, 0, 0);
            Invite(2, "cora", 42, 75, 6);
            Invite(3, "dov", 20, 50, 0);
            Ai.AddObject(new ObjectDef("food_server") { Name = "kitchen", At = new(3, 10), Facts = { ["price"] = 4 } });
            Ai.AddObject(new ObjectDef("food_server")
            {
                Name = "pie_cart",
                At = new(-4, 2),
                Facts = { ["price"] = 2 }
            });
            Ai.AddObject(new ObjectDef("drink_server") { Name = "bar", At = new(9, 10), Facts = { ["price"] = 2 } });
            Ai.AddObject(new ObjectDef("chore") { Name = "sink", At = new(0, 10), Facts = { ["wage"] = 5 } });
            Ai.AddObject(new ObjectDef("booth") { Name = "snug", At = new(11, 7) });
            Ai.AddObject(new ObjectDef("table") { Name = "long_table", At = new(6, 5) });
            Ai.AddObject(new ObjectDef("hearth") { Name = "fire", At = new(7, 0) });
        }

        public Runtime Ai { get; }

        public Span<Event> Play(double seconds)
        {
            Ai.Tick(seconds);
            var events = Ai.TakeEvents();
            foreach (ref readonly var happening in events)
            {
                if (!happening.Run.IsNone)
                {
                    _jobs[happening.UserData] = happening.Kind == EventKind.StepEnded ? null : happening;
                }
            }
            foreach (var slot in _jobs)
            {
                if (slot is { } job && (job.Moves ? Walk(job) : Ai.Time - job.Time >= SecondsAStep))
                {
                    Ai.Finish(job.Run);
                }
            }
            Ai.SetPositions(_patrons, _positions);
            return events;
        }

        public void Dispose() => Ai.Dispose();

        private static double AlongAisles(Point from, Point to) => Math.Abs(to.X - from.X) + Math.Abs(to.Y - from.Y);

        private void Invite(uint index, string name, double hunger, double thirst, double coins) =>
            _patrons[index] = Ai.Spawn(new AgentDef
            {
                Name = name,
                At = _positions[index],
                UserData = index,
                Facts = { ["hunger"] = hunger, ["thirst"] = thirst, ["coins"] = coins },
            });

        private bool Walk(in Event job)
        {
            ref var at = ref _positions[job.UserData];
            var to = job.Target.At;
            at = new(at.X + Math.Clamp(to.X - at.X, -Stride, Stride), at.Y + Math.Clamp(to.Y - at.Y, -Stride, Stride));
            return AlongAisles(at, to) <= job.Within;
        }
    }

    internal static class TavernTests
    {
        public static void ItGivesTheEventsOfTheOtherLanguages()
        {
            using var tavern = new Tavern();
            var (ai, log) = (tavern.Ai, new StringWriter { NewLine = "\n" });
            for (var frame = 0; frame <= 480; frame++)
            {
                foreach (var it in tavern.Play(frame == 0 ? 0 : 0.25))
                {
                    log.WriteLine(
                        $"{it.Time:F2}|{ai.NameOf(it.Agent)}|{it.Kind.Name()}|{ai.Domain.NameOf(it.Goal)}|{ai.Domain.NameOf(it.Action)}|" +
                        $"{ai.NameOf(it.Target.Id)}|{it.Outcome.Name()}|{it.Text}|{it.Score:F2}");
                }
            }
            Equal(log.ToString(), File.ReadAllText("bindings/tavern.log"));
        }

        public static void ASteadyFrameMakesNoGarbage()
        {
            using var tavern = new Tavern();
            var (patrons, coins, purses) =
                (tavern.Ai.GetAgents(), tavern.Ai.Domain.Fact("coins"), new Value[] { 0, 3, 9, 9 });
            long Garbage(int frames, out int letters)
            {
                var before = GC.GetAllocatedBytesForCurrentThread();
                for (letters = 0; frames > 0; frames--)
                {
                    if (frames % 400 == 0)
                    {
                        tavern.Ai.SetEach(coins, patrons, purses);
                    }
                    foreach (ref readonly var it in tavern.Play(0.25 * tavern.Ai.UpdateDebugger()))
                    {
                        letters += it.Text.Length + tavern.Ai.Domain.NameOf(it.Action).Length;
                    }
                    letters += (int)tavern.Ai.Get(patrons[0], coins).AsNumber;
                }
                return GC.GetAllocatedBytesForCurrentThread() - before;
            }
            True(Garbage(8000, out _) > 0, "the first texts must be counted, or the measure is blind");
            Equal(Garbage(4000, out var read), 0);
            True(read > 1000);
        }
    }
}
