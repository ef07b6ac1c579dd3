#nullable enable
using System;
using static Wile.Marshalling;
using static Wile.Native;

namespace Wile
{
    public sealed unsafe partial class Runtime
    {
        /// <summary>Has the agent check its plan and look for a better one in the next tick.</summary>
        public void Rethink(AgentId agent) => Check(wile_rethink(_handle, agent.Bits));

        /// <summary>Aborts the agent's plan, even one that cannot be interrupted. It then chooses afresh.</summary>
        public void Abort(AgentId agent) => Check(wile_abort(_handle, agent.Bits));

        /// <summary>Turns the rest of the plan from one target to another of the same kind.</summary>
        public void Retarget(AgentId agent, ObjectId from, ObjectId to) =>
            Check(wile_retarget(_handle, agent.Bits, from.Bits, to.Bits));

        /// <summary>
        /// Makes the agent pursue a goal, whatever its <c>when</c>, rank and <c>enabled</c>. With no target, the
        /// planner picks one.
        /// </summary>
        public void ForceGoal(AgentId agent, GoalId goal, ObjectId target = default) =>
            Check(wile_force_goal(_handle, agent.Bits, goal.Bits, target.Bits));

        /// <summary>Makes the agent perform an action where it stands, with no plan and no conditions.</summary>
        public void ForceStep(AgentId agent, ActionId action, OptionId option = default, ObjectId target = default) =>
            Check(wile_force_step(_handle, agent.Bits, action.Bits, option.Bits, target.Bits));

        /// <summary>The same, for an action that has <c>with</c>. Each of its names needs an object.</summary>
        public void ForceStepWith(AgentId agent, ActionId action, OptionId option, ObjectId target,
            params (FurtherName Name, ObjectId Id)[] with)
        {
            fixed (FurtherName* names = Array.ConvertAll(with, pair => pair.Name))
            fixed (ObjectId* ids = Array.ConvertAll(with, pair => pair.Id))
            {
                Check(wile_force_step_with(_handle, agent.Bits, action.Bits, option.Bits, target.Bits, names, ids,
                    (nuint)with.Length));
            }
        }

        /// <summary>Cancels a forced goal or step, and lets the agent choose for itself.</summary>
        public void HandBack(AgentId agent) => Check(wile_hand_back(_handle, agent.Bits));

        /// <summary>
        /// Stops or restarts an agent's thinking. It keeps its plan and claims, and its motives still drift.
        /// </summary>
        public void SetPaused(AgentId agent, bool paused) => Check(wile_set_paused(_handle, agent.Bits, paused));

        /// <summary>Whether the agent is paused.</summary>
        public bool IsPaused(AgentId agent) => Checked(wile_is_paused(_handle, agent.Bits, out var paused), paused);

        /// <summary>The agent's type.</summary>
        public TypeId TypeOf(AgentId agent) => new(Checked(wile_type_of(_handle, agent.Bits, out var type), type));

        /// <summary>Changes an agent's type. It keeps its facts, and its plan is cancelled.</summary>
        public void SetType(AgentId agent, TypeId type) => Check(wile_set_type(_handle, agent.Bits, type.Bits));

        /// <summary>Turns an action or goal on or off for one agent.</summary>
        public void SetEnabled(AgentId agent, Subject subject, bool enabled) =>
            Check(wile_set_enabled(_handle, agent.Bits, subject.Sort, subject.Bits, enabled));

        /// <summary>Turns an action or goal on or off for all agents of a type, present and future.</summary>
        public void SetEnabled(TypeId type, Subject subject, bool enabled) =>
            Check(wile_set_enabled_for_type(_handle, type.Bits, subject.Sort, subject.Bits, enabled));

        /// <summary>
        /// Keeps an action or goal out of new plans for so many seconds. 0 ends a cooldown, and any wait after a
        /// failure.
        /// </summary>
        public void SetCooldown(AgentId agent, Subject subject, double seconds) =>
            Check(wile_set_cooldown(_handle, agent.Bits, subject.Sort, subject.Bits, seconds));

        /// <summary>
        /// Raises an event in the next tick: for every agent but its source, for one, or for those within a radius of a
        /// point. Its effects read <c>at</c> as <c>place</c>; the default is that point, or else where the source stands.
        /// </summary>
        public void Raise(EventId id, ObjectId source = default, AgentId to = default, Point? near = null,
            double radius = 0, Point? at = null)
        {
            Point center = near.GetValueOrDefault(), place = at.GetValueOrDefault();
            var raise = new RawRaise { Event = id, Source = source, To = to, Radius = radius };
            raise.Center = near.HasValue ? &center : null;
            raise.At = at.HasValue ? &place : null;
            Check(wile_raise(_handle, raise, (nuint)sizeof(RawRaise)));
        }

        /// <summary>Claims an object for an agent until it is released, ahead of any who wait for it.</summary>
        public void Claim(AgentId agent, ObjectId id) => Check(wile_claim(_handle, agent.Bits, id.Bits));

        /// <summary>Undoes <c>Claim</c>. What the agent's plan or facts hold stays claimed.</summary>
        public void Release(AgentId agent, ObjectId id) => Check(wile_release(_handle, agent.Bits, id.Bits));

        /// <summary>The agents that have claimed an object.</summary>
        public AgentId[] GetClaimants(ObjectId id) =>
            FetchList<AgentId>((void* ids, nuint room, out nuint count) =>
                wile_claimants(_handle, id.Bits, ids, room, out count));
    }
}
