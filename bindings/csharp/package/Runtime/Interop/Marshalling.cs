#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Wile
{
    internal static unsafe class Marshalling
    {
        public delegate Status TextCall(byte* buffer, nuint capacity, out nuint length);

        public delegate Status ListCall(void* items, nuint capacity, out nuint count);

        public static void Check(Status status)
        {
            if (status != Status.Ok)
            {
                var message = Marshal.PtrToStringUTF8(Native.wile_last_error()) ?? "";
                throw new WileException(status, message, LastProblems());
            }
        }

        /// <summary>Not <c>wile_check_version</c>, which the oldest library lacks.</summary>
        public static void CheckVersion(string builtWith)
        {
            var (wanted, found) = (new Version(builtWith), new Version(Runtime.Version));
            if (found.Major != wanted.Major || found < wanted)
            {
                var message = $"this code is for Wile {wanted}, but the library is {found}; use the one that came with it";
                throw new WileException(Status.Unsupported, message, Array.Empty<Problem>());
            }
        }

        private static Problem[] LastProblems()
        {
            var problems = new Problem[(int)Native.wile_last_problem_count()];
            for (var index = 0; index < problems.Length; index++)
            {
                Check(Native.wile_last_problem((nuint)index, out var raw, (nuint)sizeof(RawProblem)));
                problems[index] = new Problem(raw);
            }
            return problems;
        }

        /// <summary>Checks a call, and gives what it wrote.</summary>
        public static T Checked<T>(Status status, T answer)
        {
            Check(status);
            return answer;
        }

        /// <summary>A late report is no fault, and must not cost an exception.</summary>
        public static bool IsLive(Status status) => status != Status.RunOver && Checked(status, true);

        public static byte[] Utf8(string text)
        {
            if ((text ?? throw new ArgumentNullException(nameof(text))).Contains('\0'))
            {
                throw new ArgumentException("Text for Wile may not hold a zero character.", nameof(text));
            }
            return Encoding.UTF8.GetBytes(text + '\0');
        }

        public static string FetchText(TextCall call) => Encoding.UTF8.GetString(
            FetchList<byte>((void* bytes, nuint capacity, out nuint length) =>
                call((byte*)bytes, capacity, out length)));

        public static T[] FetchList<T>(ListCall call) where T : unmanaged
        {
            for (nuint count = 255; ;)
            {
                var items = new T[count + 1];
                fixed (T* first = items)
                {
                    var status = call(first, (nuint)items.Length, out count);
                    if (status != Status.ShortBuffer)
                    {
                        Check(status);
                        return items.AsSpan(0, (int)count).ToArray();
                    }
                }
            }
        }

        public static byte[] Take(Status status, RawBytes bytes)
        {
            Check(status);
            try
            {
                return new ReadOnlySpan<byte>(bytes.Data, checked((int)bytes.Length)).ToArray();
            }
            finally
            {
                Native.wile_bytes_free(ref bytes);
            }
        }

        /// <summary>
        /// Mono 6 cannot run code for .NET Standard that pins or indexes a read-only span, so Wile gives none out.
        /// </summary>
        public static ref T First<T>(ReadOnlySpan<T> items) => ref MemoryMarshal.GetReference(items);

        /// <summary>Grows a buffer that is kept, so that a steady frame makes no garbage.</summary>
        public static T[] WithRoom<T>(ref T[] buffer, int count)
        {
            if (buffer.Length < count)
            {
                Array.Resize(ref buffer, Math.Max(2 * count, 16));
            }
            return buffer;
        }

        public static nuint SameLength(int first, int second) =>
            first == second ? (nuint)first : throw new ArgumentException($"The spans have {first} and {second} items.");
    }

    /// <summary>Texts that native code reads through a struct or a callback's answer, until this is cleared.</summary>
    internal sealed class PinnedTexts : IDisposable
    {
        private readonly List<GCHandle> _pins = new();

        public IntPtr Add(string? text)
        {
            if (text is null)
            {
                return IntPtr.Zero;
            }
            _pins.Add(GCHandle.Alloc(Marshalling.Utf8(text), GCHandleType.Pinned));
            return _pins[^1].AddrOfPinnedObject();
        }

        public void Dispose()
        {
            _pins.ForEach(pin => pin.Free());
            _pins.Clear();
        }
    }

    /// <summary>Gives the same string for a text that came lately, so that a bark makes garbage only once.</summary>
    internal sealed unsafe class TextCache
    {
        private readonly (byte[]? Bytes, string Text)[] _recent = new (byte[]?, string)[256];

        public string Read(byte* text)
        {
            int length = 0, hash = 0;
            for (; text[length] != 0; length++)
            {
                hash = unchecked(hash * 31 + text[length]);
            }
            var bytes = new ReadOnlySpan<byte>(text, length);
            ref var slot = ref _recent[hash & (_recent.Length - 1)];
            if (length > 0 && !bytes.SequenceEqual(slot.Bytes))
            {
                slot = (bytes.ToArray(), Encoding.UTF8.GetString(bytes));
            }
            return length > 0 ? slot.Text : "";
        }
    }
}
