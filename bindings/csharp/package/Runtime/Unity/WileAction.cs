#nullable enable
using System;
using UnityEngine;

namespace Wile.Unity
{
    /// <summary>
    /// Performs one action for the agent beside it. Wile may end a step before it is reported, so stop in <c>OnEnd</c>.
    /// A step fails if this is disabled or destroyed, or if <c>OnBegin</c> or <c>OnRetarget</c> throws.
    /// </summary>
    [RequireComponent(typeof(WileAgent))]
    public abstract class WileAction : MonoBehaviour
    {
        /// <summary>The action's name in the domain, or <c>*</c> for all that have no other component.</summary>
        [Tooltip("The action's name in the domain, or * for all that have no other component"), WileName(NameOf.Action)]
        public string action = "";

        private WileAgent? _agent;

        /// <summary>The latest word on the step: its run, task, target and destination.</summary>
        protected Event Step { get; private set; }

        /// <summary>Whether a run or task has begun, and has been neither reported nor ended.</summary>
        protected bool IsRunning { get; private set; }

        /// <summary>The component of the step's target, or null. A place has none; it is at <c>Step.Target.At</c>.</summary>
        protected WileObject? Target => _agent?.Host?.Find(Step.Target.Id);

        /// <summary>Every call of Wile's, while the step lasts.</summary>
        protected Runtime? Runtime => _agent?.Host?.Runtime;

        /// <summary>
        /// The component of the further target that has this name in the action's <c>with</c>, or null. Looking a name up
        /// makes garbage; <c>Step.With</c> takes a kept <c>FurtherName</c>.
        /// </summary>
        protected WileObject? With(string furtherName) =>
            Runtime is { } runtime ? _agent!.Host!.Find(Step.With.Get(runtime.Domain.FurtherName(furtherName)).Id) : null;

        /// <summary>A step, a repeat of it or one of its tasks begins.</summary>
        protected abstract void OnBegin();

        /// <summary>The target is now another, or a move's target or end has moved.</summary>
        protected virtual void OnRetarget() { }

        /// <summary>The step is over.</summary>
        protected virtual void OnEnd(Outcome outcome) { }

        /// <summary>Says how the run or task ended. Only the first report counts.</summary>
        protected void Finish(Report report = Report.Success)
        {
            if (IsRunning)
            {
                IsRunning = false;
                Runtime?.Finish(Step.Run, report);
            }
        }

        /// <summary>Like <c>Finish</c>, but says whether a success counts. Hand out an item only if it does.</summary>
        protected bool TryFinish(Report report = Report.Success)
        {
            var wasRunning = IsRunning;
            IsRunning = false;
            return wasRunning && Runtime?.TryFinish(Step.Run, report) == true;
        }

        /// <summary>Unity's message. A run that is under way fails. An override must call it.</summary>
        protected virtual void OnDisable() => Finish(Report.Failure);

        internal void Begin(WileAgent agent, in Event step)
        {
            (_agent, IsRunning) = (agent, true);
            Tell(step, begins: true);
        }

        internal void Tell(in Event step, bool begins)
        {
            Step = step;
            try
            {
                if (begins)
                {
                    OnBegin();
                }
                else
                {
                    OnRetarget();
                }
            }
            catch (Exception error)
            {
                Debug.LogException(error, this);
                Runtime?.SetNote(Step.Run, error.Message.Replace('\0', ' '));
                Finish(Report.Failure);
            }
        }

        internal void End(Outcome outcome)
        {
            IsRunning = false;
            try
            {
                OnEnd(outcome);
            }
            catch (Exception error)
            {
                Debug.LogException(error, this);
            }
        }
    }
}
