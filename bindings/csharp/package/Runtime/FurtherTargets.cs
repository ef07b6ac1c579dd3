#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Wile
{
    /// <summary>One of the objects that an action's or goal's <c>with</c> has chosen.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct FurtherTarget
    {
        /// <summary>Its name in <c>with</c>.</summary>
        public readonly FurtherName Name;

        /// <summary>The object, as it was when this was read. One that had been removed has only its id.</summary>
        public readonly Target Target;
    }

    /// <summary>All that a <c>with</c> has chosen, in the order declared. Reading them makes no garbage.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct FurtherTargets
    {
        private readonly nuint _count;
        private readonly ThreeFurtherTargets _items;

        /// <summary>How many there are.</summary>
        public int Count => (int)_count;

        /// <summary>The one at this place in the order.</summary>
        public FurtherTarget this[int index] => index switch
        {
            _ when (uint)index >= Count => throw new ArgumentOutOfRangeException(nameof(index)),
            0 => _items.First,
            1 => _items.Second,
            _ => _items.Third,
        };

        /// <summary>The one with this name. If there is none, its id is none.</summary>
        public Target Get(FurtherName name)
        {
            for (var index = 0; index < Count; index++)
            {
                if (this[index].Name == name)
                {
                    return this[index].Target;
                }
            }
            return default;
        }
    }
}
