using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using static Wile.Tests.Runner;

namespace Wile.Tests
{
    /// <summary>
    /// The structs, enums and callbacks are written by hand, for their typed ids and their comments.
    /// These hold each to its namesake in the generated header.
    /// </summary>
    internal static class MirrorTests
    {
        private static readonly string s_header = Regex.Replace(
            File.ReadAllText("crates/wile-c/include/wile.h"), @"//.*|#.*|\bconst |(?<!typedef )\bstruct ", "");
        private static readonly Type[] s_types = typeof(Runtime).Assembly.GetTypes();
        private static readonly Dictionary<Type, string> s_primitives = new()
        {
            [typeof(void)] = "void",
            [typeof(byte)] = "bool",
            [typeof(uint)] = "uint32_t",
            [typeof(long)] = "int64_t",
            [typeof(ulong)] = "uint64_t",
            [typeof(double)] = "double",
            [typeof(UIntPtr)] = "size_t",
            [typeof(byte*)] = "uint8_t*",
        };

        public static void EveryEnumHasTheValuesOfItsNamesake()
        {
            foreach (var (name, body) in Find(@"enum Wile(\w+)\s+: uint32_t\s+\{([^}]*)", 10))
            {
                var (type, constants) = (MirrorOf(name), body.Trim().TrimEnd(',').Split(','));
                Equal((name, Marshal.SizeOf(Enum.GetUnderlyingType(type))), (name, 4));
                Equal((name, Enum.GetNames(type).Length), (name, constants.Length));
                for (var value = 0; value < constants.Length; value++)
                {
                    // C's begins with `WILE_`, and perhaps with a word for the enum.
                    var (own, its) = ($"{Enum.ToObject(type, value)}", constants[value].Trim());
                    var spellings = Enumerable.Range(2, 2).Select(parts => Plain(its.Split('_', parts).Last()));
                    True(spellings.Contains(Plain(own)), $"{name}.{own} has the value of {its}");
                }
            }
        }

        public static void EveryStructHasTheFieldsOfItsNamesake()
        {
            foreach (var (name, body) in Find(@"typedef struct Wile(\w+) \{([^}]*)", 20))
            {
                var type = MirrorOf(name);
                True(type.IsLayoutSequential && type.StructLayoutAttribute!.Pack is 0 or 8, $"{name} is laid out otherwise");
                var (own, its) = (FieldsOf(type), body.Trim().TrimEnd(';').Split(';').Select(Declared).ToList());
                Equal(string.Join(" ", own.Select(NameOf)), string.Join(" ", its.Select(field => Plain(field.Name))));
                foreach (var (field, declared) in own.Zip(its, (field, declared) => (field, declared)))
                {
                    Fit(field.FieldType, declared.Type, $"{name}.{declared.Name}");
                }
            }
        }

        public static void EveryCallbackHasTheSignatureOfItsNamesake()
        {
            // C# offers no allocator, which Wile would call after the managed code is gone.
            foreach (var (returned, rest) in Find(@"(\w+ \*?)\(\*(?!WileAllocateFn|WileFreeFn)(\w+\)\([^)]*)\)", 6))
            {
                var (name, parameters) = (rest.Split(")(")[0], rest.Split(")(")[1].Split(','));
                var type = s_types.Single(it => Plain(it.Name) == Plain(Regex.Replace(name, "^Wile|Fn$", "") + "Fn"));
                Equal(type.GetCustomAttribute<UnmanagedFunctionPointerAttribute>()?.CallingConvention,
                    CallingConvention.Cdecl);
                var own = type.GetMethod("Invoke")!;
                Fit(own.ReturnType, returned.Replace(" ", ""), $"the answer of {name}");
                Equal((name, own.GetParameters().Length), (name, parameters.Length));
                foreach (var parameter in own.GetParameters())
                {
                    Fit(parameter.ParameterType, Declared(parameters[parameter.Position]).Type, $"{name}({parameter.Name})");
                }
            }
        }

        private static List<(string, string)> Find(string pattern, int atLeast)
        {
            var found = Regex.Matches(s_header, pattern).Select(it => (it.Groups[1].Value, it.Groups[2].Value)).ToList();
            True(found.Count >= atLeast, $"only {found.Count} in the header match {pattern}");
            return found;
        }

        private static (string Type, string Name) Declared(string text)
        {
            var function = Regex.Match(text, @"\(\*(\w+)\)");
            text = Regex.Replace(text, @"(\w+)(\[\d+\])$", "$2$1");
            var name = function.Success ? function.Groups[1].Value : Regex.Match(text, @"\w+$").Value;
            return (function.Success ? "Fn" : Regex.Replace(text[..^name.Length], @"\s", ""), name);
        }

        private static Type MirrorOf(string name)
        {
            var own = name switch { "Run" => "RunId", "ValueType" => "ValueForm", _ => name };
            return s_types.SingleOrDefault(type => type.Name == $"Raw{own}")
                ?? s_types.SingleOrDefault(type => type.Name == own && type.IsValueType)
                ?? throw new InvalidOperationException($"C# has no Wile{name}");
        }

        private static void Fit(Type own, string its, string place) =>
            True(Fits(own, its), $"{place} is {its} in C, and {own.Name} in C#");

        private static bool Fits(Type own, string its) => its switch
        {
            _ when s_primitives.TryGetValue(own, out var primitive) && primitive == its => true,
            _ when own == typeof(IntPtr) => its is "void*" or "char*" || its.EndsWith("Fn", StringComparison.Ordinal),
            _ when own.IsPointer => its.EndsWith('*') && Fits(own.GetElementType()!, its[..^1]),
            "WileObject" => own == typeof(ObjectId) || own == typeof(AgentId),
            "WileId" => own == typeof(ulong) || (IsId(own) && !Fits(own, "WileObject")),
            "uint32_t" => own == MirrorOf("ValueType") || own == MirrorOf("PathAnswerKind"),
            _ when its.TrimEnd(']').Split('[') is { Length: 2 } array =>
                $"{FieldsOf(own).Count}" == array[1] && FieldsOf(own).All(field => Fits(field.FieldType, array[0])),
            _ => its.StartsWith("Wile", StringComparison.Ordinal) && own == MirrorOf(its[4..]),
        };

        private static bool IsId(Type type) =>
            type.IsValueType && FieldsOf(type).Select(field => field.FieldType).SequenceEqual(new[] { typeof(ulong) });

        private static List<FieldInfo> FieldsOf(Type type) =>
            type.GetFields(BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance)
                .OrderBy(field => field.MetadataToken).ToList();

        private static string NameOf(FieldInfo field) => Plain(Regex.Replace(field.Name, "^<|>k__BackingField$", ""));

        private static string Plain(string name) => name.Replace("_", "").ToUpperInvariant();
    }
}
