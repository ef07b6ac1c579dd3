// The game of benches/crowd/src/bin/village.rs, in C#.

using System;
using System.Diagnostics;
using Wile;

internal static class Village
{
    private const int Agents = 10_000, Frames = 1200, FramesAStep = 60;
    private const double Tick = 0.05, Stride = 0.15;

    private static readonly Villager[] s_villagers = new Villager[Agents];
    private static readonly AgentId[] s_movers = new AgentId[Agents];
    private static readonly Point[] s_positions = new Point[Agents];
    private static uint s_seed = 1;

    private struct Villager
    {
        public AgentId Id;
        public Point At, To;
        public RunId Run;
        public bool Moves;
        public int LastFrame;
    }

    private static void Main()
    {
        using var domain = Domain.Load("benches/scenes/village.toml");
        using var ai = new Runtime(domain);
        var alarm = domain.Fact("alarm");
        Populate(ai);

        var clock = Stopwatch.StartNew();
        for (var frame = 0; frame < Frames; frame++)
        {
            Perform(ai, frame);
            if (frame is 600 or 840)
            {
                ai.SetShared(alarm, frame == 600);
            }
            ai.Tick(Tick);
            TakeEvents(ai, frame);
        }
        Console.WriteLine(FormattableString.Invariant($"{clock.Elapsed.TotalSeconds:F4} {ai.StateHash():x16}"));
    }

    private static double Axis() => ((s_seed = s_seed * 1664525 + 1013904223) >> 16) / 65.536 - 500;

    private static void Populate(Runtime ai)
    {
        foreach (var (kind, count) in new[] { ("field", 500), ("stall", 500), ("table", 2000), ("bed", 5000),
            ("shelter", 200) })
        {
            for (var copy = 0; copy < count; copy++)
            {
                ai.AddObject(new ObjectDef(kind) { At = new Point(Axis(), Axis()) });
            }
        }
        for (var index = 0u; index < Agents; index++)
        {
            var (hunger, fatigue, coins) =
                index switch { < 3000 => (65, 0, 0), < 6000 => (45, 0, 2), < 8000 => (0, 68, 0), _ => (0, 0, 0) };
            var def = new AgentDef { At = new Point(Axis(), Axis()), UserData = index };
            (def.Facts["hunger"], def.Facts["fatigue"], def.Facts["coins"]) = (hunger, fatigue, coins);
            s_villagers[index] = new Villager { Id = ai.Spawn(def), At = def.At };
        }
    }

    private static void Perform(Runtime ai, int frame)
    {
        var count = 0;
        foreach (ref var villager in s_villagers.AsSpan())
        {
            if (villager.Run.IsNone)
            {
                continue;
            }
            var isDone = frame >= villager.LastFrame;
            if (villager.Moves)
            {
                double x = villager.To.X - villager.At.X, y = villager.To.Y - villager.At.Y,
                    length = Math.Sqrt(x * x + y * y);
                isDone = length <= Stride;
                villager.At = isDone ? villager.To
                    : new Point(villager.At.X + x * Stride / length, villager.At.Y + y * Stride / length);
                s_movers[count] = villager.Id;
                s_positions[count++] = villager.At;
            }
            if (isDone)
            {
                ai.Finish(villager.Run);
                villager.Run = default;
            }
        }
        ai.SetPositions(s_movers.AsSpan(0, count), s_positions.AsSpan(0, count));
    }

    private static void TakeEvents(Runtime ai, int frame)
    {
        foreach (ref readonly var step in ai.TakeEvents())
        {
            ref var villager = ref s_villagers[step.UserData];
            if (step.Kind == EventKind.StepEnded)
            {
                villager.Run = default;
            }
            else if (!step.Run.IsNone)
            {
                (villager.Run, villager.To, villager.Moves, villager.LastFrame) =
                    (step.Run, step.Destination, step.Moves, frame + FramesAStep);
            }
        }
    }
}
