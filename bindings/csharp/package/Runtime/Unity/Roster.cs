#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Wile.Unity
{
    /// <summary>Keeps a runtime's agents and objects in step with their components.</summary>
    internal sealed class Roster
    {
        private static readonly List<WileObject> s_waiting = new();
        private static readonly List<WileObject> s_refused = new();

        private readonly WileRuntime _world;
        private readonly Dictionary<ObjectId, WileObject> _members = new();
        private readonly List<WileObject> _lost = new();
        private ObjectId[] _movers = Array.Empty<ObjectId>();
        private Point[] _positions = Array.Empty<Point>();

        public Roster(WileRuntime world) => _world = world;

        public static void Join(WileObject member) => s_waiting.Add(member);

        public static void StopWaiting(WileObject member)
        {
            s_waiting.Remove(member);
            s_refused.Remove(member);
        }

        public static void RetryRefused()
        {
            s_waiting.AddRange(s_refused);
            s_refused.Clear();
        }

        /// <summary>One component's fault must not stop the others.</summary>
        public static bool Works(UnityEngine.Object culprit, Action part)
        {
            try
            {
                part();
                return true;
            }
            catch (Exception error)
            {
                Debug.LogException(error, culprit);
                return false;
            }
        }

        public WileObject? Find(ObjectId id) => _members.TryGetValue(id, out var member) ? member : null;

        public void Remove(ObjectId id)
        {
            // The game may have removed it already.
            if (_members.Remove(id) && _world.Runtime.Contains(id))
            {
                _world.Runtime.Remove(id);
            }
        }

        /// <summary>Each waits to join again, and nothing is removed from the runtime.</summary>
        public void SendAllBack(bool keepIds)
        {
            var members = new List<WileObject>(_members.Values);
            _members.Clear();
            s_waiting.InsertRange(0, members);
            foreach (var member in members)
            {
                member.SavedId = keepIds ? member.Id : member.SavedId;
                member.Leave();
            }
        }

        public void Admit()
        {
            // One that joins may enable others.
            while (s_waiting.Count > 0)
            {
                AdmitWaiting();
            }
        }

        /// <summary>Writes positions, and fails the steps that nothing performs any more.</summary>
        public void Follow()
        {
            if (_movers.Length < _members.Count)
            {
                (_movers, _positions) = (new ObjectId[2 * _members.Count], new Point[2 * _members.Count]);
            }
            var count = 0;
            foreach (var member in _members.Values)
            {
                // A subclass's own OnDisable may have hidden its going.
                if (member == null)
                {
                    _lost.Add(member!);
                    continue;
                }
                (member as WileAgent)?.CheckPerformer();
                if (member.HasMoved(out var at))
                {
                    (_movers[count], _positions[count++]) = (member.Id, at);
                }
            }
            WritePositions(count);
            _lost.ForEach(member => member.Leave());
            _lost.Clear();
        }

        // Statics outlast Play when domain reload is off.
        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
        private static void Reset()
        {
            s_waiting.Clear();
            s_refused.Clear();
        }

        /// <summary>All get their ids first, as a starting value or a handler of <c>Joined</c> may name a later one.</summary>
        private void AdmitWaiting()
        {
            var joining = s_waiting.FindAll(member => member != null);
            s_waiting.Clear();
            joining.RemoveAll(member => IsRefused(member, () =>
            {
                member.Enter(_world, Untaken(member));
                _members[member.Id] = member;
            }));
            // A recipe without one of its needs would make something of nothing. One that is refused may be another's item.
            for (var refused = 1; refused > 0;)
            {
                refused = joining.RemoveAll(member => IsRefused(member, member.WriteStartingValues));
            }
            foreach (var member in joining)
            {
                // An earlier handler may have disabled it.
                if (!member.Id.IsNone)
                {
                    Works(member, member.OnJoined);
                }
            }
        }

        private static bool IsRefused(WileObject member, Action part)
        {
            var isRefused = !Works(member, part);
            if (isRefused)
            {
                member.Leave();
                s_refused.Add(member);
            }
            return isRefused;
        }

        /// <summary>What a load brought under its id or name, unless a component has that already.</summary>
        private ObjectId Untaken(WileObject member)
        {
            var hasOnlyName = member.SavedId.IsNone && member.wileName.Length > 0;
            var id = hasOnlyName ? _world.Runtime.TryFind(member.wileName) : member.SavedId;
            return _members.ContainsKey(id) ? default : id;
        }

        private void WritePositions(int count)
        {
            try
            {
                _world.Runtime.SetPositions(_movers.AsSpan(0, count), _positions.AsSpan(0, count));
            }
            catch (WileException)
            {
                for (var index = 0; index < count; index++)
                {
                    WriteAlone(_movers[index], _positions[index]);
                }
            }
        }

        private void WriteAlone(ObjectId id, Point at)
        {
            if (_world.Runtime.Contains(id))
            {
                Works(_members[id], () => _world.Runtime.SetPosition(id, at));
            }
            else
            {
                _lost.Add(_members[id]);
            }
        }
    }
}
