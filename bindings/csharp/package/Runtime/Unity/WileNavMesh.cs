#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.AI;

namespace Wile.Unity
{
    /// <summary>
    /// Answers the paths of the runtime beside it from the NavMesh, on the main thread, after each tick. Call
    /// <c>Runtime.MapChanged</c> when a door opens or the mesh is built again.
    /// </summary>
    [DefaultExecutionOrder(-99), DisallowMultipleComponent, RequireComponent(typeof(WileRuntime))]
    public sealed class WileNavMesh : MonoBehaviour
    {
        // For the rounding of a mesh's edges.
        private const float Slack = 0.05f;

        /// <summary>The most paths to find in one frame. The rest wait.</summary>
        [Tooltip("The most paths to find in one frame. The rest wait"), Min(1)]
        public int pathsPerFrame = 32;

        /// <summary>How far above or below the mesh an agent's or a target's origin may be.</summary>
        [Tooltip("How far above or below the mesh an agent's or a target's origin may be"), Min(0)]
        public float height = 2;

        private readonly Queue<PathQuestion> _open = new();
        [NonSerialized] private Vector3[] _corners = new Vector3[64];
        private NavMeshPath? _path;
        private WileRuntime? _world;

        private void OnEnable()
        {
            _world = GetComponent<WileRuntime>();
            _world.Opened += Serve;
            _world.Loaded += _open.Clear;
            if (_world.IsOpen)
            {
                Serve(_world.Runtime);
            }
        }

        private void OnDisable()
        {
            _world!.Opened -= Serve;
            _world.Loaded -= _open.Clear;
            if (_world.IsOpen)
            {
                while (_open.Count > 0)
                {
                    _world.Runtime.AnswerPath(_open.Dequeue().Id, PathAnswer.NotYet);
                }
                _world.Runtime.SetPathsLater(false);
            }
            _open.Clear();
        }

        private void Update()
        {
            if (!_world!.IsOpen)
            {
                return;
            }
            foreach (ref readonly var question in _world.Runtime.TakePathQuestions())
            {
                _open.Enqueue(question);
            }
            for (var left = pathsPerFrame; left > 0 && _open.Count > 0; left--)
            {
                var question = _open.Dequeue();
                _world.Runtime.AnswerPath(question.Id, Answer(question));
            }
        }

        private void Serve(Runtime runtime)
        {
            _open.Clear();
            runtime.SetPathsLater(true);
        }

        private PathAnswer Answer(in PathQuestion question)
        {
            var (from, to, within) = ((Vector3)question.From, (Vector3)question.To.At, (float)question.Within);
            var filter = new NavMeshQueryFilter { areaMask = NavMesh.AllAreas };
            var asker = _world!.Find(question.Agent);
            if (asker != null && asker.TryGetComponent<NavMeshAgent>(out var walker))
            {
                (filter.areaMask, filter.agentTypeID) = (walker.areaMask, walker.agentTypeID);
            }
            _path ??= new NavMeshPath();
            if (!NavMesh.SamplePosition(from, out var start, height, filter)
                || !NavMesh.SamplePosition(to, out var end, within + height, filter)
                || !NavMesh.CalculatePath(start.position, end.position, filter, _path))
            {
                return PathAnswer.NoWay;
            }
            int count;
            while ((count = _path.GetCornersNonAlloc(_corners)) == _corners.Length)
            {
                _corners = new Vector3[2 * count];
            }
            if (count == 0)
            {
                return PathAnswer.NoWay;
            }
            // The agent keeps its height above the mesh, and a target just above or below the end counts as reached.
            var last = _corners[count - 1];
            for (var index = 0; index < count; index++)
            {
                _corners[index].y += from.y - start.position.y;
            }
            last.y = Math.Abs(to.y - last.y) <= height ? to.y : last.y;
            _corners[count++] = last;
            // A partial path ends at the nearest spot that can be reached.
            var isThere = question.AwayFrom is { } threat
                ? Vector3.Distance(last, threat) >= Vector3.Distance(to, threat) - Slack
                : Vector3.Distance(last, to) <= within + Slack;
            return isThere ? question.Along(_corners.AsSpan(0, count)) : PathAnswer.NoWay;
        }
    }
}
