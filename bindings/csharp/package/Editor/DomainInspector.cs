#nullable enable
using System.Linq;
using UnityEditor;
using Wile.Unity;

namespace Wile.Editor
{
    /// <summary>Shows a domain's mistakes, or what it declares.</summary>
    [CustomEditor(typeof(WileDomain))]
    internal sealed class DomainInspector : UnityEditor.Editor
    {
        public override void OnInspectorGUI()
        {
            var domain = (WileDomain)target;
            domain.problems.ForEach(problem => EditorGUILayout.HelpBox(problem, MessageType.Error));
            foreach (var sort in domain.names.Select(it => it.Split(':')).GroupBy(it => it[0], it => it[1]))
            {
                EditorGUILayout.LabelField($"{sort.Key}s", EditorStyles.boldLabel);
                EditorGUILayout.LabelField(string.Join(", ", sort), EditorStyles.wordWrappedLabel);
            }
        }
    }
}
