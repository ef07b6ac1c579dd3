#nullable enable
using System;
using System.IO;
using UnityEngine;

namespace Wile.Unity
{
    /// <summary>
    /// Runs Wile for a scene, unless <c>Time.timeScale</c> is 0. Agents and objects find it by themselves, and may be
    /// enabled before it.
    /// </summary>
    [DefaultExecutionOrder(-100), DisallowMultipleComponent]
    public class WileRuntime : MonoBehaviour
    {
        private const float SecondsBetweenTries = 1;

        /// <summary>The domain: a <c>.toml</c> asset. Another, or a change to its files, is a reload.</summary>
        [Tooltip("The domain: a .toml asset. Another, or a change to its files, is a reload")]
        public WileDomain? domain;

        /// <summary>With no asset, a file under StreamingAssets, which players can mod. Not on Android or the web.</summary>
        [Tooltip("With no asset, a file under StreamingAssets, which players can mod. Not on Android or the web")]
        public string domainFile = "domain.toml";

        /// <summary>Work for each frame, or 0 for no limit.</summary>
        [Tooltip("Work for each frame, or 0 for no limit"), Min(0)]
        public int budget;

        /// <summary>In the editor and in development builds, serves the debugger from the start.</summary>
        [Tooltip("In the editor and in development builds, serves the debugger from the start")]
        public bool serveDebugger;

        private static WileRuntime? s_current;
        private Roster? _members;
        private Runtime? _runtime;
        // The save that bridges a recompilation. Unity keeps private arrays through one.
        private byte[] _carried = Array.Empty<byte>();
        [NonSerialized] private string? _stamp, _complaint, _debuggerUrl;
        [NonSerialized] private float _nextTry;
        [NonSerialized] private int _givenBudget;

        /// <summary>
        /// Raised with each new <c>Runtime</c>, before its first tick. Subscribe in <c>OnEnable</c> and set its
        /// callbacks here, and they outlast a recompilation in Play.
        /// </summary>
        public event Action<Runtime>? Opened;

        /// <summary>Raised after a load.</summary>
        internal event Action? Loaded;

        /// <summary>Every call of Wile's. The domain is loaded when this is first read.</summary>
        public Runtime Runtime => _runtime ?? Open();

        /// <summary>Whether it has loaded a domain.</summary>
        public bool IsOpen => _runtime is not null;

        internal Roster Members => _members ??= new Roster(this);

        private string? Stamp => domain != null ? domain.stamp : null;

        private string DomainPath => domain != null && domain.paths.Count > 0
            ? domain.paths[0]
            : Path.Combine(Application.streamingAssetsPath, domainFile);

        /// <summary>The component of an agent or an object, or null.</summary>
        public WileObject? Find(ObjectId id) => Members.Find(id);

        /// <summary>
        /// Loads a save, and lists what it could not keep. In the next update each component joins again, and takes
        /// over what the save has under its <c>SavedId</c> or its <c>wileName</c>.
        /// </summary>
        public Reloaded Load(ReadOnlySpan<byte> save)
        {
            var dropped = Runtime.Load(save);
            Members.SendAllBack(keepIds: false);
            Loaded?.Invoke();
            return dropped;
        }

        /// <summary>Starts a job with members of your choosing. The target may be null.</summary>
        public TeamId StartJob(string job, WileObject? target, params (string Role, WileAgent Agent)[] members)
        {
            var names = Runtime.Domain;
            Members.Admit();
            return Runtime.StartJob(names.Job(job), target != null ? WileObject.IdOf(target, job) : default,
                Array.ConvertAll(members, member => (names.Role(member.Role), member.Agent.Agent)));
        }

        /// <summary>Serves the debugger on a loopback port, if it does not yet, and gives the page's address.</summary>
        public string StartDebugger()
        {
            if (_debuggerUrl is null)
            {
                _debuggerUrl = Runtime.StartDebugger();
                if (File.Exists(DomainPath))
                {
                    Roster.Works(this, () => Runtime.EditInDebugger(Path.GetFullPath(DomainPath)));
                }
            }
            return _debuggerUrl;
        }

        /// <summary>Loads <c>domain</c>, or else <c>domainFile</c>.</summary>
        protected virtual Domain LoadDomain() =>
            domain != null ? domain.Load()
            : DomainPath.Contains("://")
                ? throw new NotSupportedException("StreamingAssets is no folder here, so give the WileRuntime a domain asset.")
                : Domain.Load(DomainPath);

        /// <summary>For a fact that is read before the next update.</summary>
        internal static void AdmitNow()
        {
            if (s_current != null && s_current.TryOpen())
            {
                s_current.Members.Admit();
            }
        }

        /// <summary>Unity's message. An override must call it.</summary>
        protected virtual void OnEnable() => s_current = this;

        /// <summary>Unity's message. An override must call it.</summary>
        protected virtual void Update()
        {
            if (!TryOpen())
            {
                return;
            }
            var runtime = Runtime;
            if (Stamp != _stamp)
            {
                Reload();
            }
            if (budget != _givenBudget)
            {
                runtime.SetBudget(_givenBudget = budget);
            }
            Members.Admit();
            Members.Follow();
            var speed = runtime.UpdateDebugger();
            try
            {
                if (speed > 0 && Time.timeScale > 0)
                {
                    runtime.Tick(Time.deltaTime * speed);
                }
            }
            catch (Exception error)
            {
                // A callback threw it, and the tick went on.
                Debug.LogException(error, this);
            }
            Deliver(runtime);
        }

        /// <summary>Unity's message. An override must call it.</summary>
        protected virtual void OnDestroy()
        {
            Close(keepIds: false);
            s_current = ReferenceEquals(s_current, this) ? null : s_current;
        }

        private void Deliver(Runtime runtime)
        {
            foreach (ref readonly var happening in runtime.TakeEvents())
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

        /// <summary>A domain with mistakes is reported once, and tried until it is mended.</summary>
        private bool TryOpen()
        {
            if (_runtime is null && (Time.unscaledTime >= _nextTry || Stamp != _stamp))
            {
                try
                {
                    Open();
                }
                catch (Exception error)
                {
                    _nextTry = Time.unscaledTime + SecondsBetweenTries;
                    if (error.Message != _complaint)
                    {
                        Debug.LogError(_complaint = error.Message, this);
                    }
                }
            }
            return _runtime is not null;
        }

        private Runtime Open()
        {
            _stamp = Stamp;
            using var loaded = LoadDomain();
            var (runtime, carried) = (new Runtime(loaded), _carried);
            (_runtime, _carried, _complaint) = (runtime, Array.Empty<byte>(), null);
            runtime.SetBudget(_givenBudget = budget);
            if (carried.Length > 0)
            {
                runtime.Load(carried);
            }
#if UNITY_EDITOR
            UnityEditor.AssemblyReloadEvents.beforeAssemblyReload += Carry;
#endif
            Roster.RetryRefused();
            Roster.Works(this, () => Opened?.Invoke(runtime));
            if (serveDebugger && Debug.isDebugBuild)
            {
                Roster.Works(this, () => Debug.Log($"Wile's debugger is at {StartDebugger()}", this));
            }
            return runtime;
        }

        /// <summary>If the new version has mistakes, the old one goes on.</summary>
        private void Reload()
        {
            _stamp = Stamp;
            Roster.Works(this, () =>
            {
                using var loaded = LoadDomain();
                foreach (var loss in Runtime.Reload(loaded).Dropped)
                {
                    Debug.LogWarning($"Wile reloaded, and {loss}", this);
                }
                Roster.RetryRefused();
            });
        }

#if UNITY_EDITOR
        /// <summary>This comes before any <c>OnDisable</c>, which would take each member out.</summary>
        private void Carry()
        {
            _carried = Runtime.Save();
            Close(keepIds: true);
            Debug.Log("Wile goes on after the recompilation. Callbacks are lost unless they are set in `Opened`.", this);
        }
#endif

        /// <summary>With scene reload off, the next Play has this same object, so nothing may be left of this one.</summary>
        private void Close(bool keepIds)
        {
#if UNITY_EDITOR
            UnityEditor.AssemblyReloadEvents.beforeAssemblyReload -= Carry;
#endif
            Members.SendAllBack(keepIds);
            _runtime?.Dispose();
            (_runtime, _debuggerUrl, _complaint, _nextTry) = (null, null, null, 0);
            _carried = keepIds ? _carried : Array.Empty<byte>();
        }
    }
}
