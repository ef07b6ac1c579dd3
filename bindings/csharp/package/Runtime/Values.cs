#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Wile
{
    /// <summary>A position in the world. A flat game leaves one axis at 0.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Point
    {
        /// <summary>Its coordinates.</summary>
        public readonly double X, Y, Z;

        /// <summary>From its coordinates.</summary>
        public Point(double x, double y, double z = 0) => (X, Y, Z) = (x, y, z);

        /// <inheritdoc/>
        public override string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");

#if UNITY_5_3_OR_NEWER
        /// <summary>From Unity's vector.</summary>
        public static implicit operator Point(UnityEngine.Vector3 at) => new(at.x, at.y, at.z);

        /// <summary>To Unity's vector.</summary>
        public static implicit operator UnityEngine.Vector3(Point at) => new((float)at.X, (float)at.Y, (float)at.Z);
#endif
    }

    /// <summary>
    /// An object or a place, with what the game needs in order to act on it. If there is none, its id is none.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Target
    {
        /// <summary>The object. For a place, it is an id of nothing.</summary>
        public readonly ObjectId Id;

        /// <summary>The game's own number for it. A place has 0.</summary>
        public readonly ulong UserData;

        /// <summary>Where it stands.</summary>
        public readonly Point At;

        /// <summary>Whether it is a point, and no object.</summary>
        public bool IsPlace => Id.Bits == ulong.MaxValue;
    }

    /// <summary>
    /// The value of a fact. A bool, a number, a symbol, an object's id and a point each convert to it. The default is
    /// no value.
    /// </summary>
    public readonly struct Value
    {
        internal readonly RawValue Raw;
        private readonly Point _at;

        /// <summary>A place has its point beside it, for which C's value has no room.</summary>
        internal Value(RawValue raw, Point at = default) => (Raw, _at) = (raw, at);

        private Value(ValueForm form, uint flag, double number, ulong id, Point at = default)
            : this(new RawValue { Type = form, Boolean = flag, Number = number, Id = id }, at) { }

        /// <summary>It is none for a value of another type.</summary>
        internal RawPlace RawPlace => new() { IsSet = (byte)(IsPlace ? Raw.Boolean : 0), At = _at };

        /// <summary>Whether it is true or false.</summary>
        public bool IsBool => Raw.Type == ValueForm.Bool;

        /// <summary>Whether it is a number.</summary>
        public bool IsNumber => Raw.Type == ValueForm.Number;

        /// <summary>Whether it is one of an enum's values.</summary>
        public bool IsSymbol => Raw.Type == ValueForm.Symbol;

        /// <summary>Whether it is an object, or none.</summary>
        public bool IsObject => Raw.Type == ValueForm.Object;

        /// <summary>Whether it is a place, or none.</summary>
        public bool IsPlace => Raw.Type == ValueForm.Place;

        /// <summary>The value of a bool. It throws for a value of another type, as the others do.</summary>
        public bool AsBool => Be(ValueForm.Bool).Boolean != 0;

        /// <summary>The value of a number.</summary>
        public double AsNumber => Be(ValueForm.Number).Number;

        /// <summary>The value of an enum.</summary>
        public Symbol AsSymbol => new(Be(ValueForm.Symbol).Id);

        /// <summary>The object that a fact names, which may be none.</summary>
        public ObjectId AsObject => new(Be(ValueForm.Object).Id);

        /// <summary>The point of a place, or null for none.</summary>
        public Point? AsPlace => Be(ValueForm.Place).Boolean != 0 ? _at : null;

        /// <summary>True or false.</summary>
        public static implicit operator Value(bool flag) => new(ValueForm.Bool, flag ? 1u : 0u, 0, 0);

        /// <summary>A number. It is stored exact to six decimal places, and within 1e12 either way.</summary>
        public static implicit operator Value(double number) => new(ValueForm.Number, 0, number, 0);

        /// <summary>One of an enum's values.</summary>
        public static implicit operator Value(Symbol symbol) => new(ValueForm.Symbol, 0, 0, symbol.Bits);

        /// <summary>An object, or none.</summary>
        public static implicit operator Value(ObjectId id) => new(ValueForm.Object, 0, 0, id.Bits);

        /// <summary>An agent, as an object.</summary>
        public static implicit operator Value(AgentId id) => (ObjectId)id;

        /// <summary>A place, or none.</summary>
        public static implicit operator Value(Point? at) =>
            new(ValueForm.Place, at.HasValue ? 1u : 0u, 0, 0, at.GetValueOrDefault());

#if UNITY_5_3_OR_NEWER
        /// <summary>A place.</summary>
        public static implicit operator Value(UnityEngine.Vector3 at) => (Point?)(Point)at;
#endif

        /// <summary>For logs. A symbol or an object shows as its id, which <c>NameOf</c> turns into a name.</summary>
        public override string ToString() => Raw.Type switch
        {
            ValueForm.Bool => AsBool ? "true" : "false",
            ValueForm.Number => FormattableString.Invariant($"{Raw.Number}"),
            ValueForm.Place => AsPlace?.ToString() ?? "none",
            ValueForm.None => "",
            _ => FormattableString.Invariant($"{Raw.Type} {Raw.Id}"),
        };

        private RawValue Be(ValueForm form) =>
            Raw.Type == form ? Raw : throw new InvalidCastException($"This value is of type {Raw.Type}, not {form}.");
    }
}
