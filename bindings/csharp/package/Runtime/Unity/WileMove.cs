#nullable enable
using System;
using UnityEngine;
using UnityEngine.AI;

namespace Wile.Unity
{
    /// <summary>Performs a move: with the <c>NavMeshAgent</c> beside it, or else in a straight line.</summary>
    public class WileMove : WileAction
    {
        private const float Slack = 0.1f;

        /// <summary>For a straight line. A <c>NavMeshAgent</c> has its own.</summary>
        [Tooltip("For a straight line. A NavMeshAgent has its own"), Min(0)]
        public float speed = 3;

        private NavMeshAgent? _walker;

        // Among walls the destination may lie inside one, and Wile ends the move once the target is in range.
        private Vector3 Goal => Step.Beyond > 0 ? Step.Destination : Step.Target.At;

        /// <inheritdoc/>
        protected override void OnBegin()
        {
            _walker = TryGetComponent<NavMeshAgent>(out var walker) && walker.isActiveAndEnabled ? walker : null;
            OnRetarget();
        }

        /// <inheritdoc/>
        protected override void OnRetarget()
        {
            if (_walker != null && !(_walker.isOnNavMesh && _walker.SetDestination(Goal)))
            {
                Finish(Report.Failure);
            }
        }

        /// <inheritdoc/>
        protected override void OnEnd(Outcome outcome)
        {
            if (_walker != null && _walker.isOnNavMesh)
            {
                _walker.ResetPath();
            }
        }

        /// <summary>Unity's message. An override must call it.</summary>
        protected virtual void Update()
        {
            if (IsRunning && _walker == null)
            {
                transform.position = Vector3.MoveTowards(transform.position, Step.Destination, speed * Time.deltaTime);
                if (Vector3.Distance(transform.position, Step.Destination) < 0.001f)
                {
                    Finish();
                }
            }
            else if (IsRunning && !_walker!.isOnNavMesh)
            {
                Finish(Report.Failure);
            }
            else if (IsRunning && !_walker!.pathPending && _walker.remainingDistance <= _walker.stoppingDistance + Slack)
            {
                var (at, goal) = (transform.position, Goal);
                at.y = goal.y;
                var range = Math.Max(Step.Beyond > 0 ? 0 : Step.Within, _walker.stoppingDistance);
                Finish(Vector3.Distance(at, goal) <= range + Slack ? Report.Success : Report.Failure);
            }
        }
    }
}
