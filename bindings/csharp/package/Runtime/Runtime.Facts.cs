#nullable enable
using System;
using System.Runtime.InteropServices;
using static Wile.Marshalling;
using static Wile.Native;

namespace Wile
{
    public sealed unsafe partial class Runtime
    {
        private RawValue[] _values = Array.Empty<RawValue>();
        private RawPlace[] _places = Array.Empty<RawPlace>();

        /// <summary>A fact of an agent or an object. One that has <c>per</c> needs <c>GetEntry</c>.</summary>
        public Value Get(ObjectId owner, Fact fact)
        {
            Check(wile_get(_handle, owner.Bits, fact.Bits, out var value));
            return value.Type != ValueForm.Place ? new Value(value)
                : Checked(wile_get_place(_handle, owner.Bits, fact.Bits, out var place), place).ToPoint();
        }

        /// <summary>
        /// Sets a fact. A number is clamped to its <c>min</c> and <c>max</c>. A personal fact is set for every agent.
        /// </summary>
        public void Set(ObjectId owner, Fact fact, Value value) =>
            Check(value.IsPlace ? wile_set_place(_handle, owner.Bits, fact.Bits, value.RawPlace)
                : wile_set(_handle, owner.Bits, fact.Bits, value.Raw));

        /// <summary>A shared fact.</summary>
        public Value GetShared(Fact fact) => Get(default, fact);

        /// <summary>Sets a shared fact.</summary>
        public void SetShared(Fact fact, Value value) => Set(default, fact, value);

        /// <summary>
        /// Sets one fact of many at once. If one write is refused, none is made. A fact that <c>claims</c> is refused.
        /// </summary>
        public void SetEach(Fact fact, ReadOnlySpan<ObjectId> owners, ReadOnlySpan<Value> values)
        {
            var count = SameLength(owners.Length, values.Length);
            fixed (ObjectId* firstOwner = &First(owners))
            fixed (Value* given = &First(values))
            fixed (RawValue* raw = WithRoom(ref _values, values.Length))
            {
                var arePlaces = count > 0;
                for (var index = 0; index < values.Length; index++)
                {
                    raw[index] = given[index].Raw;
                    arePlaces &= given[index].IsPlace;
                }
                Check(arePlaces ? SetEachPlace(fact, firstOwner, given, values.Length)
                    : wile_set_each(_handle, fact.Bits, firstOwner, raw, count));
            }
        }

        /// <inheritdoc cref="SetEach(Fact, ReadOnlySpan{ObjectId}, ReadOnlySpan{Value})"/>
        public void SetEach(Fact fact, ReadOnlySpan<AgentId> owners, ReadOnlySpan<Value> values) =>
            SetEach(fact, MemoryMarshal.Cast<AgentId, ObjectId>(owners), values);

        /// <summary>What one agent sees or believes of an object.</summary>
        public Value GetPersonal(AgentId agent, ObjectId of, Fact fact)
        {
            Check(wile_get_personal(_handle, agent.Bits, of.Bits, fact.Bits, out var value));
            return value.Type != ValueForm.Place ? new Value(value)
                : Checked(wile_get_personal_place(_handle, agent.Bits, of.Bits, fact.Bits, out var place), place).ToPoint();
        }

        /// <summary>Sets what one agent sees or believes of an object.</summary>
        public void SetPersonal(AgentId agent, ObjectId of, Fact fact, Value value) =>
            Check(value.IsPlace ? wile_set_personal_place(_handle, agent.Bits, of.Bits, fact.Bits, value.RawPlace)
                : wile_set_personal(_handle, agent.Bits, of.Bits, fact.Bits, value.Raw));

        /// <summary>What a derived fact is now. One that reads an agent's facts needs the agent.</summary>
        public Value GetDerived(DerivedFact fact, AgentId agent = default)
        {
            Check(_callbacks.End(wile_derived(_handle, agent.Bits, fact.Bits, out var value)));
            return value.Type != ValueForm.Place ? new Value(value)
                : Checked(_callbacks.End(wile_derived_place(_handle, agent.Bits, fact.Bits, out var place)), place).ToPoint();
        }

        /// <summary>The fact that a name means for this agent or object: its own, or else its kind's.</summary>
        public Fact FactOf(ObjectId id, string name) =>
            new(Checked(wile_fact_of(_handle, id.Bits, Utf8(name), out var fact), fact));

        /// <summary>
        /// Applies an effect such as <c>guard.ammo = 0</c> or, given an agent, one of its running step's. It is parsed
        /// at each call.
        /// </summary>
        public void Apply(string effect, AgentId agent = default) =>
            Check(_callbacks.End(wile_apply(_handle, Utf8(effect), agent.Bits)));

        /// <summary>
        /// Why a condition such as <c>guard.ammo == 0</c> is false, with the values that it read. It is empty if it
        /// holds.
        /// </summary>
        public string WhyFalse(string condition) =>
            FetchText((byte* text, nuint room, out nuint length) =>
                wile_why_false(_handle, Utf8(condition), text, room, out length));

        private Status SetEachPlace(Fact fact, ObjectId* owners, Value* given, int count)
        {
            fixed (RawPlace* places = WithRoom(ref _places, count))
            {
                for (var index = 0; index < count; index++)
                {
                    places[index] = given[index].RawPlace;
                }
                return wile_set_each_place(_handle, fact.Bits, owners, places, (nuint)count);
            }
        }
    }
}
