#nullable enable
using static Wile.Marshalling;
using static Wile.Native;

namespace Wile
{
    public sealed unsafe partial class Runtime
    {
        /// <summary>
        /// Says how a run ended, for the next tick. Like the others here, it gives false and does nothing if the run is
        /// over.
        /// </summary>
        public bool Finish(RunId run, Report report = Report.Success) => IsLive(wile_finish(_handle, run, report));

        /// <summary>
        /// Like <c>Finish</c>, but true only for a success that counts. Its effects have then been applied, and the game
        /// can hand out the item. If another was first, or its <c>keeps</c> no longer hold, the step is aborted.
        /// </summary>
        public bool TryFinish(RunId run, Report report = Report.Success) =>
            IsLive(_callbacks.End(wile_try_finish(_handle, run, report, out var counts))) && counts;

        /// <summary>Ends a step in the next tick, without its effects. A move counts as having arrived.</summary>
        public bool EndEarly(RunId run) => IsLive(wile_end_early(_handle, run));

        /// <summary>
        /// Says what share of a run is done, from 0 to 1, so that a rival plan must beat only what is left.
        /// </summary>
        public bool SetProgress(RunId run, double share) => IsLive(wile_set_progress(_handle, run, share));

        /// <summary>Overrides the action's <c>interruptible</c> for the rest of this step.</summary>
        public bool SetInterruptible(RunId run, bool interruptible) =>
            IsLive(wile_set_interruptible(_handle, run, interruptible));

        /// <summary>Moves each fact that the run <c>increases</c> or <c>decreases</c> by this much, now.</summary>
        public bool ApplySizeless(RunId run, double amount) => IsLive(wile_apply_sizeless(_handle, run, amount));

        /// <summary>Gives a run a note in the game's own words. It is kept only for a watched agent.</summary>
        public bool SetNote(RunId run, string note) => IsLive(wile_set_note(_handle, run, Utf8(note)));

        /// <summary>Whether success would end the whole run: false if another of its tasks would follow.</summary>
        public bool IsLastTask(RunId run) =>
            IsLive(_callbacks.End(wile_is_last_task(_handle, run, out var isLast))) && isLast;

        /// <summary>
        /// What the agent is performing, as a <c>StepStarted</c> with no goal, or null. Ask after a load.
        /// </summary>
        public Event? CurrentRun(AgentId agent)
        {
            Check(wile_current_run(_handle, agent.Bits, out var raw, (nuint)sizeof(RawEvent)));
            return raw.Kind == EventKind.None ? null : new Event(raw, "");
        }
    }
}
