#nullable enable
using System.Collections.Generic;

namespace Wile
{
    /// <summary>What came of a reload or a load.</summary>
    public sealed class Reloaded
    {
        internal Reloaded(string[] dropped) => Dropped = dropped;

        /// <summary>What could not be kept, in words.</summary>
        public IReadOnlyList<string> Dropped { get; }
    }
}
