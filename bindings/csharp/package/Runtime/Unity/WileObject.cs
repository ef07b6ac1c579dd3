#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Wile.Unity
{
    /// <summary>
    /// Something that agents can target, while this is enabled. It joins in the runtime's next update.
    /// </summary>
    [DisallowMultipleComponent]
    public class WileObject : MonoBehaviour
    {
        /// <summary>Its kind. An agent needs one only to be the target of others.</summary>
        [Tooltip("Its kind. An agent needs one only to be the target of others")]
        public string kind = "";

        /// <summary>What messages and the debugger call it, if anything. No two may have one.</summary>
        [Tooltip("What messages and the debugger call it, if anything. No two may have one")]
        public string wileName = "";

        /// <summary>What its facts that have <c>per</c> start with. It joins with all of these, or not at all.</summary>
        [Tooltip("What its facts that have `per` start with")]
        public List<StartingEntry> startingEntries = new();

        private Vector3 _writtenAt;

        /// <summary>Raised when it is added, but not when a load brings it. Set its starting facts here.</summary>
        public event Action? Joined;

        /// <summary>Its id, which is none until it has joined.</summary>
        public ObjectId Id { get; private set; }

        /// <summary>After a load, set this to the id that it had when saved. One with a name needs none.</summary>
        public ObjectId SavedId { get; set; }

        /// <summary>The runtime that it has joined, or null.</summary>
        public WileRuntime? Host { get; private set; }

        private protected bool IsRestored { get; private set; }

        private protected Runtime Runtime =>
            Host?.Runtime ?? throw new InvalidOperationException($"{name} has not joined a WileRuntime yet.");

        /// <summary>
        /// One of its facts, by name. Looking a name up makes garbage; <c>Host.Runtime</c> takes a kept <c>Fact</c>.
        /// </summary>
        public Value this[string fact]
        {
            get => Runtime.Get(Id, Runtime.FactOf(Id, fact));
            set => Runtime.Set(Id, Runtime.FactOf(Id, fact), value);
        }

        /// <summary>One entry of a fact that has <c>per</c>.</summary>
        public double this[string fact, WileObject item]
        {
            get => Runtime.GetEntry(Id, Runtime.FactOf(Id, fact), IdOfItem(fact, item));
            set => Runtime.SetEntry(Id, Runtime.FactOf(Id, fact), IdOfItem(fact, item), value);
        }

        /// <summary>The entries of such a fact which are not 0. An item that has no component is null.</summary>
        public (WileObject? Item, double Amount)[] GetEntries(string fact) =>
            Array.ConvertAll(Runtime.GetEntries(Id, Runtime.FactOf(Id, fact)),
                entry => (Host!.Find(entry.Item), entry.Amount));

        /// <summary>Unity's message. An override must call it.</summary>
        protected virtual void OnEnable() => WileRuntime.Join(this);

        /// <summary>Unity's message. An override must call it.</summary>
        protected virtual void OnDisable()
        {
            WileRuntime.StopWaiting(this);
            Leave();
        }

        internal ObjectId Enter(WileRuntime world)
        {
            _writtenAt = transform.position;
            var id = world.FindUntaken(SavedId, wileName);
            (SavedId, IsRestored) = (default, !id.IsNone);
            if (IsRestored)
            {
                world.Runtime.SetPosition(id, _writtenAt);
            }
            else
            {
                id = AddTo(world.Runtime, wileName.Length > 0 ? wileName : null, _writtenAt);
            }
            (Host, Id) = (world, id);
            return Id;
        }

        internal void WriteStartingEntries()
        {
            if (!IsRestored)
            {
                startingEntries.ForEach(entry => this[entry.fact, entry.item!] = entry.amount);
            }
        }

        internal virtual void OnJoined()
        {
            if (!IsRestored)
            {
                Joined?.Invoke();
            }
        }

        internal virtual void Leave()
        {
            Host?.Leave(Id);
            (Host, Id) = (null, default);
        }

        internal bool HasMoved(out Vector3 at)
        {
            at = transform.position;
            var hasMoved = !at.Equals(_writtenAt);
            _writtenAt = at;
            return hasMoved;
        }

        private protected virtual ObjectId AddTo(Runtime runtime, string? givenName, Point at) =>
            runtime.AddObject(new ObjectDef(kind) { Name = givenName, At = at });

        // Unity's own `!=`, which knows a destroyed component.
        private ObjectId IdOfItem(string fact, WileObject? item) => item != null && !item.Id.IsNone ? item.Id
            : throw new InvalidOperationException($"An item for the `{fact}` of {name} is missing, or has not joined.");
    }
}
