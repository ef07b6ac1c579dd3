// A stand-in for Unity's navigation. The mesh is flat, at y = 0. A wall along x = 5 has a gap at z = 20, and
// nothing past x = -30 can be reached.

using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;

namespace UnityEngine.AI
{
    public struct NavMeshHit { public Vector3 position { get; set; } }

    public struct NavMeshQueryFilter
    {
        public int areaMask { get; set; }
        public int agentTypeID { get; set; }
    }

    public sealed class NavMeshPath
    {
        internal List<Vector3> Corners { get; set; } = new();

        public int GetCornersNonAlloc(Vector3[] results)
        {
            var count = Math.Min(results.Length, Corners.Count);
            Corners.CopyTo(0, results, 0, count);
            return count;
        }
    }

    public static class NavMesh
    {
        public const int AllAreas = -1;

        internal static Thread? MainThread { get; set; }

        public static bool SamplePosition(Vector3 sourcePosition, out NavMeshHit hit, float maxDistance, NavMeshQueryFilter filter)
        {
            hit = new NavMeshHit { position = new Vector3(sourcePosition.x, 0, sourcePosition.z) };
            return Math.Abs(sourcePosition.y) <= maxDistance;
        }

        /// <summary>It is true for a partial path too.</summary>
        public static bool CalculatePath(Vector3 sourcePosition, Vector3 targetPosition, NavMeshQueryFilter filter, NavMeshPath path)
        {
            path.Corners = Thread.CurrentThread == MainThread ? Route(sourcePosition, targetPosition)
                : throw new InvalidOperationException("CalculatePath can only be called from the main thread.");
            return true;
        }

        internal static List<Vector3> Route(Vector3 from, Vector3 to)
        {
            var end = new Vector3(Math.Max(to.x, -30), from.y, to.z);
            return from.x < 5 == to.x < 5 ? new() { from, end } : new() { from, new(5, from.y, 20), end };
        }
    }

    public sealed class NavMeshAgent : Behaviour
    {
        private List<Vector3> _route = new();

        public int areaMask { get; set; } = NavMesh.AllAreas;
        public int agentTypeID { get; set; }
        public float stoppingDistance { get; set; }
        public bool isOnNavMesh => enabled;
        public bool pathPending { get; private set; }

        public float remainingDistance =>
            pathPending ? 0 : _route.Prepend(transform.position).Zip(_route, Vector3.Distance).Sum();

        public bool SetDestination(Vector3 target)
        {
            (_route, pathPending) = (NavMesh.Route(transform.position, target).Skip(1).ToList(), true);
            return true;
        }

        public void ResetPath() => _route.Clear();

        private void Update()
        {
            if (!pathPending && _route.Count > 0)
            {
                transform.position = Vector3.MoveTowards(transform.position, _route[0], 3.5f * Time.deltaTime);
                _route.RemoveAll(corner => corner.Equals(transform.position));
            }
            pathPending = false;
        }
    }
}
