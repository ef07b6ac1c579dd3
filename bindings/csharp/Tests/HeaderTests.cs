using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;
using static Wile.Tests.Runner;

namespace Wile.Tests
{
    /// <summary>The imports are written by hand, so these hold them to the generated header.</summary>
    internal static class HeaderTests
    {
        private static readonly string s_header =
            Regex.Replace(File.ReadAllText("crates/wile-c/include/wile.h"), "//.*", "");
        private static readonly Assembly s_library = typeof(Runtime).Assembly;
        private const BindingFlags Any =
            BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Static | BindingFlags.DeclaredOnly;

        public static void EveryFunctionIsImportedWithItsArguments()
        {
            var declared = Regex.Matches(s_header, @"(wile_\w+)\(([^)]*)\);").Select(match =>
                $"{match.Groups[1]}/{match.Groups[2].Value.Split(',').Count(argument => argument != "void")}");
            var imported = s_library.GetType("Wile.Native")!.GetMethods(Any)
                .Select(it => $"{it.Name}/{it.GetParameters().Length}");
            Equal(string.Join(" ", imported.OrderBy(name => name)), string.Join(" ", declared.OrderBy(name => name)));
        }

        public static void EveryEnumHasTheValuesOfItsNamesake()
        {
            var enums = s_library.GetTypes().Where(type => type.IsEnum && !type.IsNested).ToList();
            True(enums.Count >= 8);
            foreach (var type in enums)
            {
                var body = Regex.Match(s_header, $@"enum Wile{type.Name}\b[^{{]*\{{([^}}]*)").Groups[1].Value;
                var declared = Regex.Matches(body, @"WILE_\w+").Select(match => match.Value.Replace("_", "")).ToList();
                Equal(Enum.GetNames(type).Length, declared.Count);
                True(Enum.GetNames(type)
                    .Zip(declared, (own, its) =>
                        own == "None" || its.EndsWith(own, StringComparison.OrdinalIgnoreCase)).All(same => same),
                            type.Name);
            }
        }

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

        public static void EveryMirrorHasTheFieldsOfItsNamesake()
        {
            var mirrors = s_library.GetTypes().Where(type => type.Name.StartsWith("Raw", StringComparison.Ordinal))
                .ToList();
            True(mirrors.Count >= 11);
            foreach (var type in mirrors.Concat(new[] { typeof(Point), typeof(Target), typeof(PathQuestion) }))
            {
                var body = Regex.Match(s_header, $@"struct Wile{type.Name.Replace("Raw", "")} \{{([^}}]*)")
                    .Groups[1].Value;
                var declared = Regex.Matches(body, @"\(\*(\w+)\)[^;]*;|(\w+);")
                    .Select(match => $"{match.Groups[1]}{match.Groups[2]}");
                Equal(string.Join(" ", type.GetFields().Select(field => field.Name)).ToUpperInvariant(),
                    string.Join(" ", declared).Replace("_", "").ToUpperInvariant());
            }
        }

        public static void CallbacksMeetTheRulesOfIl2Cpp()
        {
            var callbacks = s_library.GetType("Wile.Callbacks")!.GetFields(Any)
                .Select(field => (Delegate)field.GetValue(null)!).ToList();
            Equal(callbacks.Count, 5);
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
