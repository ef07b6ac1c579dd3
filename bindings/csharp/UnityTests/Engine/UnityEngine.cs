// A stand-in for the few parts of Unity that the package uses, with the signatures that Unity's scripting reference gives.

using System;
using System.Collections.Generic;
using System.Linq;

namespace AOT
{
    [AttributeUsage(AttributeTargets.Method)]
    public sealed class MonoPInvokeCallbackAttribute : Attribute { public MonoPInvokeCallbackAttribute(Type type) { } }
}

#pragma warning disable CA1018, CA1710
namespace UnityEngine
{
    public sealed class DefaultExecutionOrder : Attribute { public DefaultExecutionOrder(int order) { } }
    public sealed class DisallowMultipleComponent : Attribute { }
    public sealed class RequireComponent : Attribute { public RequireComponent(Type requiredComponent) { } }
    public sealed class TooltipAttribute : Attribute { public TooltipAttribute(string tooltip) { } }
    public sealed class MinAttribute : Attribute { public MinAttribute(float min) { } }

    // Its name clashes with Wile's, as the real one does.
    public sealed class Event { }

    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);

        public readonly bool Equals(Vector3 other) => x == other.x && y == other.y && z == other.z;

        public static float Distance(Vector3 a, Vector3 b) =>
            System.Numerics.Vector3.Distance(new(a.x, a.y, a.z), new(b.x, b.y, b.z));

        public static Vector3 MoveTowards(Vector3 current, Vector3 target, float maxDistanceDelta)
        {
            var share = Math.Min(1, maxDistanceDelta / Distance(current, target));
            float Axis(float from, float to) => from + (to - from) * share;
            return new(Axis(current.x, target.x), Axis(current.y, target.y), Axis(current.z, target.z));
        }
    }

    public sealed class Transform
    {
        public Vector3 position { get; set; }

        internal List<MonoBehaviour> Components { get; } = new();
    }

    public class MonoBehaviour
    {
        public string name { get; set; } = "";
        public bool enabled { get; set; } = true;
        public Transform transform { get; internal set; } = new();

        public void GetComponents<T>(List<T> results)
        {
            results.Clear();
            results.AddRange(transform.Components.OfType<T>());
        }
    }

    public static class Time { public static float deltaTime => 0.25f; }
    public static class Application { public static string streamingAssetsPath => "bindings"; }

    public static class Debug
    {
        public static bool isDebugBuild => true;

        internal static List<string> Lines { get; } = new();

        public static void Log(object message, MonoBehaviour context) => Lines.Add($"{message}");
        public static void LogError(object message, MonoBehaviour context) => Lines.Add($"{message}");
        public static void LogException(Exception exception, MonoBehaviour context) => Lines.Add(exception.Message);
    }
}
