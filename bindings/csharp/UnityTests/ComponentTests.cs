using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using Wile.Unity;
using static Wile.Tests.Runner;

namespace Wile.Tests
{
    internal sealed class Chop : WileAction
    {
        public List<string> Diary { get; } = new();

        protected override void OnBegin()
        {
            Diary.Add($"begin {Target!.wileName}");
            Equal((TryFinish(), TryFinish()), (true, false));
            Runtime!.ApplySizeless(Step.Run, 1);
        }

        protected override void OnEnd(Outcome outcome) => Diary.Add($"{outcome}");
    }

    internal sealed class Stay : WileAction
    {
        public (WileObject? Target, Point At)? Began { get; private set; }

        protected override void OnBegin() => Began = (Target, Step.Target.At);
    }

    internal static class ComponentTests
    {
        private static WileRuntime Camp() => new() { domainFile = "camp.toml" };

        private static WileRuntime Outpost() => new() { domainFile = "outpost.toml" };

        public static void AnAgentWalksToATreeThatMovesAndChopsIt()
        {
            using var scene = new Scene();
            var chop = new Chop { action = "chop" };
            var oak = scene.Add(5, new WileObject { kind = "tree", wileName = "oak" });
            var ada = scene.Add(0, new WileAgent { type = "logger" }, new Walk { action = "walk" }, chop);
            ada.Joined += () => ada["wood"] = 0.5;
            scene.Add(0, Camp());
            scene.Play(2);
            oak.transform.position = new Vector3(-8, 0, 0);
            scene.Play(20);
            Equal((string.Join(", ", chop.Diary), ada["wood"].AsNumber), ("begin oak, begin oak, Completed", 2.5));
            True(Math.Abs(ada.transform.position.x + 7) < 0.01);
            Has(Debug.Lines[0], "has no WileAction for `nap`");
        }

        public static void AnAgentGoesToAPlaceByALateRoute()
        {
            using var scene = new Scene();
            var (world, stand) = (scene.Add(0, Outpost()), new Stay { action = "stand" });
            var ada = scene.Add(0, new WileAgent { type = "sentry" }, new Walk { action = "walk" }, stand);
            ada.Joined += () => ada["post"] = new Vector3(10, 0, 0);
            world.Runtime.SetPathsLater(true);
            for (var frame = 0; frame < 30; frame++)
            {
                scene.Play(1);
                foreach (var path in world.Runtime.TakePathQuestions())
                {
                    world.Runtime.AnswerPath(path.Id, path.Along(new Vector3[] { new(10, 0, 5), path.To.At }));
                }
            }
            Equal(stand.Began, (null, new Point(10, 0)));
            True(Vector3.Distance(ada.transform.position, new Vector3(10, 0, 1)) < 0.01 && Debug.Lines.Count == 0);
        }

        public static void AnAgentFleesAWolfThatFollows()
        {
            using var scene = new Scene();
            var cower = new Stay { action = "cower" };
            var wolf = scene.Add(2.1f, new WileObject { kind = "wolf" });
            var ada = scene.Add(0, new WileAgent { type = "coward" }, new Walk { action = "walk" }, cower);
            scene.Add(0, Outpost());
            scene.Play(2);
            wolf.transform.position = new Vector3(0.3f, 0, 0);
            scene.Play(20);
            Equal(cower.Began?.Target, wolf);
            True(Math.Abs(ada.transform.position.x + 4.7) < 0.01, $"she is at {ada.transform.position.x}");
        }

        public static void ADestroyedAgentFreesItsTree()
        {
            using var scene = new Scene();
            var world = scene.Add(0, Camp());
            var oak = scene.Add(50, new WileObject { kind = "tree" });
            var ada = scene.Add(0, new WileAgent { type = "logger" }, new Walk { action = "walk" });
            scene.Play(1);
            Equal(world.Find(world.Runtime.GetClaimants(oak.Id).Single()), ada);
            var (body, at) = (ada.transform, ada.transform.position);
            scene.Destroy(ada);
            scene.Play(2);
            Equal((world.Runtime.GetClaimants(oak.Id).Length, body.position, ada.Id.IsNone), (0, at, true));
        }

        public static void MembersOutliveTheirRuntimeAndJoinTheNext()
        {
            using var scene = new Scene();
            var (first, oak) = (scene.Add(0, Camp()), scene.Add(5, new WileObject { kind = "tree" }));
            scene.Play(1);
            scene.Destroy(first);
            var second = scene.Add(0, new WileRuntime { domainFile = "camp.toml", serveDebugger = true });
            scene.Play(1);
            Equal(oak.Host, second);
            Has(Debug.Lines.Single(), "http://127.0.0.1:");
        }

        public static void ComponentsTakeOverASaveInMidStep()
        {
            using var scene = new Scene();
            var (world, chop) = (scene.Add(0, Camp()), new Chop { action = "chop" });
            var oak = scene.Add(5, new WileObject { kind = "tree", wileName = "oak" });
            var ada = scene.Add(0, new WileAgent { type = "logger" }, new Walk { action = "walk" }, chop);
            ada.Joined += () => ada["wood"] = 1;
            scene.Play(2);
            ada["wood"] = 1.5;
            var (save, ids) = (world.Runtime.Save(), (ada.Id, oak.Id));
            scene.Play(20);

            world.Load(save);
            (ada.SavedId, ada.transform.position) = (ids.Item1, new Vector3(1, 0, 0));
            scene.Play(1);
            Equal((ada.Id, oak.Id), ids);
            Equal((ada["wood"].AsNumber, world.Runtime.GetAgents().Length), (1.5, 1));
            scene.Play(20);
            Equal(string.Join(", ", chop.Diary), "begin oak, Completed, begin oak, Completed");
        }
    }
}
