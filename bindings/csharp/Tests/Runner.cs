using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Wile.Tests
{
    /// <summary>
    /// Runs each public static method of each class whose name ends with Tests, from the project's root.
    /// </summary>
    internal static class Runner
    {
        public static void Equal<T>(T found, T expected, [CallerLineNumber] int line = 0) =>
            True(EqualityComparer<T>.Default.Equals(found, expected), $"expected {expected}, found {found}", line);

        public static void Has(string text, string part, [CallerLineNumber] int line = 0) =>
            True(text.Contains(part, StringComparison.Ordinal), $"`{part}` is not in: {text}", line);

        public static void True(bool holds, string otherwise = "it is false", [CallerLineNumber] int line = 0) =>
            _ = holds ? 0 : throw new InvalidOperationException($"line {line}: {otherwise}");

        public static T Throws<T>(Action call, [CallerLineNumber] int line = 0) where T : Exception
        {
            try
            {
                call();
            }
            catch (T error)
            {
                return error;
            }
            throw new InvalidOperationException($"line {line}: nothing was thrown");
        }

        private static int Main()
        {
            CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
            var tests = typeof(Runner).Assembly.GetTypes()
                .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static)).ToList();
            var failed = tests.Count(Fails);
            Console.WriteLine($"{tests.Count - failed} passed and {failed} failed on {RuntimeInformation.FrameworkDescription}");
            return failed == 0 && tests.Count > 0 ? 0 : 1;
        }

        private static bool Fails(MethodInfo test)
        {
            try
            {
                test.Invoke(null, null);
                return false;
            }
            catch (TargetInvocationException error)
            {
                Console.WriteLine($"FAILED {test.Name}: {error.InnerException}");
                return true;
            }
        }
    }
}
