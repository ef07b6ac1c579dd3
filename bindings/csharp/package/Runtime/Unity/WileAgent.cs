#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Wile.Unity
{
    /// <summary>An NPC. The <c>WileAction</c> components beside it perform its steps.</summary>
    public class WileAgent : WileObject
    {
        /// <summary>Its type. Leave it empty if the domain has only one.</summary>
        [Tooltip("Its type. Leave it empty if the domain has only one")]
        public string type = "";

        private readonly List<WileAction> _actions = new();
        private WileAction? _performer;

        /// <summary>Raised for each of its events, such as a bark.</summary>
        public event Action<Event>? Happened;

        /// <summary>Its id as an agent.</summary>
        public AgentId Agent => new(Id.Bits);

        internal void Receive(in Event happening)
        {
            switch (happening.Kind)
            {
                case EventKind.StepStarted:
                    _performer = PerformerOf(happening);
                    _performer?.Begin(this, happening);
                    break;
                case EventKind.StepRepeated:
                case EventKind.TaskStarted:
                    _performer?.Begin(this, happening);
                    break;
                case EventKind.StepRetargeted:
                    _performer?.Retarget(happening);
                    break;
                case EventKind.StepEnded:
                    Stop(happening.Outcome);
                    break;
            }
            Happened?.Invoke(happening);
        }

        internal override void OnJoined()
        {
            base.OnJoined();
            if (IsRestored && Runtime.CurrentRun(Agent) is { } step)
            {
                Receive(step);
            }
        }

        internal override void Leave()
        {
            Stop(Outcome.Cancelled);
            base.Leave();
        }

        private protected override ObjectId AddTo(Runtime runtime, string? givenName, Point at) =>
            runtime.Spawn(new AgentDef(type.Length > 0 ? type : null) { Kind = kind.Length > 0 ? kind : null,
                Name = givenName, At = at });

        private void Stop(Outcome outcome)
        {
            var performer = _performer;
            _performer = null;
            // Unity's own `!=`, which knows a destroyed component.
            if (performer != null)
            {
                performer.End(outcome);
            }
        }

        private WileAction? PerformerOf(in Event step)
        {
            var action = Runtime.Domain.NameOf(step.Action);
            GetComponents(_actions);
            foreach (var candidate in _actions)
            {
                if (candidate.action == action && candidate.enabled)
                {
                    return candidate;
                }
            }
            Debug.LogError($"{name} has no WileAction for `{action}`, so the step fails.", this);
            Runtime.SetNote(step.Run, "no WileAction performs it");
            Runtime.Finish(step.Run, Report.Failure);
            return null;
        }
    }
}
