#nullable enable
using System;
using System.Collections.Generic;

namespace Wile
{
    /// <summary>Why a call was refused.</summary>
    public enum Status
    {
        /// <summary>It worked.</summary>
        Ok,
        /// <summary>A pointer that is needed is null.</summary>
        NullPointer,
        /// <summary>Text is not UTF-8.</summary>
        BadText,
        /// <summary>A buffer is too short.</summary>
        ShortBuffer,
        /// <summary>An enum's value, a struct's size or the like is none that there is.</summary>
        BadArgument,
        /// <summary>The runtime is in another call: on another thread, or the one that made this callback.</summary>
        Busy,
        /// <summary>Wile has a bug. The runtime refuses all calls from now on, except <c>Dispose</c>.</summary>
        Panic,
        /// <summary>The library was built without this.</summary>
        Unsupported,
        /// <summary>A file or a port cannot be used.</summary>
        Io,
        /// <summary>A domain has mistakes. The message shows each on its line.</summary>
        BadDomain,
        /// <summary>Nothing has that name.</summary>
        UnknownName,
        /// <summary>The id is of a fact, action or the like that the domain does not have.</summary>
        Undeclared,
        /// <summary>The agent or object has been removed, or never was.</summary>
        Gone,
        /// <summary>
        /// The run has ended, or has been reported already. A late report gets this, and is harmless.
        /// </summary>
        RunOver,
        /// <summary>The object has all the claimants that it can take.</summary>
        Full,
        /// <summary>A number is not finite, or is outside what the call takes.</summary>
        BadNumber,
        /// <summary>Two things do not go together, such as a fact and a value of another type.</summary>
        Mismatch,
        /// <summary>A condition or an effect has a mistake.</summary>
        BadExpression,
        /// <summary>The bytes are not a save.</summary>
        NotASave,
        /// <summary>A later version of Wile wrote the save.</summary>
        TooNew,
        /// <summary>The save is cut short, or its bytes have changed.</summary>
        Damaged,
    }

    /// <summary>A call that Wile refused, and that changed nothing.</summary>
    public sealed class WileException : Exception
    {
        internal WileException(Status status, string message, Problem[] problems) : base(message) =>
            (Status, Problems) = (status, problems);

        /// <summary>The kind of cause.</summary>
        public Status Status { get; }

        /// <summary>For <see cref="Status.BadDomain"/>, the mistakes in file order. Otherwise it is empty.</summary>
        public IReadOnlyList<Problem> Problems { get; }
    }
}
