#nullable enable
using System;
using System.Linq;
using UnityEditor;
using UnityEngine;
using Wile.Unity;

namespace Wile.Editor
{
    /// <summary>In Play, shows live facts that can be changed and, for an agent, the three answers.</summary>
    [CustomEditor(typeof(WileObject), editorForChildClasses: true), CanEditMultipleObjects]
    internal sealed class MemberInspector : UnityEditor.Editor
    {
        // The agent that is watched only because it is shown here.
        private (WileRuntime Host, AgentId Agent)? _watched;
        private string _overlay = "";

        public override bool RequiresConstantRepaint() => Application.isPlaying;

        public override void OnInspectorGUI()
        {
            DrawDefaultInspector();
            if (targets.Length > 1 || target is not WileObject { Host: { } host } member || !host.Runtime.Contains(member.Id))
            {
                return;
            }
            var (runtime, kind) = (host.Runtime, host.Runtime.KindOf(member.Id));
            EditorGUILayout.LabelField("Facts", EditorStyles.boldLabel);
            var own = member is WileAgent ? runtime.Domain.GetFacts() : Array.Empty<Fact>();
            foreach (var fact in kind.Equals(default) ? own : own.Concat(runtime.Domain.GetFacts(kind)))
            {
                DrawFact(host, member, fact);
            }
            if (member is WileAgent agent)
            {
                DrawAnswers(host, agent.Agent);
            }
            if (GUILayout.Button("Open the Full Debugger"))
            {
                Application.OpenURL(host.StartDebugger());
            }
        }

        private void OnDisable()
        {
            if (_watched is var (host, agent) && host != null && host.IsOpen && host.Runtime.Contains(agent))
            {
                host.Runtime.Watch(agent, false);
            }
            _watched = null;
        }

        private static void DrawFact(WileRuntime host, WileObject member, Fact fact)
        {
            var (runtime, domain) = (host.Runtime, host.Runtime.Domain);
            var (label, range, value) = (domain.NameOf(fact), domain.DeclarationOf(fact).Range, runtime.Get(member.Id, fact));
            EditorGUI.BeginChangeCheck();
            if (range.IsBool)
            {
                value = EditorGUILayout.Toggle(label, value.AsBool);
            }
            else if (range.IsNumber)
            {
                value = EditorGUILayout.DoubleField(label, value.AsNumber);
            }
            else if (range.IsSymbol)
            {
                var (values, names) = (range.Values.ToList(), range.Values.Select(domain.NameOf).ToArray());
                value = values[EditorGUILayout.Popup(label, values.IndexOf(value.AsSymbol), names)];
            }
            else if (range.IsObject)
            {
                var chosen = EditorGUILayout.ObjectField(label, host.Find(value.AsObject), typeof(WileObject), true);
                value = chosen is WileObject other ? other.Id : default;
            }
            else
            {
                EditorGUILayout.LabelField(label, value.AsPlace?.ToString() ?? "none");
            }
            if (EditorGUI.EndChangeCheck())
            {
                Roster.Works(member, () => runtime.Set(member.Id, fact, value));
            }
        }

        private void DrawAnswers(WileRuntime host, AgentId agent)
        {
            if (!host.Runtime.IsWatched(agent))
            {
                host.Runtime.Watch(agent);
                _watched = (host, agent);
            }
            // The layout pass and the drawing that follows must have the same controls.
            if (UnityEngine.Event.current.type == EventType.Layout)
            {
                _overlay = host.Runtime.Overlay(agent);
            }
            // Each part of an overlay opens with its heading, after a blank line.
            foreach (var part in _overlay.Split("\n\n").Skip(1).Select(part => part.Split('\n', 2)))
            {
                EditorGUILayout.LabelField(part[0], EditorStyles.boldLabel);
                EditorGUILayout.LabelField(part[^1].TrimEnd(), EditorStyles.wordWrappedLabel);
            }
        }
    }
}
