#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Wile
{
    /// <summary>One mistake in a domain that did not load.</summary>
    public sealed class Problem
    {
        internal Problem(in RawProblem raw)
        {
            File = Marshal.PtrToStringUTF8(raw.File)!;
            (Line, Column) = (checked((int)raw.Line), checked((int)raw.Column));
            Message = Marshal.PtrToStringUTF8(raw.Message)!;
            Help = Marshal.PtrToStringUTF8(raw.Help)!;
        }

        /// <summary>The file that has the mistake.</summary>
        public string File { get; }

        /// <summary>Its line, from 1.</summary>
        public int Line { get; }

        /// <summary>Its column in Unicode characters, from 1.</summary>
        public int Column { get; }

        /// <summary>What is wrong.</summary>
        public string Message { get; }

        /// <summary>The likely fix, or empty.</summary>
        public string Help { get; }

        /// <summary>As <c>file:line:column: message</c>.</summary>
        public override string ToString() => FormattableString.Invariant($"{File}:{Line}:{Column}: {Message}");
    }
}
