using System;
using System.Collections.Generic;
using System.Linq;
using static Wile.Tests.Runner;

namespace Wile.Tests
{
    internal static class GoodsTests
    {
        public static void ARecipeThatIsAddedWhileRunningIsFollowed()
        {
            using var forge = new Forge();
            var (ai, names) = (forge.Ai, forge.Ai.Domain);
            Equal(forge.Play(2).Count, 0);
            var recipe = forge.AddRecipe();
            var events = forge.Play(10);

            var with = events.First(it => it.Kind == EventKind.StepStarted && it.Action == names.Action("craft")).With;
            Equal((with.Count, names.NameOf(with[0].Name), with[0].Target.Id), (2, "r", recipe));
            Equal((with.Get(names.FurtherName("tool")).UserData, with[1].Target.At), (4ul, new Point(4, 0)));
            True(with.Get(names.FurtherName("order")).Id.IsNone);
            Throws<ArgumentOutOfRangeException>(() => _ = with[2]);
            Equal(events.Single(it => it.Kind == EventKind.PlanStarted).With[0].Target.Id, forge.Sword);
            Equal(events.Single(it => it.Kind == EventKind.PlanEnded).With[0].Target.Id, forge.Sword);

            var carried = ai.GetEntries(forge.Ada, forge.Bag).Single();
            Equal((carried.Item, carried.UserData, carried.Amount), (forge.Sword, 2ul, 1.0));
            Equal(ai.GetEntry(default, forge.Store, forge.Ore), 3);
            Equal(ai.GetEntry(recipe, names.Fact("recipe.needs"), forge.Ore), 3);
        }

        public static void APlanShowsWhatItHasChosenAndBooked()
        {
            using var forge = new Forge();
            var (ai, recipe) = (forge.Ai, forge.AddRecipe());
            forge.Play(1);
            var plan = ai.CurrentPlan(forge.Ada)!;
            Equal((plan.With[0].Target.Id, plan.Steps[0].With.Count, plan.Steps[3].With[0].Target.Id), (forge.Sword, 0, recipe));
            var booked = ai.GetBookings(default, forge.Store, forge.Ore).Single();
            Equal((booked.Agent, booked.UserData, booked.Amount), (forge.Ada, 9ul, 2.0));

            ai.SetEntry(forge.Ada, forge.Bag, forge.Ore, 3);
            Equal(forge.Play(5).First(it => it.Kind == EventKind.StepSkipped).With[0].Target.Id, forge.Ore);
            Equal(ai.GetBookings(default, forge.Store, forge.Ore).Length, 0);
        }

        public static void AForcedStepIsGivenItsFurtherTargets()
        {
            using var forge = new Forge();
            var (ai, recipe) = (forge.Ai, forge.AddRecipe());
            var (craft, r, tool) = (ai.Domain.Action("craft"), ai.Domain.FurtherName("r"), ai.Domain.FurtherName("tool"));
            Has(Throws<WileException>(() => ai.ForceStepWith(forge.Ada, craft, default, forge.Anvil)).Message, "needs `r`");
            ai.ForceStepWith(forge.Ada, craft, default, forge.Anvil, (tool, forge.Hammer), (r, recipe));
            ai.Tick(0);
            Equal(ai.CurrentRun(forge.Ada)?.With.Get(r).Id, recipe);
        }

        public static void InventoriesAndDerivedFactsAreListedAndRead()
        {
            using var forge = new Forge();
            var (ai, names) = (forge.Ai, forge.Ai.Domain);
            Equal(string.Join(" ", names.GetInventories().Select(names.NameOf)), "bag store needs makes");
            Equal(string.Join(" ", names.GetDerivedFacts().Select(names.NameOf)), "is_done is_night spot");
            var (store, hour) = (names.DeclarationOf(forge.Store), names.DeclarationOf(names.Fact("hour")));
            Equal((store.Per, store.Reserves, store.Wraps), (names.Kind("item"), true, false));
            Equal((hour.Per.IsNone, hour.Reserves, hour.Wraps), (true, false, true));
            Has(Throws<WileException>(() => ai.Get(forge.Ada, forge.Bag)).Message, "entry by entry");

            ai.SetEntry(forge.Ada, forge.Bag, forge.Sword, 1);
            ai.Set(forge.Ada, names.Fact("post"), new Point(1, 2));
            Equal(string.Join(" ", names.GetDerivedFacts().Select(it => ai.GetDerived(it, forge.Ada))), "true false (1, 2, 0)");
            True(!ai.GetDerived(names.DerivedFact("is_night")).AsBool);
        }

        public static void ChanceFollowsTheSeed()
        {
            static double LuckWith(ulong seed)
            {
                using var forge = new Forge();
                forge.Ai.SetSeed(seed);
                forge.Ai.Raise(forge.Ai.Domain.Event("toss"));
                forge.Play(1);
                return forge.Ai.Get(forge.Ada, forge.Ai.Domain.Fact("luck")).AsNumber;
            }
            True(LuckWith(1) == LuckWith(1) && LuckWith(1) != LuckWith(2));
        }

        public static void CraftingMakesNoGarbage()
        {
            using var forge = new Forge();
            var (ai, recipe, crafts) = (forge.Ai, forge.AddRecipe(), 0);
            var (r, isDone) = (ai.Domain.FurtherName("r"), ai.Domain.DerivedFact("is_done"));
            ai.SetPosition(forge.Ada, new Point(4, 0));
            long Garbage()
            {
                var before = GC.GetAllocatedBytesForCurrentThread();
                for (var frame = 0; frame < 100; frame++)
                {
                    if (ai.GetDerived(isDone, forge.Ada).AsBool)
                    {
                        ai.SetEntry(forge.Ada, forge.Bag, forge.Sword, 0);
                        ai.SetEntry(default, forge.Store, forge.Ore, ai.GetEntry(default, forge.Store, forge.Ore) + 3);
                    }
                    ai.Tick(1);
                    foreach (ref readonly var step in ai.TakeEvents())
                    {
                        if (step.Kind == EventKind.StepStarted && ai.Finish(step.Run) && step.With.Get(r).Id == recipe)
                        {
                            crafts++;
                        }
                    }
                }
                return GC.GetAllocatedBytesForCurrentThread() - before;
            }
            Garbage();
            Equal(Garbage(), 0);
            True(crafts > 20, $"only {crafts} were crafted");
        }

        /// <summary>Ada has one ore, and wants a sword. A sword will take three, and the store has five.</summary>
        private sealed class Forge : IDisposable
        {
            public Forge()
            {
                using var domain = Domain.Load("bindings/forge.toml");
                (Ai, Bag, Store) = (new Runtime(domain), domain.Fact("bag"), domain.Fact("store"));
                (Ore, Sword, Anvil, Hammer) = (Add("item", 1), Add("item", 2), Add("anvil", 3), Add("hammer", 4));
                Ada = Ai.Spawn(new AgentDef { UserData = 9, Facts = { ["wanted"] = Sword }, Entries = { [("bag", Ore)] = 1 } });
                Ai.SetEntry(default, Store, Ore, 5);
            }

            public Runtime Ai { get; }
            public Fact Bag { get; }
            public Fact Store { get; }
            public ObjectId Ore { get; }
            public ObjectId Sword { get; }
            public ObjectId Anvil { get; }
            public ObjectId Hammer { get; }
            public AgentId Ada { get; }

            public ObjectId AddRecipe() =>
                Ai.AddObject(new ObjectDef("recipe") { Entries = { [("needs", Ore)] = 3, [("makes", Sword)] = 1 } });

            /// <summary>Each step takes one frame.</summary>
            public List<Event> Play(int frames)
            {
                var events = new List<Event>();
                for (var frame = 0; frame < frames; frame++)
                {
                    Ai.Tick(1);
                    foreach (var step in Ai.TakeEvents())
                    {
                        events.Add(step);
                        if (step.Kind != EventKind.StepStarted) continue;
                        if (step.Moves) Ai.SetPosition(step.Agent, step.Destination);
                        Ai.Finish(step.Run);
                    }
                }
                return events;
            }

            public void Dispose() => Ai.Dispose();

            private ObjectId Add(string kind, ulong userData) =>
                Ai.AddObject(new ObjectDef(kind) { At = new(4, 0), UserData = userData });
        }
    }
}
