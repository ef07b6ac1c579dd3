using UnityEngine;
using Wile.Unity;

namespace Wile.Samples
{
    /// <summary>Swings for two seconds. Wile then adds the log.</summary>
    public sealed class Chop : WileAction
    {
        private float _elapsed;

        protected override void OnBegin() => _elapsed = 0;

        protected override void OnEnd(Outcome outcome) => transform.eulerAngles = default;

        private void Update()
        {
            if (!IsRunning) return;
            _elapsed += Time.deltaTime;
            transform.eulerAngles = new Vector3(20 * Mathf.Sin(10 * _elapsed), 0, 0);
            if (_elapsed > 2) Finish();
        }
    }
}
