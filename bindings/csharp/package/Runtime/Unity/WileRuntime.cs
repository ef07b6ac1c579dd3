#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using UnityEngine;

namespace Wile.Unity
{
    /// <summary>
    /// Runs Wile for a scene. Agents and objects find it by themselves, and may be enabled before it.
    /// </summary>
    [DefaultExecutionOrder(-100), DisallowMultipleComponent]
    public class WileRuntime : MonoBehaviour
    {
        /// <summary>The domain's file, under StreamingAssets.</summary>
        [Tooltip("The domain's file, under StreamingAssets")]
        public string domainFile = "domain.toml";

        /// <summary>Work for each frame, or 0 for no limit.</summary>
        [Tooltip("Work for each frame, or 0 for no limit"), Min(0)]
        public int budget;

        /// <summary>
        /// In the editor and in development builds, serves the debugger and reloads the file when it changes.
        /// </summary>
        [Tooltip("In the editor and in development builds, serves the debugger and reloads the file when it changes")]
        public bool serveDebugger;

        private static readonly List<WileObject> s_waiting = new();
        private readonly Dictionary<ObjectId, WileObject> _members = new();
        private ObjectId[] _movers = Array.Empty<ObjectId>();
        private Point[] _positions = Array.Empty<Point>();
        private Runtime? _runtime;

        /// <summary>Every call of Wile's. The domain is loaded when this is first read.</summary>
        public Runtime Runtime => _runtime ??= Open();

        /// <summary>The component of an agent or an object, or null.</summary>
        public WileObject? Find(ObjectId id) => _members.TryGetValue(id, out var member) ? member : null;

        /// <summary>
        /// Loads a save, and lists what it could not keep. In the next update each component joins again, and takes
        /// over what the save has under its <c>SavedId</c> or its <c>wileName</c>.
        /// </summary>
        public Reloaded Load(ReadOnlySpan<byte> save)
        {
            var dropped = Runtime.Load(save);
            SendAllBack();
            return dropped;
        }

        /// <summary>
        /// Loads <c>domainFile</c>. On Android and the web StreamingAssets is no folder, so override this.
        /// </summary>
        protected virtual Domain LoadDomain() => Domain.Load(DomainPath);

        private string DomainPath => Path.Combine(Application.streamingAssetsPath, domainFile);

        /// <summary>What a load brought under this id or name, unless a component has it already.</summary>
        internal ObjectId FindUntaken(ObjectId savedId, string wileName)
        {
            var id = savedId.IsNone && wileName.Length > 0 ? Runtime.TryFind(wileName) : savedId;
            return _members.ContainsKey(id) ? default : id;
        }

        internal static void Join(WileObject member) => s_waiting.Add(member);

        internal static void StopWaiting(WileObject member) => s_waiting.Remove(member);

        internal void Leave(ObjectId id)
        {
            if (_members.Remove(id))
            {
                _runtime?.Remove(id);
            }
        }

        /// <summary>Unity's message. An override must call it.</summary>
        protected virtual void Update()
        {
            // A domain with mistakes is reported once, not in every frame.
            if (_runtime is null)
            {
                enabled = false;
                _runtime = Open();
                enabled = true;
            }
            Admit();
            WritePositions();
            var speed = _runtime.UpdateDebugger();
            if (speed > 0)
            {
                _runtime.Tick(Time.deltaTime * speed);
            }
            foreach (ref readonly var happening in _runtime.TakeEvents())
            {
                try
                {
                    (Find(happening.Agent) as WileAgent)?.Receive(happening);
                }
                catch (Exception error)
                {
                    // One agent's fault must not cost the others their events.
                    Debug.LogException(error, this);
                }
            }
        }

        /// <summary>Unity's message. An override must call it.</summary>
        protected virtual void OnDestroy()
        {
            SendAllBack();
            _runtime?.Dispose();
        }

        private void SendAllBack()
        {
            // With the list cleared first, leaving removes nothing from the runtime.
            var members = new List<WileObject>(_members.Values);
            _members.Clear();
            s_waiting.InsertRange(0, members);
            members.ForEach(member => member.Leave());
        }

        private Runtime Open()
        {
            using var domain = LoadDomain();
            var runtime = new Runtime(domain);
            runtime.SetBudget(budget);
            if (serveDebugger && Debug.isDebugBuild)
            {
                Debug.Log($"Wile's debugger is at {runtime.StartDebugger()}", this);
                if (File.Exists(DomainPath))
                {
                    runtime.EditInDebugger(DomainPath);
                }
            }
            return runtime;
        }

        private void Admit()
        {
            // One that joins may enable others.
            while (s_waiting.Count > 0)
            {
                AdmitWaiting();
            }
        }

        /// <summary>All get their ids first, as an entry or a handler of <c>Joined</c> may name a later one.</summary>
        private void AdmitWaiting()
        {
            var joining = new List<WileObject>(s_waiting);
            s_waiting.Clear();
            joining.RemoveAll(member => !Works(member, () => _members[member.Enter(this)] = member));
            // One that is refused may be another's item.
            for (var refused = 1; refused > 0;)
            {
                refused = joining.RemoveAll(LeavesForItsEntries);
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

        /// <summary>A recipe without one of its needs would make something of nothing.</summary>
        private static bool LeavesForItsEntries(WileObject member)
        {
            var isRefused = !Works(member, member.WriteStartingEntries);
            if (isRefused)
            {
                member.Leave();
            }
            return isRefused;
        }

        private static bool Works(WileObject member, Action part)
        {
            try
            {
                part();
                return true;
            }
            catch (Exception error)
            {
                Debug.LogException(error, member);
                return false;
            }
        }

        private void WritePositions()
        {
            if (_movers.Length < _members.Count)
            {
                (_movers, _positions) = (new ObjectId[2 * _members.Count], new Point[2 * _members.Count]);
            }
            var count = 0;
            foreach (var member in _members.Values)
            {
                if (member.HasMoved(out var at))
                {
                    (_movers[count], _positions[count++]) = (member.Id, at);
                }
            }
            Runtime.SetPositions(_movers.AsSpan(0, count), _positions.AsSpan(0, count));
        }
    }
}
