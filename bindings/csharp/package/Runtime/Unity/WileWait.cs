#nullable enable
using UnityEngine;

namespace Wile.Unity
{
    /// <summary>An action that succeeds after a time. With <c>*</c> as its name, it stands in for all that have no script yet.</summary>
    public class WileWait : WileAction
    {
        /// <summary>How long each run or task takes.</summary>
        [Tooltip("How long each run or task takes"), Min(0)]
        public float seconds = 1;

        private float _elapsed;

        /// <inheritdoc/>
        protected override void OnBegin() => _elapsed = 0;

        /// <summary>Unity's message. An override must call it.</summary>
        protected virtual void Update()
        {
            if (IsRunning && (_elapsed += Time.deltaTime) >= seconds)
            {
                Finish();
            }
        }
    }
}
