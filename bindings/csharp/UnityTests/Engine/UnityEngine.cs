// A stand-in for the parts of Unity that the package uses, with the signatures and behaviour that Unity's manual gives.

using System;
using System.Collections.Generic;
using System.Linq;
using Wile.Tests;

namespace AOT
{
    [AttributeUsage(AttributeTargets.Method)]
    public sealed class MonoPInvokeCallbackAttribute : Attribute { public MonoPInvokeCallbackAttribute(Type type) { } }
}

#pragma warning disable CA1018, CA1710, CA1720
namespace UnityEngine
{
    public sealed class DefaultExecutionOrder : Attribute
    {
        public DefaultExecutionOrder(int order) => this.order = order;

        public int order { get; }
    }

    public sealed class DisallowMultipleComponent : Attribute { }
    public sealed class RequireComponent : Attribute { public RequireComponent(Type requiredComponent) { } }
    public sealed class SerializeField : Attribute { }
    public sealed class HideInInspector : Attribute { }
    public abstract class PropertyAttribute : Attribute { }
    public sealed class TooltipAttribute : PropertyAttribute { public TooltipAttribute(string tooltip) { } }
    public sealed class MinAttribute : PropertyAttribute { public MinAttribute(float min) { } }
    public enum RuntimeInitializeLoadType { SubsystemRegistration }
    public enum PrimitiveType { Sphere, Capsule, Cylinder }
    public enum EventType { Layout, Repaint }

    public sealed class RuntimeInitializeOnLoadMethodAttribute : Attribute
    {
        public RuntimeInitializeOnLoadMethodAttribute(RuntimeInitializeLoadType loadType) { }
    }

    // Its name clashes with Wile's, as the real one does.
    public sealed class Event
    {
        public static Event current { get; } = new();
        public EventType type { get; set; }
    }

    public struct Rect { }

    public sealed class GUIContent
    {
        public GUIContent(string text) => this.text = text;

        public string text { get; }
    }

    public sealed class GUIStyle { }

    public static class GUILayout
    {
        public static bool Button(string text) => UnityEditor.Gui.Control(text, false);
    }

    public static class Mathf { public static float Sin(float f) => MathF.Sin(f); }

    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);

        public readonly bool Equals(Vector3 other) => x == other.x && y == other.y && z == other.z;

        public static float Distance(Vector3 a, Vector3 b) =>
            System.Numerics.Vector3.Distance(new(a.x, a.y, a.z), new(b.x, b.y, b.z));

        public static Vector3 MoveTowards(Vector3 current, Vector3 target, float maxDistanceDelta)
        {
            var share = Distance(current, target) <= maxDistanceDelta ? 1 : maxDistanceDelta / Distance(current, target);
            float Axis(float from, float to) => from + (to - from) * share;
            return new(Axis(current.x, target.x), Axis(current.y, target.y), Axis(current.z, target.z));
        }
    }

    /// <summary>One that is destroyed equals null, though <c>?.</c> and <c>is</c> do not see that.</summary>
    public class Object
    {
        public virtual string name { get; set; } = "";

        internal bool IsDestroyed { get; set; }

        public static bool operator ==(Object? x, Object? y) => ReferenceEquals(Living(x), Living(y));
        public static bool operator !=(Object? x, Object? y) => !(x == y);
        public override bool Equals(object? obj) => ReferenceEquals(this, obj);
        public override int GetHashCode() => base.GetHashCode();

        private static Object? Living(Object? it) => it is { IsDestroyed: false } ? it : null;
    }

    public class ScriptableObject : Object
    {
        public static T CreateInstance<T>() where T : ScriptableObject => Activator.CreateInstance<T>();
    }

    public sealed class GameObject : Object
    {
        public GameObject() => transform = new Transform { gameObject = this };

        public Transform transform { get; }

        internal List<Component> Components { get; } = new();

        public static GameObject CreatePrimitive(PrimitiveType type) => new();

        /// <summary><c>OnEnable</c> has run by the time that it returns.</summary>
        public T AddComponent<T>() where T : Component => Scene.Current!.Attach(this, Activator.CreateInstance<T>());
    }

    public class Component : Object
    {
        private GameObject _owner = null!;

        public GameObject gameObject
        {
            get => IsDestroyed ? throw new InvalidOperationException("The object has been destroyed.") : _owner;
            internal set => _owner = value;
        }

        public Transform transform => gameObject.transform;

        public override string name => gameObject.name;

        public T GetComponent<T>() => gameObject.Components.OfType<T>().FirstOrDefault();

        public bool TryGetComponent<T>(out T component) => (component = GetComponent<T>()) is not null;

        public void GetComponents<T>(List<T> results)
        {
            results.Clear();
            results.AddRange(gameObject.Components.OfType<T>());
        }
    }

    public sealed class Transform : Component
    {
        public Vector3 position { get; set; }
        public Vector3 eulerAngles { get; set; }
    }

    public class Behaviour : Component
    {
        private bool _enabled = true;

        public bool enabled
        {
            get => _enabled;
            set
            {
                if (_enabled != value)
                {
                    _enabled = value;
                    Scene.Send(this, value ? "OnEnable" : "OnDisable");
                }
            }
        }

        public bool isActiveAndEnabled => enabled && !IsDestroyed;
    }

    public class MonoBehaviour : Behaviour { }

    public static class Time
    {
        public static float timeScale { get; set; } = 1;
        public static float deltaTime => 0.25f * timeScale;
        public static float unscaledTime { get; internal set; }
    }

    public static class Application
    {
        public static string streamingAssetsPath { get; internal set; } = "";
        public static bool isPlaying => true;

        public static void OpenURL(string url) => Debug.Lines.Add($"opened {url}");
    }

    public static class Debug
    {
        public static bool isDebugBuild => true;

        internal static List<string> Lines { get; } = new();

        public static void Log(object message, Object context) => Lines.Add($"{message}");
        public static void LogWarning(object message, Object context) => Lines.Add($"{message}");
        public static void LogError(object message, Object context) => Lines.Add($"{message}");
        public static void LogException(Exception exception, Object context) => Lines.Add(exception.Message);
    }
}
