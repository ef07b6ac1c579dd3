#nullable enable
using System.Collections.Generic;

namespace Wile
{
    /// <summary>Who has a value of a fact.</summary>
    public enum FactOwner
    {
        /// <summary>Each agent.</summary>
        Agent,
        /// <summary>Nobody: there is one value for all.</summary>
        Shared,
#pragma warning disable CA1720 // It is Wile's word, not the name of the type.
        /// <summary>Each object of a kind.</summary>
        Object,
#pragma warning restore CA1720
        /// <summary>Each agent, for each object of a kind.</summary>
        Personal,
    }

    /// <summary>The type of a fact or sensor, with the values that it can take.</summary>
    public sealed class ValueRange
    {
        private readonly RawValueRange _raw;

        internal ValueRange(in RawValueRange raw, Symbol[] values) => (_raw, Values) = (raw, values);

        /// <summary>Whether it is true or false.</summary>
        public bool IsBool => _raw.Type == ValueForm.Bool;

        /// <summary>Whether it is a number.</summary>
        public bool IsNumber => _raw.Type == ValueForm.Number;

        /// <summary>Whether it is an enum.</summary>
        public bool IsSymbol => _raw.Type == ValueForm.Symbol;

        /// <summary>Whether it is an object, or none.</summary>
        public bool IsObject => _raw.Type == ValueForm.Object;

        /// <summary>Whether it is a place, or none.</summary>
        public bool IsPlace => _raw.Type == ValueForm.Place;

        /// <summary>A number's least, if the domain sets one.</summary>
        public double? Min => double.IsInfinity(_raw.Min) ? null : _raw.Min;

        /// <summary>A number's most, if the domain sets one.</summary>
        public double? Max => double.IsInfinity(_raw.Max) ? null : _raw.Max;

        /// <summary>An enum's values, in the order declared. Another type has none.</summary>
        public IReadOnlyList<Symbol> Values { get; }

        /// <summary>The kind of an object. It is none for another type.</summary>
        public KindId Kind => _raw.Kind;
    }

    /// <summary>What a domain says of a fact.</summary>
    public sealed class FactDeclaration
    {
        internal FactDeclaration(in RawFactDeclaration raw, Symbol[] values)
        {
            (Owner, OwnerKind, Range, Default) =
                (raw.Owner, raw.OwnerKind, new(raw.Range, values), new Value(raw.DefaultValue));
            (Per, Reserves, Wraps) = (raw.Per, raw.Reserves != 0, raw.Wraps != 0);
        }

        /// <summary>Who has a value of it.</summary>
        public FactOwner Owner { get; }

        /// <summary>The kind that declares it. It is none for an agent's or a shared fact.</summary>
        public KindId OwnerKind { get; }

        /// <summary>Its type, and the values that it can take.</summary>
        public ValueRange Range { get; }

        /// <summary>What it starts as, unless a type or the game says otherwise.</summary>
        public Value Default { get; }

        /// <summary>The kind for each of whose objects it holds a number. If it is not none, use <c>GetEntry</c>.</summary>
        public KindId Per { get; }

        /// <summary>Whether plans book what they will take of it.</summary>
        public bool Reserves { get; }

        /// <summary>Whether it stays from its <c>min</c> up to its <c>max</c>, as a clock does.</summary>
        public bool Wraps { get; }
    }

    /// <summary>What a domain says of a sensor.</summary>
    public sealed class SensorDeclaration
    {
        internal SensorDeclaration(in RawSensorDeclaration raw, KindId[] args, Symbol[] values) =>
            (Args, Range, Default) = (args, new(raw.Range, values), new Value(raw.DefaultValue));

        /// <summary>The kind of each object that it is asked about. It is none for a place.</summary>
        public IReadOnlyList<KindId> Args { get; }

        /// <summary>Its type, and the answers that it can give.</summary>
        public ValueRange Range { get; }

        /// <summary>What it gives when the game does not answer.</summary>
        public Value Default { get; }
    }
}
