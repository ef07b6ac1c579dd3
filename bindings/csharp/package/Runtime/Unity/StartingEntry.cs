#nullable enable
using System;
using UnityEngine;

namespace Wile.Unity
{
    /// <summary>A starting number for one item, in a fact that has <c>per</c>.</summary>
    [Serializable]
    public sealed class StartingEntry
    {
        /// <summary>The fact's name, without its kind's.</summary>
        [Tooltip("The fact's name, without its kind's"), WileName(NameOf.Fact)]
        public string fact = "";

        /// <summary>The item. It may join in the same frame, but no later.</summary>
        [Tooltip("The item. It may join in the same frame, but no later")]
        public WileObject? item;

        /// <summary>How much there is of it.</summary>
        [Tooltip("How much there is of it")]
        public double amount;
    }
}
