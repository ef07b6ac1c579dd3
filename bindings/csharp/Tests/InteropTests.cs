using System;
using System.Linq;
using System.Reflection;
using static Wile.Tests.Runner;

namespace Wile.Tests
{
    internal static class InteropTests
    {
        private static readonly Assembly s_library = typeof(Runtime).Assembly;
        private const BindingFlags Any =
            BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Static | BindingFlags.DeclaredOnly;

        public static void EveryValueHasItsName()
        {
            var names = Enum.GetValues(typeof(EventKind)).Cast<EventKind>().Select(it => (it.Name(), $"{it}"))
                .Concat(Enum.GetValues(typeof(Outcome)).Cast<Outcome>().Select(it => (it.Name(), $"{it}")))
                .Concat(Enum.GetValues(typeof(Reason)).Cast<Reason>().Select(it => (it.Name(), $"{it}")));
            foreach (var (name, own) in names)
            {
                Equal(name.Replace("_", "").ToUpperInvariant(), own.Replace("None", "").ToUpperInvariant());
            }
            Value number = 1.5;
            Equal((number.IsNumber, number.IsBool, $"{number} {(Value)true}"), (true, false, "1.5 true"));
        }

        public static void CallbacksMeetTheRulesOfIl2Cpp()
        {
            var callbacks = s_library.GetType("Wile.Callbacks")!.GetFields(Any)
                .Select(field => (Delegate)field.GetValue(null)!).ToList();
            Equal(callbacks.Count, 6);
            foreach (var callback in callbacks)
            {
                var mark = callback.Method.CustomAttributes.Single(it =>
                    it.AttributeType.Name == "MonoPInvokeCallbackAttribute");
                True(callback.Method.IsStatic && !callback.Method.IsGenericMethod);
                Equal(mark.ConstructorArguments[0].Value, callback.GetType());
            }
        }
    }
}
