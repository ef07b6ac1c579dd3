#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Wile
{
    /// <summary>A place in the world. A flat game leaves one axis at 0.</summary>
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

    /// <summary>An object, with what the game needs in order to act on it. If there is none, its id is none.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Target
    {
        /// <summary>The object.</summary>
        public readonly ObjectId Id;

        /// <summary>The game's own number for it.</summary>
        public readonly ulong UserData;

        /// <summary>Where it stands.</summary>
        public readonly Point At;
    }

    /// <summary>
    /// The value of a fact. A bool, a number, a symbol and an object's id each convert to it. The default is no value.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Value
    {
        private readonly ValueForm _type;
        private readonly uint _boolean;
        private readonly double _number;
        private readonly ulong _id;

        private Value(ValueForm form, uint flag, double number, ulong id) =>
            (_type, _boolean, _number, _id) = (form, flag, number, id);

        /// <summary>Whether it is true or false.</summary>
        public bool IsBool => _type == ValueForm.Bool;

        /// <summary>Whether it is a number.</summary>
        public bool IsNumber => _type == ValueForm.Number;

        /// <summary>Whether it is one of an enum's values.</summary>
        public bool IsSymbol => _type == ValueForm.Symbol;

        /// <summary>Whether it is an object, or none.</summary>
        public bool IsObject => _type == ValueForm.Object;

        /// <summary>The value of a bool. It throws for a value of another type, as the others do.</summary>
        public bool AsBool => Be(ValueForm.Bool)._boolean != 0;

        /// <summary>The value of a number.</summary>
        public double AsNumber => Be(ValueForm.Number)._number;

        /// <summary>The value of an enum.</summary>
        public Symbol AsSymbol => new(Be(ValueForm.Symbol)._id);

        /// <summary>The object that a fact names, which may be none.</summary>
        public ObjectId AsObject => new(Be(ValueForm.Object)._id);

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

        /// <summary>For logs. A symbol or an object shows as its id, which <c>NameOf</c> turns into a name.</summary>
        public override string ToString() => _type switch
        {
            ValueForm.Bool => AsBool ? "true" : "false",
            ValueForm.Number => FormattableString.Invariant($"{_number}"),
            ValueForm.None => "",
            _ => FormattableString.Invariant($"{_type} {_id}"),
        };

        private Value Be(ValueForm form) =>
            _type == form ? this : throw new InvalidCastException($"This value is of type {_type}, not {form}.");
    }
}
