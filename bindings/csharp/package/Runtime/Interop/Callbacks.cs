#nullable enable
using System;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Threading;
#if UNITY_5_3_OR_NEWER
using AOT;
#endif

namespace Wile
{
#if !UNITY_5_3_OR_NEWER
    /// <summary>Unity has its own. IL2CPP needs it on each method that native code calls.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) => Type = type;

        public Type Type { get; }
    }
#endif

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    internal delegate IntPtr ReadFn(IntPtr context, IntPtr path);

    /// <summary>
    /// The game's delegates, behind the static methods that IL2CPP requires. Their exceptions wait for the call's end.
    /// </summary>
    [SuppressMessage("Design", "CA1001", Justification = "`End` frees the answers after each call")]
    internal sealed unsafe class Callbacks
    {
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void SenseFn(IntPtr context, RawSensorQuestion* question, RawValue* answer);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void PathFn(IntPtr context, PathQuestion* question, PathAnswer* answer);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate double PathLengthFn(IntPtr context, PathQuestion* question);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate IntPtr WhyNotFn(IntPtr context, RawWhyNotQuestion* question);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void RunFn(IntPtr context, uint count, IntPtr job, IntPtr data);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void JobFn(IntPtr data, uint index);

        // These keep the function pointers valid.
        private static readonly SenseFn s_sense = OnSense;
        private static readonly PathFn s_path = OnPath;
        private static readonly PathLengthFn s_pathLength = OnPathLength;
        private static readonly WhyNotFn s_whyNot = OnWhyNot;
        private static readonly RunFn s_run = OnRun;
        public static readonly ReadFn ReadFunction = OnRead;

        public SenseCallback? Sense;
        public PathCallback? Path;
        public PathLengthCallback? PathLength;
        public WhyNotCallback? WhyNot;
        public JobsCallback? RunJobs;
        public Func<string, string?>? Read;

        private readonly PinnedTexts _answers = new();
        private ExceptionDispatchInfo? _thrown;
        private JobFn? _job;
        private IntPtr _jobData;
        private Action<int>? _runJob;

        public RawGame ToGame(IntPtr context) => new()
        {
            Context = context,
            Sense = Sense is null ? IntPtr.Zero : Marshal.GetFunctionPointerForDelegate(s_sense),
            PathLength = PathLength is null ? IntPtr.Zero : Marshal.GetFunctionPointerForDelegate(s_pathLength),
            WhyNot = WhyNot is null ? IntPtr.Zero : Marshal.GetFunctionPointerForDelegate(s_whyNot),
            Path = Path is null ? IntPtr.Zero : Marshal.GetFunctionPointerForDelegate(s_path),
        };

        public static RawJobs ToJobs(IntPtr context, uint threads) =>
            new() { Context = context, Threads = threads, Run = Marshal.GetFunctionPointerForDelegate(s_run) };

        /// <summary>Ends a call that may have called back. It throws the first exception of the game's.</summary>
        public Status End(Status status)
        {
            // A call from a callback is refused, and must leave the outer call's state alone.
            if (status != Status.Busy)
            {
                _answers.Dispose();
                Interlocked.Exchange(ref _thrown, null)?.Throw();
            }
            return status;
        }

        private static Callbacks Of(IntPtr context) => (Callbacks)GCHandle.FromIntPtr(context).Target!;

        private T Keep<T>(Exception error, T fallback)
        {
            Interlocked.CompareExchange(ref _thrown, ExceptionDispatchInfo.Capture(error), null);
            return fallback;
        }

        private IntPtr Answer(string? text)
        {
            lock (_answers)
            {
                return _answers.Add(text);
            }
        }

        [MonoPInvokeCallback(typeof(SenseFn))]
        private static void OnSense(IntPtr context, RawSensorQuestion* question, RawValue* answer)
        {
            try
            {
                var given = Of(context).Sense!(new SensorQuestion(question));
                *answer = given.Raw;
                *question->Place = given.RawPlace;
            }
            catch (Exception error)
            {
                *answer = Of(context).Keep(error, default(RawValue));
            }
        }

        [MonoPInvokeCallback(typeof(PathFn))]
        private static void OnPath(IntPtr context, PathQuestion* question, PathAnswer* answer)
        {
            try
            {
                *answer = Of(context).Path!(in *question);
            }
            catch (Exception error)
            {
                // Not `NoWay`, which the agent would keep.
                *answer = Of(context).Keep(error, default(PathAnswer));
            }
        }

        [MonoPInvokeCallback(typeof(PathLengthFn))]
        private static double OnPathLength(IntPtr context, PathQuestion* question)
        {
            try
            {
                return Of(context).PathLength!(in *question) ?? -1;
            }
            catch (Exception error)
            {
                return Of(context).Keep(error, -1);
            }
        }

        [MonoPInvokeCallback(typeof(WhyNotFn))]
        private static IntPtr OnWhyNot(IntPtr context, RawWhyNotQuestion* question)
        {
            try
            {
                return Of(context).Answer(Of(context).WhyNot!(new WhyNotQuestion(*question)));
            }
            catch (Exception error)
            {
                return Of(context).Keep(error, IntPtr.Zero);
            }
        }

        [MonoPInvokeCallback(typeof(ReadFn))]
        private static IntPtr OnRead(IntPtr context, IntPtr path)
        {
            try
            {
                return Of(context).Answer(Of(context).Read!(Marshal.PtrToStringUTF8(path)!));
            }
            catch (Exception error)
            {
                return Of(context).Keep(error, IntPtr.Zero);
            }
        }

        [MonoPInvokeCallback(typeof(RunFn))]
        private static void OnRun(IntPtr context, uint count, IntPtr job, IntPtr data)
        {
            try
            {
                Of(context).Run((int)count, job, data);
            }
            catch (Exception error)
            {
                Of(context).Keep(error, 0);
            }
        }

        private void Run(int count, IntPtr job, IntPtr data)
        {
            _job ??= Marshal.GetDelegateForFunctionPointer<JobFn>(job);
            _jobData = data;
            RunJobs!(count, _runJob ??= index => _job(_jobData, (uint)index));
        }
    }
}
