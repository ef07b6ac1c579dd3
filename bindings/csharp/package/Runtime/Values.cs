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
        private enum Form : uint { None, Bool, Number, Symbol, Object }

        private readonly Form _form;
        private readonly uint _flag;
        private readonly double _number;
        private readonly ulong _id;

        private Value(Form form, uint flag, double number, ulong id) =>
            (_form, _flag, _number, _id) = (form, flag, number, id);

        /// <summary>Whether it is true or false.</summary>
        public bool IsBool => _form == Form.Bool;

        /// <summary>Whether it is a number.</summary>
        public bool IsNumber => _form == Form.Number;

        /// <summary>Whether it is one of an enum's values.</summary>
        public bool IsSymbol => _form == Form.Symbol;

        /// <summary>Whether it is an object, or none.</summary>
        public bool IsObject => _form == Form.Object;

        /// <summary>The value of a bool. It throws for a value of another type, as the others do.</summary>
        public bool AsBool => Be(Form.Bool)._flag != 0;

        /// <summary>The value of a number.</summary>
        public double AsNumber => Be(Form.Number)._number;

        /// <summary>The value of an enum.</summary>
        public Symbol AsSymbol => new(Be(Form.Symbol)._id);

        /// <summary>The object that a fact names, which may be none.</summary>
        public ObjectId AsObject => new(Be(Form.Object)._id);

        /// <summary>True or false.</summary>
        public static implicit operator Value(bool flag) => new(Form.Bool, flag ? 1u : 0u, 0, 0);

        /// <summary>A number. It is stored exact to six decimal places, and within 1e12 either way.</summary>
        public static implicit operator Value(double number) => new(Form.Number, 0, number, 0);

        /// <summary>One of an enum's values.</summary>
        public static implicit operator Value(Symbol symbol) => new(Form.Symbol, 0, 0, symbol.Bits);

        /// <summary>An object, or none.</summary>
        public static implicit operator Value(ObjectId id) => new(Form.Object, 0, 0, id.Bits);

        /// <summary>An agent, as an object.</summary>
        public static implicit operator Value(AgentId id) => (ObjectId)id;

        /// <summary>For logs. A symbol or an object shows as its id, which <c>NameOf</c> turns into a name.</summary>
        public override string ToString() => _form switch
        {
            Form.Bool => AsBool ? "true" : "false",
            Form.Number => FormattableString.Invariant($"{_number}"),
            Form.None => "",
            _ => FormattableString.Invariant($"{_form} {_id}"),
        };

        private Value Be(Form form) =>
            _form == form ? this : throw new InvalidCastException($"This value is of type {_form}, not {form}.");
    }
}
