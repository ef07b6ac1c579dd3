using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEditor;
using UnityEngine;

namespace Wile.Tests
{
    /// <summary>Sends components Unity's messages, in the order and on the occasions that its manual gives.</summary>
    internal sealed class Scene : IDisposable
    {
        private const BindingFlags Own = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

        private readonly List<Behaviour> _all = new();
        private readonly HashSet<Behaviour> _started = new();

        public Scene()
        {
            (Current, Time.timeScale, Application.streamingAssetsPath) = (this, 1, "bindings");
            UnityEngine.AI.NavMesh.MainThread = System.Threading.Thread.CurrentThread;
            Debug.Lines.Clear();
            AssetDatabase.Imported.Clear();
            Gui.Drawn.Clear();
            Initialize();
        }

        public static Scene? Current { get; private set; }

        public IEnumerable<T> All<T>() => _all.OfType<T>();

        /// <summary>Only the most derived method of that name gets it. What it throws is logged.</summary>
        public static void Send(object receiver, string message)
        {
            var methods = Lineage(receiver.GetType()).Select(type => type.GetMethod(message, Own | BindingFlags.Instance));
            try
            {
                methods.FirstOrDefault(method => method != null)?.Invoke(receiver, null);
            }
            catch (TargetInvocationException error)
            {
                Debug.Lines.Add($"unhandled in {message}: {error.InnerException}");
            }
        }

        public T Add<T>(float x, T first, params Behaviour[] others) where T : Behaviour
        {
            var owner = new GameObject { transform = { position = new Vector3(x, 0, 0) } };
            Array.ForEach(others.Prepend(first).ToArray(), component => Attach(owner, component));
            return first;
        }

        public T Attach<T>(GameObject owner, T component) where T : Component
        {
            component.gameObject = owner;
            owner.Components.Add(component);
            _all.Add((Behaviour)(Component)component);
            Send(component, "OnEnable");
            return component;
        }

        public void Play(int frames)
        {
            for (var frame = 0; frame < frames; frame++)
            {
                Time.unscaledTime += 0.25f;
                SendAll("Start", _all.Where(_started.Add).ToList());
                SendAll("Update", _all.OrderBy(it => it.GetType().GetCustomAttribute<DefaultExecutionOrder>()?.order ?? 0));
            }
        }

        public void Destroy(Behaviour component)
        {
            SendAll("OnDisable", new[] { component });
            Send(component, "OnDestroy");
            _all.Remove(component);
            component.gameObject.Components.Remove(component);
            component.IsDestroyed = true;
        }

        /// <summary>With scene and domain reload off, the same objects get the messages, and keep every field.</summary>
        public void StopAndPlayAgain()
        {
            SendAll("OnDisable", _all);
            _all.ForEach(component => Send(component, "OnDestroy"));
            _started.Clear();
            Initialize();
            SendAll("OnEnable", _all);
        }

        /// <summary>Fields that Unity can serialize are kept, private ones too. All others start afresh.</summary>
        public void Recompile()
        {
            AssemblyReloadEvents.Raise();
            SendAll("OnDisable", _all);
            foreach (var component in _all)
            {
                var fresh = Activator.CreateInstance(component.GetType());
                var scripts = Lineage(component.GetType()).Where(type => type.Namespace?.StartsWith("UnityEngine", StringComparison.Ordinal) != true);
                var fields = scripts.SelectMany(type => type.GetFields(Own | BindingFlags.Instance));
                foreach (var field in fields.Where(it => it.IsInitOnly || it.IsNotSerialized || !IsSerializable(it.FieldType)))
                {
                    field.SetValue(component, field.GetValue(fresh));
                }
            }
            foreach (var field in Package().SelectMany(type => type.GetFields(Own | BindingFlags.Static)))
            {
                (field.GetValue(null) as IList)?.Clear();
                if (!field.IsInitOnly && !field.IsLiteral)
                {
                    field.SetValue(null, null);
                }
            }
            SendAll("OnEnable", _all);
        }

        public void Dispose() => _all.ToList().ForEach(Destroy);

        private static IEnumerable<Type> Package() =>
            typeof(Scene).Assembly.GetTypes().Where(type => type.Namespace == "Wile.Unity" && !type.IsNested);

        private static void Initialize() => Package().SelectMany(type => type.GetMethods(Own | BindingFlags.Static))
            .Where(method => method.IsDefined(typeof(RuntimeInitializeOnLoadMethodAttribute))).ToList()
            .ForEach(method => method.Invoke(null, null));

        private static IEnumerable<Type> Lineage(Type? type) =>
            type == null ? Array.Empty<Type>() : Lineage(type.BaseType).Prepend(type);

        private static bool IsSerializable(Type type) =>
            type.IsArray ? IsSerializable(type.GetElementType())
            : type.IsGenericType ? type.GetGenericTypeDefinition() == typeof(List<>) && IsSerializable(type.GenericTypeArguments[0])
            : type.IsPrimitive || type.IsEnum || type == typeof(string) || type == typeof(Vector3)
                || typeof(UnityEngine.Object).IsAssignableFrom(type) || type.IsSerializable && type.Assembly == typeof(Scene).Assembly;

        private static void SendAll(string message, IEnumerable<Behaviour> components)
        {
            foreach (var component in components.ToList().Where(component => component.isActiveAndEnabled))
            {
                Send(component, message);
            }
        }
    }
}
