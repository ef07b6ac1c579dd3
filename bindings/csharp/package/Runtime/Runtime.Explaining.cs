#nullable enable
using static Wile.Marshalling;
using static Wile.Native;

namespace Wile
{
    public sealed unsafe partial class Runtime
    {
        /// <summary>The plan that the agent is running, or null.</summary>
        public Plan? CurrentPlan(AgentId agent)
        {
            var plan = FetchPlan((out RawPlan raw, RawStep* steps, nuint room) =>
                wile_current_plan(_handle, agent.Bits, out raw, (nuint)sizeof(RawPlan), steps, (nuint)sizeof(RawStep),
                    room));
            return plan.Status == PlanStatus.Found ? plan : null;
        }

        /// <summary>
        /// What the agent would choose now if it had no plan, for one goal or by default for any. Nothing is started or
        /// claimed.
        /// </summary>
        public Plan Plan(AgentId agent, GoalId goal = default) =>
            FetchPlan((out RawPlan raw, RawStep* steps, nuint room) =>
            wile_plan(_handle, agent.Bits, goal.Bits, out raw, (nuint)sizeof(RawPlan), steps, (nuint)sizeof(RawStep),
                room));

        /// <summary>
        /// Starts or stops keeping an agent's rejections and its last 16 plans. It slows its rethinks, so watch a few.
        /// </summary>
        public void Watch(AgentId agent, bool watched = true) => Check(wile_watch(_handle, agent.Bits, watched));

        /// <summary>Whether the agent is watched.</summary>
        public bool IsWatched(AgentId agent) => Checked(wile_is_watched(_handle, agent.Bits, out var watched), watched);

        /// <summary>
        /// What the agent is doing and, if it is watched, why nothing else and what it did before, as lines to draw.
        /// </summary>
        public string Overlay(AgentId agent) =>
            FetchText((byte* text, nuint room, out nuint length) =>
                wile_overlay(_handle, agent.Bits, text, room, out length));

        /// <summary>The same as JSON.</summary>
        public string Explain(AgentId agent) =>
            FetchText((byte* text, nuint room, out nuint length) =>
                wile_explain(_handle, agent.Bits, text, room, out length));

        /// <summary>
        /// Why <c>Plan</c> does not choose each of the alternatives, as JSON. It is far slower than planning.
        /// </summary>
        public string WhyNot(AgentId agent, GoalId goal = default) =>
            FetchText((byte* text, nuint room, out nuint length) =>
            _callbacks.End(wile_why_not(_handle, agent.Bits, goal.Bits, text, room, out length)));

        /// <summary>
        /// Serves the debugger's page on a loopback port, or by default a free one, and gives its address.
        /// </summary>
        public string StartDebugger(int port = 0)
        {
            Check(wile_debugger_start(_handle, checked((ushort)port)));
            return FetchText((byte* text, nuint room, out nuint length) =>
                wile_debugger_url(_handle, text, room, out length));
        }

        /// <summary>
        /// Gives the page an Edit tab for the domain's file, and reloads each sound version of it that is saved.
        /// </summary>
        public void EditInDebugger(string path) => Check(wile_debugger_edit(_handle, Utf8(path)));

        /// <summary>
        /// Call it once a frame. It gives how fast the page wants the game to go: 1 as a rule, and 0 for no tick.
        /// </summary>
        public double UpdateDebugger() => Checked(wile_debugger_update(_handle, out var speed), speed);

        /// <summary>Stops the server, if there is one.</summary>
        public void StopDebugger() => Check(wile_debugger_stop(_handle));

        /// <summary>Records every tick from now on to a file, for <c>wile debug</c> and <c>wile why</c>.</summary>
        public void StartRecording(string path) => Check(wile_recording_start(_handle, Utf8(path)));

        /// <summary>Ends the recording. It throws if a write failed; the file then opens up to that tick.</summary>
        public void StopRecording() => Check(wile_recording_stop(_handle));

        private delegate Status PlanCall(out RawPlan plan, RawStep* steps, nuint capacity);

        private Plan FetchPlan(PlanCall call)
        {
            RawPlan plan = default;
            var steps = FetchList<RawStep>((void* first, nuint room, out nuint count) =>
            {
                var status = _callbacks.End(call(out plan, (RawStep*)first, room));
                count = plan.StepCount;
                return status;
            });
            return new Plan(plan, steps);
        }
    }
}
