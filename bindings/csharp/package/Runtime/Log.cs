#nullable enable
using System;
using System.Runtime.InteropServices;
#if UNITY_5_3_OR_NEWER
using AOT;
#endif

namespace Wile
{
    /// <summary>How much a message matters.</summary>
    public enum LogLevel : uint
    {
        /// <summary>Such as that a file was reloaded.</summary>
        Info,
        /// <summary>Something will not work as it should.</summary>
        Warning,
        /// <summary>Such as the mistakes in a file that was saved.</summary>
        Error,
    }

    /// <summary>What the native library would print.</summary>
    public static class Log
    {
        // It keeps the function pointer valid.
        private static readonly LogFn s_function = OnLog;
        private static Action<LogLevel, string>? s_write;

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void LogFn(IntPtr context, LogLevel level, IntPtr message);

        /// <summary>
        /// Sends it to <paramref name="write"/>, on any thread, or with null to standard error again. That may not call Wile.
        /// </summary>
        public static void To(Action<LogLevel, string>? write)
        {
            s_write = write;
            var function = write is null ? IntPtr.Zero : Marshal.GetFunctionPointerForDelegate(s_function);
            Marshalling.Check(Native.wile_set_log(function, IntPtr.Zero));
        }

        [MonoPInvokeCallback(typeof(LogFn))]
        private static void OnLog(IntPtr context, LogLevel level, IntPtr message)
        {
            try
            {
                s_write?.Invoke(level, Marshal.PtrToStringUTF8(message) ?? "");
            }
            catch (Exception error)
            {
                // It must not unwind through native code, and no call of the game's is there to throw it.
                Console.Error.WriteLine(error);
            }
        }
    }
}
