using System;
using System.IO;
using System.Linq;
using System.Net.Sockets;
using System.Text;
using System.Threading.Tasks;
using static Wile.Tests.Runner;

namespace Wile.Tests
{
    internal sealed class Camp : IDisposable
    {
        public Camp()
        {
            using var domain = Domain.Load("bindings/camp.toml");
            Ai = new Runtime(domain);
            Ada = Ai.Spawn(new AgentDef("logger") { Name = "åda", At = new(1, 0), UserData = ulong.MaxValue });
            Oak = Ai.AddObject(new ObjectDef("tree") { Name = "oak", At = new(5, 0), UserData = 5 });
            Elm = Ai.AddObject(new ObjectDef("tree") { Name = "elm", At = new(9, 0) });
        }

        public Runtime Ai { get; }
        public AgentId Ada { get; }
        public ObjectId Oak { get; }
        public ObjectId Elm { get; }

        public void Deconstruct(out Runtime ai, out Domain names, out AgentId ada, out ObjectId oak,
            out ObjectId elm) =>
            (ai, names, ada, oak, elm) = (Ai, Ai.Domain, Ada, Oak, Elm);

        public Event Await(EventKind kind)
        {
            Ai.TakeEvents();
            Ai.Tick(0.5);
            return Ai.TakeEvents().ToArray().First(it => it.Kind == kind);
        }

        public void Dispose() => Ai.Dispose();
    }

    internal static class RuntimeTests
    {
        public static void TheGuideRuns() => Equal(FirstAgent.Play(), 2);

        public static void DomainsComeFromCodeOrTheGamesOwnStorage()
        {
            using var builder = new DomainBuilder().Set("facts.gold.min", 0).Set("facts.rich", false)
                .Table("kinds.mine")
                .SetList("actions.dig.effects", "gold += 1").Set("goals.save.wants", "gold >= 300");
            using var built = builder.Build();
            using var ai = new Runtime(built);
            Equal(ai.Plan(ai.Spawn(new AgentDef())).Steps.Count, 300);
            Equal(string.Join(" ", built.GetFacts().Select(built.NameOf)), "gold rich");
            Equal((built.GetActions().Length, built.GetGoals().Length, built.GetAgentTypes().Length,
                built.GetFacts(built.Kind("mine")).Length), (1, 1, 1, 0));

            using var read =
                Domain.Load("ai/a.toml", path => path == "ai/a.toml" ? "include = 'b.toml'" : builder.ToToml());
            Equal(read.Action("dig"), built.Action("dig"));
            Has(Throws<WileException>(() => Domain.Load("a.toml", _ => null)).Message, "a.toml");
            Throws<TimeoutException>(() => Domain.Load("a.toml", _ => throw new TimeoutException()));
        }

        public static void OnlyTheFirstSuccessOnOneLoafCounts()
        {
            using var builder = new DomainBuilder().Set("facts.loaves.default", 1).Set("facts.loaves.shared", true)
                .Set("actions.take.keeps", "loaves >= 1").Set("actions.take.effects", "loaves -= 1")
                .Set("goals.dine.does", "take").Set("goals.dine.commitment", 5);
            using var domain = builder.Build();
            using var ai = new Runtime(domain);
            var (slow, quick) = (ai.Spawn(new AgentDef()), ai.Spawn(new AgentDef()));
            ai.Tick(0);
            Equal(ai.TryFinish(ai.CurrentRun(quick)!.Value.Run), true);
            Equal(ai.TryFinish(ai.CurrentRun(slow)!.Value.Run), false);
            Equal(ai.CurrentRun(slow).HasValue, false);
        }

        public static void MistakesAreExceptions()
        {
            var camp = new Camp();
            var (ai, names, ada, oak, _) = camp;
            Has(Throws<WileException>(() => names.Fact("wod")).Message, "did you mean `wood`");
            Equal(Throws<WileException>(() => Domain.Parse("goals.a.wants = 'b'")).Status, Status.BadDomain);
            Equal(Throws<WileException>(() => ai.Set(ada, names.Fact("wood"), true)).Status, Status.Mismatch);
            Equal(Throws<WileException>(() => ai.Rethink(default)).Status, Status.Gone);
            Equal(Throws<WileException>(() => ai.Load(default)).Status, Status.Damaged);
            Throws<InvalidCastException>(() => _ = ai.Get(ada, names.Fact("wood")).AsBool);
            Throws<ArgumentException>(() => ai.Find("oak\0"));
            Throws<ArgumentNullException>(() => ai.Find(null!));
            Throws<ArgumentException>(() => ai.SetPositions(new[] { oak }, default));
            camp.Dispose();
            camp.Dispose();
            Throws<ObjectDisposedException>(() => ai.Tick(0));
        }

        public static void FactsOfEachTypeAreReadAndWritten()
        {
            using var camp = new Camp();
            var (ai, names, ada, oak, elm) = camp;
            ai.Set(ada, names.Fact("tool"), names.Symbol("axe"));
            ai.Set(ada, names.Fact("home"), elm);
            ai.SetShared(names.Fact("dusk"), true);
            ai.SetPersonal(ada, oak, ai.FactOf(oak, "liked"), true);
            ai.SetEach(names.Fact("tree.height"), new[] { oak, elm }, new Value[] { 1, 2.5 });
            ai.Apply("åda.wood = 7");
            Equal(ai.WhyFalse("åda.tool == axe and åda.home == elm and dusk and elm.height == 2.5"), "");
            Equal((names.NameOf(ai.Get(ada, names.Fact("tool")).AsSymbol), ai.Get(ada, names.Fact("home")).AsObject),
                ("axe", elm));
            True(ai.GetShared(names.Fact("dusk")).AsBool && ai.GetPersonal(ada, oak, names.Fact("tree.liked")).AsBool);

            ai.SetPosition(elm, new(1, 2, 3));
            ai.SetUserData(elm, 8);
            Equal((ai.GetPosition(elm).Z, ai.GetUserData(elm), ai.KindOf(elm), ai.Find("elm")),
                (3, 8ul, names.Kind("tree"), elm));
            Equal((ai.AsAgent(ada), ai.AsAgent(oak).IsNone, ai.NameOf(ada)), (ada, true, "åda"));
            ai.Remove(oak);
            Equal(ai.GetObjects().Single(), elm);
        }

        public static void APlanIsWatchedAndSteered()
        {
            using var camp = new Camp();
            var (ai, names, ada, oak, elm) = camp;
            var walk = camp.Await(EventKind.StepStarted);
            Equal((walk.Moves, walk.Within, walk.Destination.X, walk.UserData, walk.Target.UserData),
                (true, 1, 4, ulong.MaxValue, 5ul));
            var plan = ai.CurrentPlan(ada)!;
            Equal((plan.Cost, plan.Optimal, plan.Steps[0].Status, plan.Steps[0].Parent, plan.Steps[1].Parent),
                (4, true, StepStatus.Running, 1, null));
            Equal(ai.GetClaimants(oak).Single(), ada);

            ai.Retarget(ada, oak, elm);
            Equal(camp.Await(EventKind.StepRetargeted).Target.Id, elm);
            True(ai.EndEarly(walk.Run));
            var chop = camp.Await(EventKind.StepStarted).Run;
            True(!ai.Finish(walk.Run) && ai.CurrentRun(ada)?.Run == chop);
            True(ai.SetProgress(chop, 0.5) && ai.SetInterruptible(chop, true) && ai.ApplySizeless(chop, 1)
                && ai.IsLastTask(chop));
            ai.Apply("dusk = true");
            var end = camp.Await(EventKind.PlanEnded);
            Equal((end.Outcome, end.Reason, end.Text), (Outcome.Aborted, Reason.AbortWhen, "dusk"));

            ai.ForceStep(ada, names.Action("walk"), target: oak);
            Equal(camp.Await(EventKind.StepStarted).Target.Id, oak);
            ai.HandBack(ada);
            Equal(ai.TakeEvents()[0].Kind, EventKind.HandedBack);
            Equal(camp.Await(EventKind.StepEnded).Outcome, Outcome.Cancelled);
            ai.Abort(ada);
            Equal(camp.Await(EventKind.PlanEnded).Reason, Reason.Game);
        }

        public static void SwitchesOrdersAndLearningTakeEffect()
        {
            using var camp = new Camp();
            var (ai, names, ada, _, elm) = camp;
            var (stock, rest, logger) = (names.Goal("stock"), names.Goal("rest"), ai.TypeOf(ada));
            ai.SetEnabled(logger, stock, false);
            Equal(ai.Plan(ada).Goal, rest);
            ai.SetEnabled(ada, stock, true);
            ai.SetCooldown(ada, names.Action("chop"), 0.1);
            Equal(ai.Plan(ada, stock).Status, PlanStatus.Unreachable);
            ai.ForceGoal(ada, rest);
            Equal(camp.Await(EventKind.PlanStarted).Goal, rest);

            ai.SetType(ada, names.AgentType("sloth"));
            ai.SetPaused(ada, true);
            ai.SetRethinkEvery(ada, 5);
            ai.Raise(names.Event("gift"), near: new(50, 0), radius: 2);
            ai.Raise(names.Event("gift"), to: ada);
            Equal(Throws<WileException>(() => ai.Raise(names.Event("gift"), radius: 2)).Status, Status.BadArgument);
            ai.Claim(ada, elm);
            ai.Turn();
            Equal((ai.WhyFalse("åda.wood == 1"), ai.GetClaimants(elm).Length, names.NameOf(ai.TypeOf(ada))),
                ("", 1, "sloth"));
            ai.Release(ada, elm);
            Equal(ai.GetClaimants(elm).Length, 0);
            True(ai.IsPaused(ada) && ai.Contains(elm) && ai.TurnFor(ada) == null);
            ai.SetPaused(ada, false);
            ai.Abort(ada);
            ai.Advance(2);
            True(ai.CurrentRun(ada) == null && ai.TurnFor(ada) != null);

            ai.RecordOutcome(logger, rest, false);
            var learned = ai.ExportSuccessRates();
            ai.ResetSuccessRates();
            Equal((ai.SuccessRate(logger, rest), ai.ImportSuccessRates(learned).Count, ai.SuccessRate(logger, rest)),
                (1, 0, 0.5));
        }

        public static void CallbacksAnswerAndExplain()
        {
            using var camp = new Camp();
            var (ai, names, ada, oak, elm) = camp;
            ai.Sense = question => names.NameOf(question.Sensor) == "is_sound" && question.Args[0].Id != oak;
            ai.WhyNotText = question =>
                question.Reason == "when" && question.Subject.Action == names.Action("chop") ? "it has woodwörm" : null;
            ai.Watch(ada);
            GC.Collect();
            var walk = camp.Await(EventKind.StepStarted);
            True(walk.Target.Id == elm && ai.IsWatched(ada) && ai.SetNote(walk.Run, "whistling"));
            Has(ai.Overlay(ada), "woodwörm");
            Has(ai.Explain(ada), "whistling");
            Has(ai.WhyNot(ada), "\"reason\":\"when\"");
            ai.PathLength = (in PathQuestion _) => null;
            Equal(ai.Plan(ada).Goal, names.Goal("rest"));
        }

        public static void ACallbackThatThrowsOrMeddlesHarmsNothing()
        {
            using var camp = new Camp();
            var ai = camp.Ai;
            ai.Sense = _ => throw new TimeoutException();
            Throws<TimeoutException>(() => ai.Tick(0));
            True(ai.CurrentRun(camp.Ada).HasValue);
            ai.Sense = _ => ai.Time > 0;
            Equal(Throws<WileException>(() => ai.Plan(camp.Ada)).Status, Status.Busy);
            ai.Sense = _ =>
            {
                ai.Dispose();
                return true;
            };
            Equal(ai.Plan(camp.Ada).Status, PlanStatus.Found);
            Throws<ObjectDisposedException>(() => ai.Tick(0));
        }

        public static void ThreadsChangeNothingAndABudgetDoes()
        {
            static ulong Hash(Action<Runtime> setUp)
            {
                using var camp = new Camp();
                Enumerable.Range(0, 300).ToList()
                    .ForEach(x => camp.Ai.Spawn(new AgentDef("logger") { At = new(x, 0) }));
                camp.Ai.Sense = question => question.Args[0].At.X > 6;
                setUp(camp.Ai);
                camp.Ai.Tick(0);
                True(camp.Ai.WorkDone > 0 && camp.Ai.TakeEvents().Length > 0);
                return camp.Ai.StateHash();
            }
            var (alone, jobs) = (Hash(_ => { }), 0);
            Equal(Hash(ai => ai.SetThreads(2)), alone);
            Equal(Hash(ai =>
                ai.SetJobs(2, (count, job) => jobs += Parallel.For(0, count, job).IsCompleted ? count : 0)), alone);
            True(jobs > 0 && Hash(ai => ai.SetBudget(50)) != alone && Hash(ai => ai.SetWorkLimit(1)) != alone);
        }

        public static void SavesAndReloadsKeepIds()
        {
            using var camp = new Camp();
            var (ai, names, ada, _, _) = camp;
            var (walk, file) = (camp.Await(EventKind.StepStarted), Path.GetTempFileName());
            using var later = new Runtime(names);
            Equal(later.Load(ai.Save()).Dropped.Count, 0);
            Equal((later.StateHash(), later.Finish(walk.Run)), (ai.StateHash(), true));
            ai.SaveTo(file);
            later.LoadFrom(file);
            File.Delete(file);
            Equal(later.NameOf(later.PutAgent(later.TakeAgent(ada)).Agent), "åda");

            using var patched = Domain.Parse("facts.gold = 3\ntypes.logger = {}");
            True(ai.Reload(patched).Dropped.Any(loss => loss.Contains("`tool`")));
            Equal(ai.Get(ada, names.Fact("gold")).AsNumber, 3);
        }

        public static void TheDebuggerServesItsPage()
        {
            using var camp = new Camp();
            var (url, file) = (new Uri(camp.Ai.StartDebugger()), Path.GetTempFileName());
            camp.Ai.EditInDebugger("bindings/camp.toml");
            camp.Ai.StartRecording(file);
            camp.Ai.Tick(camp.Ai.UpdateDebugger());
            camp.Ai.StopRecording();
            Has(File.ReadAllText(file), "logger");
            File.Delete(file);
            using var client = new TcpClient(url.Host, url.Port);
            client.GetStream().Write(Encoding.ASCII.GetBytes($"GET / HTTP/1.1\r\nHost: {url.Authority}\r\n\r\n"));
            Has(new StreamReader(client.GetStream()).ReadLine()!, "200");
            camp.Ai.StopDebugger();
        }
    }
}
