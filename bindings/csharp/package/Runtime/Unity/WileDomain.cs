#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Wile.Unity
{
    /// <summary>
    /// A <c>.toml</c> file as an asset. It holds the text of its includes too, so it loads on every platform.
    /// </summary>
    public sealed class WileDomain : ScriptableObject
    {
        // The first is the file itself.
        [SerializeField, HideInInspector] internal List<string> paths = new();
        [SerializeField, HideInInspector] internal List<string> texts = new();
        [SerializeField, HideInInspector] internal List<string> problems = new();
        // Such as `Kind:tree`, so that the inspector's lists need no compiling.
        [SerializeField, HideInInspector] internal List<string> names = new();
        // It differs after each import.
        [SerializeField, HideInInspector] internal string stamp = "";

        /// <summary>Compiles it. If it has mistakes, that throws <c>WileException</c>.</summary>
        public Domain Load() => paths.Count == 0
            ? throw new InvalidOperationException($"{name} could not be imported.")
            : Domain.Load(paths[0], path => paths.IndexOf(Normalized(path)) is >= 0 and var at ? texts[at] : null);

        /// <summary>An asset that is imported on Windows must load elsewhere, and the other way round.</summary>
        internal static string Normalized(string path) => path.Replace('\\', '/');
    }
}
