#nullable enable
using System.Runtime.InteropServices;

namespace Wile
{
    /// <summary>What a fact that has <c>per</c> holds for one item.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Entry
    {
        /// <summary>The item.</summary>
        public readonly ObjectId Item;

        /// <summary>The game's own number for the item.</summary>
        public readonly ulong UserData;

        /// <summary>How much there is of it.</summary>
        public readonly double Amount;
    }

    /// <summary>What one agent's plan will take of a number that has <c>reserves</c>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Booking
    {
        /// <summary>The agent.</summary>
        public readonly AgentId Agent;

        /// <summary>The game's own number for the agent.</summary>
        public readonly ulong UserData;

        /// <summary>How much it has booked.</summary>
        public readonly double Amount;
    }
}
