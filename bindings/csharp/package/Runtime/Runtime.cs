#nullable enable
using System;
using System.Runtime.InteropServices;
using static Wile.Marshalling;
using static Wile.Native;

namespace Wile
{
    /// <summary>A world of agents and objects that share a domain. It is for one thread at a time.</summary>
    /// <remarks>
    /// Each frame, write facts and positions, tick, take the events, and finish each run when it ends.
    /// </remarks>
    public sealed unsafe partial class Runtime : IDisposable
    {
        private const int EventsAtOnce = 64;

        private readonly RuntimeHandle _handle;
        private readonly Callbacks _callbacks = new();
        private readonly TextCache _texts = new();
        private readonly RawEvent[] _rawEvents = new RawEvent[EventsAtOnce];
        private Event[] _events = new Event[EventsAtOnce];

        /// <summary>An empty world, at time 0. The domain may be disposed of afterward.</summary>
        public Runtime(Domain domain)
        {
            Check(wile_runtime_new(domain.Handle, out _handle));
            _handle.Callbacks = GCHandle.Alloc(_callbacks, GCHandleType.Weak);
            Domain = new Domain(wile_runtime_domain(_handle, out var own), own);
        }

        /// <summary>The native library's version, such as 1.2.0.</summary>
        public static string Version => Marshal.PtrToStringUTF8(wile_version())!;

        /// <summary>The domain that it runs, which follows reloads. It is disposed of with the runtime.</summary>
        public Domain Domain { get; }

        /// <summary>The seconds that have been ticked.</summary>
        public double Time => Checked(wile_time(_handle, out var time), time);

        /// <summary>The work that the latest tick did, to choose a budget by.</summary>
        public long WorkDone => (long)Checked(wile_work_done(_handle, out var work), work);

        /// <summary>Answers sensors. It may not use the runtime, except for <c>Domain</c>.</summary>
        public SenseCallback? Sense
        {
            get => _callbacks.Sense;
            set => SetCallback(ref _callbacks.Sense, value);
        }

        /// <summary>
        /// Answers paths. Agents keep the answers until <c>MapChanged</c>. With neither this nor <c>PathLength</c>, moves
        /// are straight lines.
        /// </summary>
        public PathCallback? Path
        {
            get => _callbacks.Path;
            set => SetCallback(ref _callbacks.Path, value);
        }

        /// <summary>Gives the lengths of paths. They are not kept, so each rethink asks again.</summary>
        public PathLengthCallback? PathLength
        {
            get => _callbacks.PathLength;
            set => SetCallback(ref _callbacks.PathLength, value);
        }

        /// <summary>Adds the game's own words to explanations.</summary>
        public WhyNotCallback? WhyNotText
        {
            get => _callbacks.WhyNot;
            set => SetCallback(ref _callbacks.WhyNot, value);
        }

        /// <summary>
        /// Advances by so many seconds, which may be 0. If a callback throws, the tick ends as usual and then throws
        /// that.
        /// </summary>
        public void Tick(double seconds) => Check(_callbacks.End(wile_tick(_handle, seconds)));

        /// <summary>A turn for all agents at once, which counts as one second. Each rethinks.</summary>
        public void Turn() => Check(_callbacks.End(wile_turn(_handle)));

        /// <summary>A turn for one agent, in no time. It gives what the agent should perform.</summary>
        public Event? TurnFor(AgentId agent)
        {
            Check(_callbacks.End(wile_turn_for(_handle, agent.Bits)));
            return IsPaused(agent) ? null : CurrentRun(agent);
        }

        /// <summary>A tick in which no agent plans or starts a step. Reports take effect, and events arrive.</summary>
        public void Advance(double seconds) => Check(_callbacks.End(wile_advance(_handle, seconds)));

        /// <summary>
        /// Takes all events, oldest first. The span is reused by the next call; other calls may be made while reading
        /// it.
        /// </summary>
        public Span<Event> TakeEvents()
        {
            var total = 0;
            fixed (RawEvent* raw = _rawEvents)
            {
                for (nuint count = EventsAtOnce; count == EventsAtOnce;)
                {
                    if (total + EventsAtOnce > _events.Length)
                    {
                        Array.Resize(ref _events, 2 * _events.Length);
                    }
                    Check(wile_next_events(_handle, raw, (nuint)sizeof(RawEvent), EventsAtOnce, out count));
                    for (var next = raw; next < raw + count; next++)
                    {
                        _events[total++] = new Event(*next, _texts.Read((byte*)next->Text));
                    }
                }
            }
            return _events.AsSpan(0, total);
        }

        /// <summary>
        /// Sets how much work one search may do. A unit is about one planned state. The default is 250,000;
        /// the most is 20,000,000.
        /// </summary>
        public void SetWorkLimit(int units) => Check(wile_set_work_limit(_handle, checked((uint)units)));

        /// <summary>
        /// Sets how much work one tick may do on rethinks and raised events. The default is 0, which is no limit.
        /// </summary>
        public void SetBudget(int units) => Check(wile_set_budget(_handle, checked((uint)units)));

        /// <summary>Sets what the numbers of <c>random</c> follow from. It starts as 0, and is saved.</summary>
        public void SetSeed(ulong seed) => Check(wile_set_seed(_handle, seed));

        /// <summary>
        /// Sets the seconds between an agent's routine rethinks, as a level of detail. Null goes back to its type's.
        /// </summary>
        public void SetRethinkEvery(AgentId agent, double? seconds)
        {
            var value = seconds.GetValueOrDefault();
            Check(wile_set_rethink_every(_handle, agent.Bits, seconds.HasValue ? &value : null));
        }

        /// <summary>
        /// Plans on so many threads of Wile's own, from 1 to 256. Above 1, callbacks run on them, several at once.
        /// </summary>
        public void SetThreads(int threads) => Check(wile_set_threads(_handle, checked((uint)threads)));

        /// <summary>Plans on the game's own threads.</summary>
        public void SetJobs(int threads, JobsCallback run)
        {
            _ = run ?? throw new ArgumentNullException(nameof(run));
            var jobs = Callbacks.ToJobs(GCHandle.ToIntPtr(_handle.Callbacks), checked((uint)threads));
            Check(wile_set_jobs(_handle, jobs, (nuint)sizeof(RawJobs)));
            _callbacks.RunJobs = run;
        }

        /// <summary>Frees it, with its debugger and threads.</summary>
        public void Dispose()
        {
            Domain.Dispose();
            _handle.Dispose();
        }

        private void SetCallback<T>(ref T field, T value)
        {
            // It throws in a callback, before anything has changed.
            _ = Time;
            field = value;
            Check(wile_set_game(_handle, _callbacks.ToGame(GCHandle.ToIntPtr(_handle.Callbacks)),
                (nuint)sizeof(RawGame)));
        }
    }
}
