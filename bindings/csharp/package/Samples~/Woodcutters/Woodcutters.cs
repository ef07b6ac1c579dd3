#nullable enable
using UnityEngine;
using Wile.Unity;

namespace Wile.Samples
{
    /// <summary>Builds from primitives what a game would lay out in its scene.</summary>
    public sealed class Woodcutters : MonoBehaviour
    {
        public WileDomain? domain;

        private void Start()
        {
            gameObject.AddComponent<WileRuntime>().domain = domain;
            Make(PrimitiveType.Sphere, "Fire", 0, 2).AddComponent<WileObject>().kind = "fire";
            for (var index = 0; index < 3; index++)
            {
                Make(PrimitiveType.Cylinder, $"Tree {index}", 6 * index - 6, 10).AddComponent<WileObject>().kind = "tree";
                var woodcutter = Make(PrimitiveType.Capsule, $"Woodcutter {index}", 3 * index - 3, -2);
                woodcutter.AddComponent<WileAgent>()["logs"] = index;
                woodcutter.AddComponent<WileMove>().action = "walk";
                woodcutter.AddComponent<Chop>().action = "chop";
                woodcutter.AddComponent<WileWait>().action = "*";
            }
        }

        private static GameObject Make(PrimitiveType shape, string title, float x, float z)
        {
            var made = GameObject.CreatePrimitive(shape);
            (made.name, made.transform.position) = (title, new Vector3(x, 0, z));
            return made;
        }
    }
}
