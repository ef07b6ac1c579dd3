#nullable enable
using System;
using UnityEngine;

namespace Wile.Unity
{
    /// <summary>What a name in a domain is of.</summary>
    public enum NameOf
    {
        /// <summary>An action.</summary>
        Action,
        /// <summary>An event.</summary>
        Event,
        /// <summary>A fact, without its kind's name.</summary>
        Fact,
        /// <summary>A goal.</summary>
        Goal,
        /// <summary>A job.</summary>
        Job,
        /// <summary>A kind of object.</summary>
        Kind,
        /// <summary>A type of agent.</summary>
        Type,
    }

    /// <summary>Gives a string field a list of the domain's names to pick from.</summary>
    [AttributeUsage(AttributeTargets.Field)]
    public sealed class WileNameAttribute : PropertyAttribute
    {
        /// <summary>Lists the names of this sort.</summary>
        public WileNameAttribute(NameOf sort) => Sort = sort;

        /// <summary>What the names are of.</summary>
        public NameOf Sort { get; }
    }
}
