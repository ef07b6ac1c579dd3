using System;
using System.Linq;
using UnityEngine;
using UnityEngine.AI;
using Wile.Unity;
using static Wile.Tests.Runner;

namespace Wile.Tests
{
    internal sealed class Throwing : WileAction
    {
        protected override void OnBegin() => throw new InvalidOperationException("no animator");
    }

    /// <summary>Its own message hides the base class's, as is usual in Unity.</summary>
    internal sealed class Careless : WileAction
    {
        protected override void OnBegin() { }

        private new void OnDisable() { }
    }

    internal static class LifecycleTests
    {
        private static WileRuntime Camp() => new() { domainFile = "camp.toml" };

        private static WileAgent Logger(Scene scene, params Behaviour[] others) => scene.Add(0,
            new WileAgent { type = "logger" }, others.Append(new WileMove { action = "walk" }).ToArray());

        public static void TheSecondPlayStartsAfreshWithSceneReloadOff()
        {
            using var scene = new Scene();
            var (world, ada) = (scene.Add(0, Camp()), Logger(scene, new WileWait { action = "*" }));
            ada["wood"] = 1;
            scene.Play(8);
            scene.StopAndPlayAgain();
            scene.Play(2);
            Equal((string.Concat(Debug.Lines), world.Runtime.Time, ada["wood"].AsNumber), ("", 0.5, 0.0));
            Equal(world.Runtime.GetAgents().Length, 1);
        }

        public static void PlansAndFactsOutlastARecompilation()
        {
            using var scene = new Scene();
            var (oak, ada) = (scene.Add(50, new WileObject { kind = "tree" }), Logger(scene));
            var world = scene.Add(0, Camp());
            ada["wood"] = 1;
            scene.Play(4);
            var before = (ada.Id, oak.Id, world.Runtime.CurrentRun(ada.Agent)!.Value.Run);
            scene.Recompile();
            scene.Play(4);
            Equal((ada.Id, oak.Id, world.Runtime.CurrentRun(ada.Agent)!.Value.Run), before);
            Equal((ada["wood"].AsNumber, world.Runtime.Time, ada.transform.position.x), (1.0, 2.0, 6f));
            Has(Debug.Lines.Single(), "goes on after the recompilation");
        }

        public static void NothingIsDecidedWhileTimeStandsStill()
        {
            using var scene = new Scene();
            var (world, ada) = (scene.Add(0, Camp()), Logger(scene, new WileWait { action = "*" }));
            Time.timeScale = 0;
            scene.Play(4);
            True(world.Runtime.CurrentRun(ada.Agent) is null);
            Time.timeScale = 1;
            scene.Play(1);
            True(world.Runtime.CurrentRun(ada.Agent) is not null);
        }

        public static void AStepFailsIfItsActionIsDisabledOrDestroyedOrThrows()
        {
            foreach (var fault in new[] { "disabled", "destroyed", "throws" })
            {
                using var scene = new Scene();
                WileAction action = fault == "throws" ? new Throwing() : new Careless();
                action.action = "nap";
                var (ada, outcome) = (Logger(scene, action), default(Outcome?));
                ada.Happened += it => outcome ??= it.Kind == EventKind.StepEnded ? it.Outcome : null;
                scene.Add(0, Camp());
                scene.Play(1);
                action.enabled = fault != "disabled";
                if (fault == "destroyed")
                {
                    scene.Destroy(action);
                }
                scene.Play(1);
                Equal((outcome, Debug.Lines.Contains("no animator")), (Outcome.Failed, fault == "throws"));
            }
        }

        public static void OneThatIsRemovedOrLostStopsNoOther()
        {
            using var scene = new Scene();
            var (world, ada) = (scene.Add(0, Camp()), Logger(scene, new WileWait { action = "*" }));
            var trees = new[] { 30, 40, 50, 9 }.Select(x => scene.Add(x, new WileObject { kind = "tree" })).ToArray();
            scene.Play(1);
            world.Runtime.Remove(trees[0].Id);
            world.Runtime.Remove(trees[1].Id);
            (trees[0].transform.position, trees[2].transform.position) = (default, new Vector3(float.NaN, 0, 0));
            scene.Destroy(trees[1]);
            scene.Play(12);
            Equal((trees[0].Id.IsNone, world.Runtime.GetPosition(ada.Id).X), (true, 8.0));
            True(Debug.Lines.All(line => line.Contains("NaN")), string.Concat(Debug.Lines));
        }

        public static void FactsCanBeSetAndReadRightAfterInstantiate()
        {
            using var scene = new Scene();
            scene.Add(0, Camp());
            var ada = Logger(scene);
            ada.startingFacts.Add(new StartingFact { fact = "wood", value = " 0.5" });
            ada.Set("tool", "axe");
            var oak = new GameObject().AddComponent<WileObject>();
            oak["height"] = 9;
            oak.kind = "tree";
            ada.Set("home", oak);
            ada["wood"] = ada["wood"].AsNumber + 1;
            Equal((ada["wood"].AsNumber, ada["home"].AsObject, oak["height"].AsNumber), (1.5, oak.Id, 9.0));
            Equal(ada.Host!.Runtime.Domain.NameOf(ada["tool"].AsSymbol), "axe");
        }

        public static void AMistakeIsReportedOnceAndCanBeMendedInPlay()
        {
            using var scene = new Scene();
            var world = scene.Add(0, new WileRuntime { domainFile = "lost.toml" });
            var oak = scene.Add(0, new WileObject { kind = "tre" });
            scene.Play(12);
            Has(Debug.Lines.Single(), "lost.toml");
            world.domainFile = "camp.toml";
            scene.Play(12);
            Has(Debug.Lines.Skip(1).Single(), "did you mean `tree`");
            oak.kind = "tree";
            Scene.Send(oak, "OnValidate");
            scene.Play(1);
            Equal(oak.Host, world);
        }

        public static void PathsComeFromTheNavMeshOnTheMainThread()
        {
            using var scene = new Scene();
            var world = scene.Add(0, Camp(), new WileNavMesh());
            world.Runtime.SetThreads(2);
            var trees = new[] { 8, -20, -35 }.Select(x => scene.Add(x, new WileObject { kind = "tree" })).ToArray();
            var chop = new Stay { action = "chop" };
            var ada = Logger(scene, new NavMeshAgent(), chop);
            ada.transform.position = new Vector3(0, 1, 0);
            scene.Play(40);
            Equal(chop.Began?.Target, trees[1]);
            scene.Destroy(trees[1]);
            scene.Play(90);
            Equal((chop.Began?.Target, string.Concat(Debug.Lines)), (trees[0], ""));
        }

        public static void ATeamIsStartedByName()
        {
            using var scene = new Scene();
            var world = scene.Add(0, new WileRuntime { domainFile = "porters.toml" });
            var crate = scene.Add(9, new WileObject { kind = "crate" });
            crate["wanted"] = false;
            var porters = new[] { 0, 1 }.Select(x => scene.Add(x, new WileAgent(), new WileMove { action = "walk" })).ToArray();
            var team = world.StartJob("carry", crate, ("porter", porters[0]), ("porter", porters[1]));
            scene.Play(1);
            Equal(porters[1].Team?.Id, team);
        }

        public static void TheLibrarysMessagesGoToTheLog()
        {
            var heard = "";
            Log.To((level, message) => heard += $"{level} {message}");
            Native.wile_log(1, Marshalling.Utf8("low on wood"));
            Log.To(null);
            Equal(heard, "Warning low on wood");
        }

        public static void AnOlderLibraryIsRefused() =>
            Has(Throws<WileException>(() => Marshalling.CheckVersion("0.999.0")).Message, $"the library is {Runtime.Version}");
    }
}
