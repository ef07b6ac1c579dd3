using System;
using System.Linq;
using System.Threading.Tasks;
using static Wile.Tests.Runner;

namespace Wile.Tests
{
    internal static class MapTests
    {
        private static readonly Point s_post = new(10, 0);

        public static void PlacesAreValues()
        {
            using var ai = Outpost();
            var (ada, names) = (Spawn(ai, "sentry"), ai.Domain);
            var wolves = new[] { Add(ai, "wolf", 1), Add(ai, "wolf", 2) };
            var (post, den, lastSeen) = (names.Fact("post"), names.Fact("wolf.den"), names.Fact("wolf.last_seen"));
            Equal((ai.Get(ada, post).AsPlace, $"{ai.Get(ada, post)}"), (s_post, "(10, 0, 0)"));
            ai.Set(ada, post, null);
            Equal((ai.Get(ada, post).IsPlace, ai.Get(ada, post).AsPlace, $"{ai.Get(ada, post)}"), (true, null, "none"));

            ai.SetShared(names.Fact("rally"), new Point(0.1, -2, 1e11));
            ai.SetEach(den, wolves, new Value[] { null, default(Point) });
            ai.SetPersonal(ada, wolves[0], lastSeen, s_post);
            Equal(ai.GetShared(names.Fact("rally")).AsPlace, new Point(0.1, -2, 1e11));
            Equal((ai.Get(wolves[0], den).AsPlace, ai.Get(wolves[1], den).AsPlace), (null, default(Point)));
            Equal((ai.GetPersonal(ada, wolves[0], lastSeen).AsPlace, ai.GetPersonal(ada, wolves[1], lastSeen).AsPlace),
                (s_post, null));

            True(names.DeclarationOf(post).Range.IsPlace && names.DeclarationOf(post).Default.AsPlace == null);
            True(names.DeclarationOf(names.Sensor("is_lit")).Args.Single().IsNone);
            ai.Raise(names.Event("thud"), near: default(Point), radius: 1, at: new(6, 7));
            ai.Tick(0);
            Equal(ai.Get(ada, names.Fact("noise")).AsPlace, new Point(6, 7));
        }

        public static void PlacesAreTargets()
        {
            using var ai = Outpost();
            var asked = default(Target);
            ai.Sense = question => question.Args.IsEmpty ? new Point(0, 6) : (Value)(asked = question.Args[0]).IsPlace;
            var walk = RunAfterTick(ai, Spawn(ai, "sentry"))!.Value;
            Equal((walk.Target.IsPlace, walk.Target.At, walk.Destination, asked.At), (true, s_post, new(9, 0), s_post));
            True(!ai.Contains(walk.Target.Id) && !default(Target).IsPlace);
            Equal(RunAfterTick(ai, Spawn(ai, "scout"))?.Destination, new Point(0, 5));
        }

        public static void TheGameSaysWhereAMoveEnds()
        {
            using var ai = Outpost();
            var (wolf, _) = (Add(ai, "wolf", 2), Add(ai, "stove", 1));
            ai.Path = (in PathQuestion path) => path.AwayFrom is { } foe ? PathAnswer.EndsAt(new(foe.X, 5), 8)
                : path.ByPath && path.Within == 2 ? path.Along(new Point[] { new(0, 5), new(1, 5), path.To.At })
                : PathAnswer.NoWay;
            var flight = RunAfterTick(ai, Spawn(ai, "coward"))!.Value;
            Equal((flight.Target.Id, flight.Within, flight.Beyond, flight.Destination, flight.ByPath),
                (wolf, double.PositiveInfinity, 5, new(2, 5), false));
            var detour = RunAfterTick(ai, Spawn(ai, "cook"))!.Value;
            Equal((detour.ByPath, detour.Beyond, detour.Destination), (true, 0, new(1, 2)));
        }

        public static void AnswersAreKeptUntilTheMapChanges()
        {
            using var ai = Outpost();
            var (ada, said) = (Spawn(ai, "sentry"), PathAnswer.OfLength(21));
            ai.Path = (in PathQuestion _) => said;
            ai.Tick(0);
            said = PathAnswer.NoWay;
            ai.Rethink(ada);
            True(RunAfterTick(ai, ada) != null && ai.CurrentPlan(ada)!.Steps[0].Cost == 20);
            ai.MapChanged();
            ai.Rethink(ada);
            True(RunAfterTick(ai, ada) == null);
        }

        public static void PortalsBringAFarTargetNear()
        {
            using var ai = Outpost();
            var (near, far) = (Add(ai, "stove", 10), Add(ai, "stove", 90));
            ai.Path = (in PathQuestion path) => PathAnswer.OfLength(path.To.Id == far ? 3 : 10);
            Equal(RunAfterTick(ai, Spawn(ai, "cook"))?.Target.Id, near);
            ai.SetPortals(true);
            Equal(RunAfterTick(ai, Spawn(ai, "cook"))?.Target.Id, far);
        }

        public static void PathsAreAnsweredInBulkOnOtherThreads()
        {
            using var ai = Outpost();
            ai.SetPathsLater(true);
            var sentries = Enumerable.Range(0, 100).Select(_ => Spawn(ai, "sentry")).ToList();
            ai.Tick(0);
            var questions = ai.TakePathQuestions().ToArray();
            True(questions.Select(it => it.Agent).SequenceEqual(sentries) && ai.TakePathQuestions().IsEmpty);
            var answers = new PathAnswer[questions.Length];
            Parallel.For(0, 100, index => answers[index] = questions[index].Along(new[] { new(0, 5), new(10, 5), s_post }));
            (answers[0], answers[1]) = (questions[0].Along(Array.Empty<Point>()), PathAnswer.NotYet);
            ai.AnswerPaths(questions.Select(it => it.Id).ToArray(), answers);
            Equal((RunAfterTick(ai, sentries[99])?.Destination, ai.CurrentRun(sentries[0])), (new Point(10, 1), null));
            Equal(ai.TakePathQuestions().ToArray().Single().Id, questions[1].Id);
        }

        public static void TheGuideAnswersLater()
        {
            using var ai = Outpost();
            ai.SetPathsLater(true);
            var ada = Spawn(ai, "sentry");
            LatePaths.Frame(ai, (_, to) => new[] { new(10, 5), to });
            Equal(RunAfterTick(ai, ada)?.Destination, new Point(10, 1));
        }

        public static void SensorsAreAnsweredLater()
        {
            using var ai = Outpost();
            ai.SetSensesLater(true);
            var (scout, sentry) = (Spawn(ai, "scout"), Spawn(ai, "sentry"));
            True(RunAfterTick(ai, scout) == null && ai.CurrentRun(sentry) != null);
            var asked = ai.TakeSensorQuestions().ToArray();
            Equal((asked.Length, asked[0].Agent, asked[0].UserData, asked[0].ArgCount), (2, scout, 7ul, 0));
            Equal((asked[1].Sensor, asked[1].Arg(0).At), (ai.Domain.Sensor("is_lit"), s_post));
            Throws<ArgumentOutOfRangeException>(() => asked[1].Arg(1));
            Throws<ArgumentOutOfRangeException>(() => asked[1].Arg(-1));
            Has(Throws<WileException>(() => ai.AnswerSensor(asked[0].Id, 3)).Message, "`cover` must be a place");
            ai.AnswerSensors(new[] { asked[0].Id, asked[1].Id }, new Value[] { new Point(0, 6), false });
            Equal((RunAfterTick(ai, scout)?.Destination, ai.CurrentRun(sentry)), (new Point(0, 5), null));
        }

        public static void MistakesOnAMapAreExceptions()
        {
            using var ai = Outpost();
            var (ada, post) = (Spawn(ai, "sentry"), ai.Domain.Fact("post"));
            static Status Refusal(Action call) => Throws<WileException>(call).Status;
            Equal(Refusal(() => ai.Set(ada, post, new Point(double.NaN, 0))), Status.BadNumber);
            Equal(Refusal(() => ai.Set(ada, post, 1)), Status.Mismatch);
            Equal(Refusal(() => ai.SetEach(post, new[] { ada, ada }, new Value[] { null, 1 })), Status.Mismatch);
            Equal(Refusal(() => ai.AnswerPath(default, default)), Status.BadArgument);
            Equal(Refusal(() => ai.AnswerPath(default, PathAnswer.OfLength(-1))), Status.BadNumber);
            Equal(Refusal(() => ai.SetSensesLater(new SensorId(1), true)), Status.Undeclared);
            Equal(Refusal(() => default(PathQuestion).Along(new Point[] { new(double.NaN, 0) })), Status.BadNumber);
            Throws<ArgumentException>(() => ai.AnswerPaths(new QuestionId[1], default));
            Throws<ArgumentException>(() => ai.AnswerSensors(default, new Value[1]));
            Throws<InvalidCastException>(() => _ = ((Value)1).AsPlace);
            Equal(ai.Get(ada, post).AsPlace, s_post);

            // What a callback throws is no answer, so the agent asks again.
            ai.Path = (in PathQuestion _) => throw new TimeoutException();
            Throws<TimeoutException>(() => ai.Tick(0));
            ai.Path = (in PathQuestion _) => PathAnswer.OfLength(21);
            Equal(ai.Plan(ada).Steps[0].Cost, 20);
        }

        public static void LateAnswersMakeNoGarbage()
        {
            using var ai = Outpost();
            ai.SetPathsLater(true);
            ai.SetSensesLater(true);
            var agents = Enumerable.Range(0, 40).Select(it => Spawn(ai, it % 2 == 0 ? "sentry" : "scout")).ToArray();
            var (post, cover, posts) = (ai.Domain.Fact("post"), ai.Domain.Sensor("cover"), new Value[agents.Length]);
            var (route, ids, answers, paths, sensors) = (new Point[2], new QuestionId[1], new Value[1], 0, 0);
            long Garbage()
            {
                var before = GC.GetAllocatedBytesForCurrentThread();
                for (var frame = paths = sensors = 0; frame < 30; frame++)
                {
                    Array.Fill(posts, new Point(10, frame + ai.Get(agents[0], post).AsPlace!.Value.Y));
                    ai.SetEach(post, agents, posts);
                    ai.MapChanged();
                    ai.Tick(1);
                    ai.TakeEvents();
                    foreach (ref readonly var path in ai.TakePathQuestions())
                    {
                        (route[0], route[1], paths) = (new(0, 5), path.To.At, paths + 1);
                        ai.AnswerPath(path.Id, path.Along(route));
                    }
                    foreach (ref readonly var call in ai.TakeSensorQuestions())
                    {
                        (ids[0], answers[0], sensors) = (call.Id, call.Sensor == cover ? s_post : (Value)true, sensors + 1);
                        ai.AnswerSensors(ids, answers);
                    }
                }
                return GC.GetAllocatedBytesForCurrentThread() - before;
            }
            True(Garbage() > 0, "the first buffers must be counted, or the measure is blind");
            Equal(Garbage(), 0);
            True(paths > 300 && sensors > 300, $"only {paths} paths and {sensors} sensors were asked about");
        }

        private static Runtime Outpost()
        {
            using var domain = Domain.Load("bindings/outpost.toml");
            return new Runtime(domain);
        }

        private static AgentId Spawn(Runtime ai, string type) =>
            ai.Spawn(new AgentDef(type) { UserData = 7, Facts = { ["post"] = s_post } });

        private static ObjectId Add(Runtime ai, string kind, double x) => ai.AddObject(new ObjectDef(kind) { At = new(x, 0) });

        private static Event? RunAfterTick(Runtime ai, AgentId agent)
        {
            ai.Tick(0.01);
            return ai.CurrentRun(agent);
        }
    }
}
