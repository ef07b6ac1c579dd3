#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Wile.Unity
{
    /// <summary>
    /// Something that agents can target, while this is enabled. It joins in the runtime's next update, or when one of
    /// its facts is first read.
    /// </summary>
    [DisallowMultipleComponent]
    public class WileObject : MonoBehaviour
    {
        /// <summary>Its kind. An agent needs one only to be the target of others.</summary>
        [Tooltip("Its kind. An agent needs one only to be the target of others"), WileName(NameOf.Kind)]
        public string kind = "";

        /// <summary>What messages and the debugger call it, if anything. No two may have one.</summary>
        [Tooltip("What messages and the debugger call it, if anything. No two may have one")]
        public string wileName = "";

        /// <summary>The facts that do not start at their defaults.</summary>
        [Tooltip("The facts that do not start at their defaults")]
        public List<StartingFact> startingFacts = new();

        /// <summary>What its facts that have <c>per</c> start with. It joins with all of these, or not at all.</summary>
        [Tooltip("What its facts that have `per` start with")]
        public List<StartingEntry> startingEntries = new();

        // Written before it had joined.
        private readonly List<Action> _earlyWrites = new();
        private Vector3 _writtenAt;
        // A number, as only such fields outlast a recompilation.
        private ulong _savedId;

        /// <summary>Raised when it is added, but not when a load brings it.</summary>
        public event Action? Joined;

        /// <summary>Its id, which is none until it has joined.</summary>
        public ObjectId Id { get; private set; }

        /// <summary>After a load, set this to the id that it had when saved. One with a name needs none.</summary>
        public ObjectId SavedId
        {
            get => new(_savedId);
            set => _savedId = value.Bits;
        }

        /// <summary>The runtime that it has joined, or null.</summary>
        public WileRuntime? Host { get; private set; }

        private protected bool IsRestored { get; private set; }

        private protected Runtime Runtime
        {
            get
            {
                if (Host is null)
                {
                    WileRuntime.AdmitNow();
                }
                return Host?.Runtime ?? throw new InvalidOperationException($"{name} has not joined a WileRuntime.");
            }
        }

        /// <summary>
        /// One of its facts, by name. It can be set at any time, as right after <c>Instantiate</c>. Looking a name up
        /// makes garbage; <c>Host.Runtime</c> takes a kept <c>Fact</c>.
        /// </summary>
        public Value this[string fact]
        {
            get
            {
                var runtime = Runtime;
                return runtime.Get(Id, runtime.FactOf(Id, fact));
            }
            set => Write(() => Runtime.Set(Id, Runtime.FactOf(Id, fact), value));
        }

        /// <summary>One entry of a fact that has <c>per</c>.</summary>
        public double this[string fact, WileObject item]
        {
            get
            {
                var runtime = Runtime;
                return runtime.GetEntry(Id, runtime.FactOf(Id, fact), IdOf(item, fact));
            }
            set => Write(() => Runtime.SetEntry(Id, Runtime.FactOf(Id, fact), IdOf(item, fact), value));
        }

        /// <summary>Sets an enum's value by name.</summary>
        public void Set(string fact, string value) => Write(() => this[fact] = Runtime.Domain.Symbol(value));

        /// <summary>Points a fact at an object, which need not have joined yet, or with null at none.</summary>
        public void Set(string fact, WileObject? value) =>
            Write(() => this[fact] = value != null ? IdOf(value, fact) : default);

        /// <summary>The entries of a fact that has <c>per</c> which are not 0. An item that has no component is null.</summary>
        public (WileObject? Item, double Amount)[] GetEntries(string fact)
        {
            var runtime = Runtime;
            return Array.ConvertAll(runtime.GetEntries(Id, runtime.FactOf(Id, fact)),
                entry => (Host!.Find(entry.Item), entry.Amount));
        }

        /// <summary>Unity's message. An override must call it.</summary>
        protected virtual void OnEnable() => Roster.Join(this);

        /// <summary>Unity's message. An override must call it.</summary>
        protected virtual void OnDisable()
        {
            Roster.StopWaiting(this);
            Leave();
        }

        /// <summary>Unity's message, after an edit in the inspector. An override must call it.</summary>
        protected virtual void OnValidate() => Roster.RetryRefused();

        // Unity's own `!=`, which knows a destroyed component.
        internal static ObjectId IdOf(WileObject? other, string fact)
        {
            if (other != null && other.Id.IsNone)
            {
                WileRuntime.AdmitNow();
            }
            return other != null && !other.Id.IsNone ? other.Id
                : throw new InvalidOperationException($"An item or object for `{fact}` is missing, or has not joined.");
        }

        internal void Enter(WileRuntime world, ObjectId restored)
        {
            (_writtenAt, SavedId, IsRestored) = (transform.position, default, !restored.IsNone);
            if (IsRestored)
            {
                world.Runtime.SetPosition(restored, _writtenAt);
            }
            Id = IsRestored ? restored : AddTo(world.Runtime, wileName.Length > 0 ? wileName : null, _writtenAt);
            Host = world;
        }

        internal void WriteStartingValues()
        {
            if (!IsRestored)
            {
                startingFacts.ForEach(it => this[it.fact] = it.For(Runtime.Domain, Runtime.FactOf(Id, it.fact)));
                startingEntries.ForEach(entry => this[entry.fact, entry.item!] = entry.amount);
            }
        }

        internal virtual void OnJoined()
        {
            var writes = _earlyWrites.ToArray();
            _earlyWrites.Clear();
            if (!IsRestored)
            {
                Array.ForEach(writes, write => Roster.Works(this, write));
                Joined?.Invoke();
            }
        }

        internal virtual void Leave()
        {
            Host?.Members.Remove(Id);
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

        private void Write(Action write)
        {
            if (Host is null)
            {
                _earlyWrites.Add(write);
            }
            else
            {
                write();
            }
        }
    }
}
