// A stand-in for Unity's editor: imports, and controls that a test can read and change.

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using UnityEditor.AssetImporters;
using UnityEngine;
using Object = UnityEngine.Object;

#pragma warning disable CA1018, CA1710, CA1720
namespace UnityEditor.AssetImporters
{
    public sealed class ScriptedImporterAttribute : Attribute { public ScriptedImporterAttribute(int version, string ext) { } }

    public abstract class ScriptedImporter { public abstract void OnImportAsset(AssetImportContext ctx); }

    public sealed class AssetImportContext
    {
        public string assetPath { get; internal set; } = "";

        internal List<string> Sources { get; } = new();
        internal Object? Main { get; set; }

        public void DependsOnSourceAsset(string path) => Sources.Add(path);
        public void AddObjectToAsset(string identifier, Object obj) { }
        public void SetMainObject(Object obj) => Main = obj;
    }
}

namespace UnityEditor
{
    public class AssetPostprocessor { }
    public sealed class CanEditMultipleObjects : Attribute { }
    public sealed class CustomEditor : Attribute { public CustomEditor(Type inspectedType, bool editorForChildClasses = false) { } }
    public sealed class CustomPropertyDrawer : Attribute { public CustomPropertyDrawer(Type type) { } }
    public sealed class SerializedProperty { public string stringValue { get; set; } = ""; }
    public enum MessageType { Error }

    public static class AssemblyReloadEvents
    {
        public delegate void AssemblyReloadCallback();

        public static event AssemblyReloadCallback? beforeAssemblyReload;

        internal static void Raise()
        {
            beforeAssemblyReload?.Invoke();
            beforeAssemblyReload = null;
        }
    }

    public static class AssetDatabase
    {
        internal static Dictionary<string, AssetImportContext> Imported { get; } = new();

        public static string[] FindAssets(string filter) => Imported.Keys.ToArray();
        public static string GUIDToAssetPath(string guid) => guid;
        public static T LoadAssetAtPath<T>(string assetPath) where T : Object => (T)Imported[assetPath].Main!;
        public static string GetAssetPath(Object assetObject) => Imported.Single(it => it.Value.Main == assetObject).Key;

        /// <summary>Writes a file, and imports it and all that depend on it. An asset stays the same object.</summary>
        internal static void Save(string path, string text)
        {
            Directory.CreateDirectory(Path.GetDirectoryName(path));
            File.WriteAllText(path, text);
            var paths = Imported.Where(it => it.Value.Sources.Contains(path)).Select(it => it.Key).Append(path).ToArray();
            foreach (var context in paths.Select(it => new AssetImportContext { assetPath = it }))
            {
                new Wile.Editor.DomainImporter().OnImportAsset(context);
                if (Imported.TryGetValue(context.assetPath, out var before))
                {
                    var fields = context.Main!.GetType().GetFields(BindingFlags.Instance | BindingFlags.NonPublic);
                    Array.ForEach(fields, field => field.SetValue(before.Main, field.GetValue(context.Main)));
                    context.Main = before.Main;
                }
                Imported[context.assetPath] = context;
            }
            var none = Array.Empty<string>();
            typeof(Wile.Editor.ProjectDomains).GetMethod("OnPostprocessAllAssets", BindingFlags.Static | BindingFlags.NonPublic)
                .Invoke(null, new object[] { paths, none, none, none });
        }
    }

    public class Editor : ScriptableObject
    {
        public Object target { get; set; } = null!;
        public Object[] targets => new[] { target };

        public virtual bool RequiresConstantRepaint() => false;
        public virtual void OnInspectorGUI() { }
        public bool DrawDefaultInspector() => false;
    }

    public abstract class PropertyDrawer
    {
        public PropertyAttribute attribute { get; set; } = null!;

        public virtual void OnGUI(Rect position, SerializedProperty property, GUIContent label) { }
    }

    /// <summary>What has been drawn, and what the user will enter under which label.</summary>
    internal static class Gui
    {
        public static List<string> Drawn { get; } = new();
        public static Dictionary<string, object> Input { get; } = new();
        public static bool HasChanged { get; set; }

        public static T Control<T>(string label, T value, string? shown = null)
        {
            Drawn.Add($"{label}: {shown ?? $"{value}"}");
            HasChanged |= Input.ContainsKey(label);
            return Input.Remove(label, out var entered) ? (T)entered : value;
        }
    }

    public static class EditorStyles
    {
        public static GUIStyle boldLabel { get; } = new();
        public static GUIStyle wordWrappedLabel { get; } = new();
    }

    public static class EditorGUI
    {
        public static GUIContent BeginProperty(Rect totalPosition, GUIContent label, SerializedProperty property) => label;
        public static void EndProperty() { }
        public static void BeginChangeCheck() => Gui.HasChanged = false;
        public static bool EndChangeCheck() => Gui.HasChanged;
        public static string TextField(Rect position, GUIContent label, string text) => Gui.Control(label.text, text);

        public static int Popup(Rect position, GUIContent label, int selectedIndex, GUIContent[] displayedOptions) =>
            Gui.Control(label.text, selectedIndex, string.Join("|", displayedOptions.Select(it => it.text)));
    }

    public static class EditorGUILayout
    {
        public static void HelpBox(string message, MessageType type) => Gui.Drawn.Add(message);
        public static void LabelField(string label, GUIStyle style) => Gui.Drawn.Add(label);
        public static void LabelField(string label, string label2) => Gui.Control(label, label2);
        public static bool Toggle(string label, bool value) => Gui.Control(label, value);
        public static double DoubleField(string label, double value) => Gui.Control(label, value);

        public static int Popup(string label, int selectedIndex, string[] displayedOptions) =>
            Gui.Control(label, selectedIndex, displayedOptions[selectedIndex]);

        public static Object? ObjectField(string label, Object? obj, Type objType, bool allowSceneObjects) =>
            Gui.Control(label, obj);
    }
}
