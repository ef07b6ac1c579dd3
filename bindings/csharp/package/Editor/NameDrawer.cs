#nullable enable
using System.Linq;
using UnityEditor;
using UnityEngine;
using Wile.Unity;

namespace Wile.Editor
{
    /// <summary>A list of the domain's names. With no domain asset, it is a text field.</summary>
    [CustomPropertyDrawer(typeof(WileNameAttribute))]
    internal sealed class NameDrawer : PropertyDrawer
    {
        public override void OnGUI(Rect position, SerializedProperty property, GUIContent label)
        {
            var (sort, now) = (((WileNameAttribute)attribute).Sort, property.stringValue);
            var known = ProjectDomains.Names(sort).ToList();
            label = EditorGUI.BeginProperty(position, label, property);
            EditorGUI.BeginChangeCheck();
            string chosen;
            if (known.Count == 0)
            {
                chosen = EditorGUI.TextField(position, label, now);
            }
            else
            {
                known.InsertRange(0, sort == NameOf.Action ? new[] { "", "*" } : new[] { "" });
                var names = known.Union(new[] { now }).ToList();
                var shown = names.Select(name =>
                    new GUIContent(name.Length == 0 ? "(none)" : known.Contains(name) ? name : $"{name} (not in a domain)"));
                chosen = names[EditorGUI.Popup(position, label, names.IndexOf(now), shown.ToArray())];
            }
            // Otherwise looking at several objects would give them all one name.
            if (EditorGUI.EndChangeCheck())
            {
                property.stringValue = chosen;
            }
            EditorGUI.EndProperty();
        }
    }
}
