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
        [Tooltip("Its type. Leave it empty if the domain has only one"), WileName(NameOf.Type)]
        public string type = "";

        private readonly List<WileAction> _actions = new();
        private WileAction? _performer;
        private RunId? _run;

        /// <summary>Raised for each of its events, such as a bark.</summary>
        public event Action<Event>? Happened;

        /// <summary>Its id as an agent.</summary>
        public AgentId Agent => new(Id.Bits);

        /// <summary>Its team, or null. <c>Host.Find</c> gives each member's component.</summary>
        public Team? Team => Runtime.TeamOf(Agent);

        // Unity's own `!=`, which knows a destroyed component.
        private bool HasPerformer => _performer != null && _performer.enabled;

        internal void CheckPerformer()
        {
            if (_run is { } run && !HasPerformer)
            {
                _run = null;
                Runtime.SetNote(run, "no enabled WileAction performs it");
                Runtime.Finish(run, Report.Failure);
            }
        }

        internal void Receive(in Event happening)
        {
            switch (happening.Kind)
            {
                case EventKind.StepStarted:
                case EventKind.StepRepeated:
                case EventKind.TaskStarted:
                    Begin(happening);
                    break;
                case EventKind.StepRetargeted when HasPerformer:
                    _performer!.Tell(happening, begins: false);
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
                Begin(step);
            }
        }

        internal override void Leave()
        {
            Stop(Outcome.Cancelled);
            base.Leave();
        }

        private protected override ObjectId AddTo(Runtime runtime, string? givenName, Point at) =>
            runtime.Spawn(new AgentDef(type.Length > 0 ? type : null)
            {
                Kind = kind.Length > 0 ? kind : null,
                Name = givenName,
                At = at
            });

        private void Begin(in Event step)
        {
            _performer = _run is null ? PerformerOf(step) : _performer;
            _run = step.Run;
            if (HasPerformer)
            {
                _performer!.Begin(this, step);
            }
        }

        private void Stop(Outcome outcome)
        {
            var performer = _performer;
            (_performer, _run) = (null, null);
            if (performer != null)
            {
                performer.End(outcome);
            }
        }

        private WileAction? PerformerOf(in Event step)
        {
            var action = Runtime.Domain.NameOf(step.Action);
            GetComponents(_actions);
            WileAction? standIn = null;
            foreach (var candidate in _actions)
            {
                if (candidate.enabled && candidate.action == action)
                {
                    return candidate;
                }
                standIn ??= candidate.enabled && candidate.action == "*" ? candidate : null;
            }
            if (standIn is null)
            {
                Debug.LogError($"{name} has no WileAction for `{action}`, so the step fails.", this);
            }
            return standIn;
        }
    }
}
