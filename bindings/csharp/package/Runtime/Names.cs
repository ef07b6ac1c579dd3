#nullable enable
using System.Runtime.InteropServices;
using static Wile.Native;

namespace Wile
{
    /// <summary>The names that files and JSON give to the values of enums. That of <c>None</c> is empty.</summary>
    public static class Names
    {
        /// <summary>Such as <c>step_started</c>.</summary>
        public static string Name(this EventKind kind) => Marshal.PtrToStringUTF8(wile_event_kind_name(kind))!;

        /// <summary>Such as <c>completed_early</c>.</summary>
        public static string Name(this Outcome outcome) => Marshal.PtrToStringUTF8(wile_outcome_name(outcome))!;

        /// <summary>Such as <c>target_lost</c>.</summary>
        public static string Name(this Reason reason) => Marshal.PtrToStringUTF8(wile_reason_name(reason))!;
    }
}
