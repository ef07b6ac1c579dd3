using System;
using System.Linq;
using UnityEngine;
using Wile.Unity;
using static Wile.Tests.Runner;

namespace Wile.Tests
{
    internal sealed class Work : WileAction
    {
        public (WileObject? Recipe, WileObject? Tool) Used { get; private set; }

        protected override void OnBegin()
        {
            Used = (With("r"), With("tool"));
            Finish();
        }
    }

    internal static class CraftingTests
    {
        public static void ARecipeThatIsAddedWhileRunningIsFollowed()
        {
            using var scene = new Scene();
            var (ore, sword) = (Item(), Item());
            var (take, craft) = (new Work { action = "take" }, new Work { action = "craft" });
            // She joins before her items do, in the same frame.
            var ada = scene.Add(0, new WileAgent { startingEntries = { Entry("bag", ore, 1) } }, take, craft);
            ada.Joined += () => ada["wanted"] = sword.Id;
            scene.Add(0, ore);
            scene.Add(0, sword);
            scene.Add(0, new WileObject { kind = "anvil" });
            var (hammer, world) = (scene.Add(0, new WileObject { kind = "hammer" }), scene.Add(0, Forge()));
            scene.Play(2);
            var store = world.Runtime.Domain.Fact("store");
            world.Runtime.SetEntry(default, store, ore.Id, 5);

            var recipe = scene.Add(0, Recipe(Entry("needs", ore, 3), Entry("makes", sword, 1)));
            var booked = default(Booking);
            ada.Happened += it =>
                booked = it.Kind == EventKind.PlanStarted ? world.Runtime.GetBookings(default, store, ore.Id).Single() : booked;
            scene.Play(10);
            Equal((world.Find(booked.Agent), booked.Amount), (ada, 2.0));
            Equal((take.Used, craft.Used), ((null, null), (recipe, hammer)));
            Equal((ada.GetEntries("bag").Single(), recipe["needs", ore], Debug.Lines.Count), ((sword, 1.0), 3.0, 0));
        }

        public static void ALoadKeepsItsOwnEntries()
        {
            using var scene = new Scene();
            var (world, ore) = (scene.Add(0, Forge()), scene.Add(0, new WileObject { kind = "item", wileName = "ore" }));
            var ada = scene.Add(0, new WileAgent { wileName = "ada", startingEntries = { Entry("bag", ore, 1) } });
            scene.Play(1);
            ada["bag", ore] += 6;
            world.Load(world.Runtime.Save());
            scene.Play(1);
            Equal(ada["bag", ore], 7);
        }

        public static void ARecipeJoinsWithAllItsEntriesOrNotAtAll()
        {
            using var scene = new Scene();
            var (world, sword, gem) = (scene.Add(0, Forge()), scene.Add(0, Item()), Item());
            var recipe = scene.Add(0, Recipe(Entry("makes", sword, 1), Entry("needs", gem, 1)));
            // The item itself is refused, as it has no such fact.
            scene.Add(0, gem).startingEntries.Add(Entry("worth", sword, 1));
            scene.Play(3);
            Equal((recipe.Id.IsNone, world.Runtime.GetObjects().Single(), Debug.Lines.Count), (true, sword.Id, 2));
            Has(Debug.Lines[1], "`needs`");
        }

        public static void AnIdleFrameMakesNoGarbage()
        {
            using var scene = new Scene();
            var world = scene.Add(0, new SteppedRuntime { domainFile = "forge.toml" });
            scene.Add(0, new WileAgent());
            long Garbage()
            {
                var before = GC.GetAllocatedBytesForCurrentThread();
                for (var frame = 0; frame < 100; frame++)
                {
                    world.Step();
                }
                return GC.GetAllocatedBytesForCurrentThread() - before;
            }
            True(Garbage() > 0, "joining must be counted, or the measure is blind");
            Equal(Garbage(), 0);
        }

        private static WileRuntime Forge() => new() { domainFile = "forge.toml" };

        private static WileObject Item() => new() { kind = "item" };

        private static WileObject Recipe(params StartingEntry[] entries) =>
            new() { kind = "recipe", startingEntries = entries.ToList() };

        private static StartingEntry Entry(string fact, WileObject item, double amount) =>
            new() { fact = fact, item = item, amount = amount };

        private sealed class SteppedRuntime : WileRuntime
        {
            public void Step() => Update();
        }
    }
}
