using System.Linq;
using static Wile.Tests.Runner;

namespace Wile.Tests
{
    internal static class DomainTests
    {
        public static void ADomainListsItsNames()
        {
            using var camp = Domain.Load("bindings/camp.toml");
            Equal(string.Join(" ", camp.GetAllFacts().Select(camp.NameOf)), "wood tool home dusk height liked");
            Equal(camp.GetKinds().Single(), camp.Kind("tree"));
            Equal(camp.GetSensors().Single(), camp.Sensor("is_sound"));
            Equal(camp.GetEvents().Single(), camp.Event("gift"));
        }

        public static void AFactHasItsOwnerRangeAndDefault()
        {
            using var camp = Domain.Load("bindings/camp.toml");
            FactDeclaration Of(string name) => camp.DeclarationOf(camp.Fact(name));
            var (tree, height, tool) = (camp.Kind("tree"), Of("tree.height"), Of("tool"));
            Equal((height.Owner, height.OwnerKind, height.Default.AsNumber), (FactOwner.Object, tree, 5));
            Equal((height.Range.IsNumber, height.Range.Min, height.Range.Values.Count), (true, null, 0));
            Equal((Of("tree.liked").Owner, Of("tree.liked").OwnerKind), (FactOwner.Personal, tree));
            Equal((Of("dusk").Owner, Of("dusk").Range.IsBool), (FactOwner.Shared, true));
            Equal((Of("home").Range.IsObject, Of("home").Range.Kind), (true, tree));
            Equal((tool.Owner, tool.OwnerKind.IsNone, tool.Range.IsSymbol), (FactOwner.Agent, true, true));
            Equal(string.Join(" ", tool.Range.Values.Select(camp.NameOf)), "hands axe");
            Equal(Throws<WileException>(() => camp.DeclarationOf(default(Fact))).Status, Status.Undeclared);
        }

        public static void ASensorHasItsArgumentsRangeAndDefault()
        {
            using var domain = Domain.Parse(@"
                kinds = { bed = {}, well = {} }
                sensors.depth = { args = ['well', 'bed'], default = 2, min = -1, max = 7.5 }
                sensors.sky.values = ['clear', 'dark']");
            var depth = domain.DeclarationOf(domain.Sensor("depth"));
            Equal(string.Join(" ", depth.Args.Select(domain.NameOf)), "well bed");
            Equal((depth.Range.Min, depth.Range.Max, depth.Default.AsNumber), (-1, 7.5, 2));
            Equal(domain.DeclarationOf(domain.Sensor("sky")).Range.Values[1], domain.Symbol("dark"));
        }

        public static void EachMistakeHasItsPlace()
        {
            static string Read(string path) => path == "ai/a.toml"
                ? "include = 'å.toml'\nfacts.gold = 0"
                : "goals.a.wants = 'glod > 1'\n\ngoals.bb.wants = 'gold >'";
            var problems = Throws<WileException>(() => Domain.Load("ai/a.toml", Read)).Problems;
            Equal(problems.Count, 2);
            Equal($"{problems[0]}", "ai/å.toml:1:18: unknown name `glod`");
            Has(problems[0].Help, "`gold`");
            Equal((problems[1].File, problems[1].Line), ("ai/å.toml", 3));

            using var empty = Domain.Parse("");
            Equal(Throws<WileException>(() => empty.Fact("gold")).Problems.Count, 0);
        }
    }
}
