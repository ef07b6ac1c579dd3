using System.IO;
using System.Linq;
using UnityEditor;
using UnityEngine;
using Wile.Editor;
using Wile.Unity;
using static Wile.Tests.Runner;

namespace Wile.Tests
{
    internal static class EditorTests
    {
        private const string Assets = "target/csharp/Assets";

        private static WileDomain Import(string name, string text)
        {
            AssetDatabase.Save($"{Assets}/{name}", text);
            return AssetDatabase.LoadAssetAtPath<WileDomain>($"{Assets}/{name}");
        }

        private static WileDomain Camp() => Import("camp.toml", File.ReadAllText("bindings/camp.toml"));

        public static void AnAssetHoldsItsIncludesSoItLoadsWhereThereAreNoFiles()
        {
            using var scene = new Scene();
            Camp();
            var domain = Import("ai/main.toml", "\ufeffinclude = '../camp.toml'\r\n");
            Directory.Delete(Assets, recursive: true);
            Application.streamingAssetsPath = "jar:file:///data/app/base.apk!/assets";
            var (world, oak) = (scene.Add(0, new WileRuntime()), scene.Add(0, new WileObject { kind = "tree" }));
            scene.Play(1);
            Has(Debug.Lines.Single(), "give the WileRuntime a domain asset");
            world.domain = domain;
            scene.Play(1);
            Equal(oak["height"].AsNumber, 5);
        }

        public static void MistakesShowInTheConsoleAndAGoodSaveReloads()
        {
            using var scene = new Scene();
            Import("Cargo.toml", "[package]\nname = 'other'");
            File.Delete($"{Assets}/goals.toml");
            var domain = Import("main.toml", "include = 'goals.toml'\nfacts.age = 3\nactions = { hum = {}, sing = {} }");
            Has(Debug.Lines.Single(), "main.toml:1:11: cannot include");
            Import("goals.toml", "goals.idle.does = 'hum'");
            var world = scene.Add(0, new WileRuntime { domain = domain });
            var ada = scene.Add(0, new WileAgent(), new WileWait { action = "*" });
            string Doing() => world.Runtime.Domain.NameOf(world.Runtime.CurrentRun(ada.Agent)!.Value.Action);
            ada["age"] = 9;
            scene.Play(1);
            Equal(Debug.Lines.Count, 1);

            Import("goals.toml", "\ngoals.idle.does = 'sng'");
            Has(Debug.Lines.Skip(1).Single(), "goals.toml:2:19: unknown action `sng` (did you mean `sing`?)");
            new DomainInspector { target = domain }.OnInspectorGUI();
            Has(Gui.Drawn.Single(), "goals.toml:2:19");
            scene.Play(1);
            Equal(Doing(), "hum");
            Import("goals.toml", "goals.idle.does = 'sing'");
            scene.Play(6);
            Equal((Doing(), ada["age"].AsNumber), ("sing", 9));
        }

        public static void NamesArePickedFromAList()
        {
            using var scene = new Scene();
            Camp();
            var (drawer, type) = (new NameDrawer { attribute = new WileNameAttribute(NameOf.Type) }, new SerializedProperty { stringValue = "loger" });
            drawer.OnGUI(default, type, new GUIContent("Type"));
            Equal((Gui.Drawn.Single(), type.stringValue), ("Type: (none)|logger|sloth|loger (not in a domain)", "loger"));
            Gui.Input["Type"] = 2;
            drawer.OnGUI(default, type, new GUIContent("Type"));
            Equal(type.stringValue, "sloth");
        }

        public static void TheInspectorHasLiveFactsAndTheThreeAnswers()
        {
            using var scene = new Scene();
            var world = scene.Add(0, new WileRuntime { domain = Camp() });
            var oak = scene.Add(50, new WileObject { kind = "tree" });
            var ada = scene.Add(0, new WileAgent { type = "logger" }, new WileWait { action = "*", seconds = 9 });
            var inspector = new MemberInspector { target = ada };
            scene.Play(1);
            (Gui.Input["wood"], Gui.Input["tool"], Gui.Input["home"]) = (2.0, 1, oak);
            inspector.OnInspectorGUI();
            scene.Play(4);
            Gui.Drawn.Clear();
            Gui.Input["Open the Full Debugger"] = true;
            inspector.OnInspectorGUI();
            foreach (var line in new[] { "wood: 2\n", "tool: axe", "Now\n", "nap", "Why not", "Before\n" })
            {
                Has(string.Join("\n", Gui.Drawn), line);
            }
            Has(Debug.Lines.Single(), "opened http://127.0.0.1:");
            Scene.Send(inspector, "OnDisable");
            Equal((ada["home"].AsObject, world.Runtime.IsWatched(ada.Agent)), (oak.Id, false));
            new MemberInspector { target = oak }.OnInspectorGUI();
            True(Gui.Drawn.Contains("height: 5"));
        }

        public static void TheSampleKeepsItsFireGoing()
        {
            using var scene = new Scene();
            var text = File.ReadAllText("bindings/csharp/package/Samples~/Woodcutters/woodcutters.toml");
            scene.Add(0, new Samples.Woodcutters { domain = Import("woodcutters.toml", text) });
            scene.Play(400);
            True(scene.All<WileObject>().First()["fuel"].AsNumber > 20);
            Equal(string.Concat(Debug.Lines), "");
        }
    }
}
