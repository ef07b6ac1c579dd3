#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using UnityEditor;
using UnityEngine;
using Wile.Unity;

namespace Wile.Editor
{
    /// <summary>Knows the project's domains, and puts the mistakes of each that is imported in the Console.</summary>
    internal sealed class ProjectDomains : AssetPostprocessor
    {
        // Other TOML files, such as a Cargo.toml, are imported too, but are no mistake.
        private static readonly Regex s_section = new(@"(?m)^\W*(include|facts|kinds|sensors|actions|goals|jobs|types)\b");
        private static WileDomain[]? s_all;

        private static WileDomain[] All => s_all ??= AssetDatabase.FindAssets($"t:{nameof(WileDomain)}")
            .Select(guid => AssetDatabase.LoadAssetAtPath<WileDomain>(AssetDatabase.GUIDToAssetPath(guid)))
            .Where(domain => domain != null).ToArray();

        /// <summary>Those of every domain, as a prefab does not know which runtime it will join.</summary>
        public static IEnumerable<string> Names(NameOf sort) => All.Where(domain => domain != null)
            .SelectMany(domain => domain.names)
            .Where(name => name.StartsWith($"{sort}:", StringComparison.Ordinal))
            .Select(name => name[(name.IndexOf(':') + 1)..]).Distinct();

        private static void OnPostprocessAllAssets(string[] imported, string[] deleted, string[] moved, string[] movedFrom)
        {
            if (!imported.Concat(deleted).Concat(moved).Any(path => path.EndsWith(".toml", StringComparison.OrdinalIgnoreCase)))
            {
                return;
            }
            s_all = null;
            // A file that another includes need not stand alone, so its mistakes are told with that one's.
            var included = All.SelectMany(domain => domain.paths.Skip(1)).ToList();
            foreach (var domain in All)
            {
                var path = AssetDatabase.GetAssetPath(domain);
                if (imported.Contains(path) && !included.Contains(path) && domain.texts.Take(1).All(s_section.IsMatch))
                {
                    domain.problems.ForEach(problem => Debug.LogError(problem, domain));
                }
            }
        }
    }
}
