#nullable enable
using System;
using System.Linq;
using System.Runtime.InteropServices;
using static Wile.Marshalling;
using static Wile.Native;

namespace Wile
{
    public sealed unsafe partial class Runtime
    {
        /// <summary>Adds an agent. It makes its first plan in the next tick.</summary>
        public AgentId Spawn(AgentDef agent) => new(Add(agent, agent.Type));

        /// <summary>Adds an object.</summary>
        public ObjectId AddObject(ObjectDef definition) => new(Add(definition, null));

        /// <summary>Removes an agent or an object. An agent's step and plan end at once, with their events.</summary>
        public void Remove(ObjectId id) => Check(wile_remove(_handle, id.Bits));

        /// <summary>Moves an agent or an object.</summary>
        public void SetPosition(ObjectId id, Point at) => Check(wile_set_position(_handle, id.Bits, at));

        /// <summary>Moves many at once. If one is gone, or its position is bad, none moves.</summary>
        public void SetPositions(ReadOnlySpan<ObjectId> ids, ReadOnlySpan<Point> positions)
        {
            fixed (ObjectId* firstId = &First(ids))
            fixed (Point* first = &First(positions))
            {
                Check(wile_set_positions(_handle, firstId, first, SameLength(ids.Length, positions.Length)));
            }
        }

        /// <inheritdoc cref="SetPositions(ReadOnlySpan{ObjectId}, ReadOnlySpan{Point})"/>
        public void SetPositions(ReadOnlySpan<AgentId> ids, ReadOnlySpan<Point> positions) =>
            SetPositions(MemoryMarshal.Cast<AgentId, ObjectId>(ids), positions);

        /// <summary>Where an agent or an object stands.</summary>
        public Point GetPosition(ObjectId id) => Checked(wile_position(_handle, id.Bits, out var at), at);

        /// <summary>The kind of an object. An agent may have none.</summary>
        public KindId KindOf(ObjectId id) => new(Checked(wile_kind_of(_handle, id.Bits, out var kind), kind));

        /// <summary>The game's own number for an agent or an object.</summary>
        public ulong GetUserData(ObjectId id) => Checked(wile_user_data(_handle, id.Bits, out var data), data);

        /// <summary>Changes that number, as after a load.</summary>
        public void SetUserData(ObjectId id, ulong data) => Check(wile_set_user_data(_handle, id.Bits, data));

        /// <summary>The name that it was given. It is empty if it has none, or is gone.</summary>
        public string NameOf(ObjectId id) =>
            FetchText((byte* text, nuint room, out nuint length) =>
                wile_name(_handle, id.Bits, text, room, out length));

        /// <summary>The agent or object with this name.</summary>
        public ObjectId Find(string name) => new(Checked(wile_find(_handle, Utf8(name), out var id), id));

        /// <summary>The same, or none if there is no such name.</summary>
        public ObjectId TryFind(string name)
        {
            var status = wile_find(_handle, Utf8(name), out var id);
            return new ObjectId(status == Status.UnknownName ? 0 : Checked(status, id));
        }

        /// <summary>False once the agent or object has been removed.</summary>
        public bool Contains(ObjectId id) => Checked(wile_contains(_handle, id.Bits, out var isHere), isHere);

        /// <summary>The agent that this object is, or none.</summary>
        public AgentId AsAgent(ObjectId id) =>
            new(Checked(wile_is_agent(_handle, id.Bits, out var isAgent), isAgent) ? id.Bits : 0);

        /// <summary>All agents.</summary>
        public AgentId[] GetAgents() =>
            FetchList<AgentId>((void* ids, nuint room, out nuint count) => wile_agents(_handle, ids, room, out count));

        /// <summary>All objects that are not agents.</summary>
        public ObjectId[] GetObjects() =>
            FetchList<ObjectId>((void* ids, nuint room, out nuint count) =>
                wile_objects(_handle, ids, room, out count));

        private ulong Add(MemberDef member, string? type)
        {
            using var texts = new PinnedTexts();
            var facts = member.Facts.Where(fact => !fact.Value.IsPlace).Select(fact =>
                new RawStartingFact { Name = texts.Add(fact.Key), Value = fact.Value.Raw }).ToArray();
            var places = member.Facts.Where(fact => fact.Value.IsPlace).Select(fact =>
                new RawStartingPlace { Name = texts.Add(fact.Key), Place = fact.Value.RawPlace }).ToArray();
            var entries = member.Entries.Select(entry => new RawStartingEntry
            {
                Name = texts.Add(entry.Key.Fact),
                Item = entry.Key.Item,
                Amount = entry.Value,
            }).ToArray();
            fixed (RawStartingFact* first = facts)
            fixed (RawStartingPlace* firstPlace = places)
            fixed (RawStartingEntry* firstEntry = entries)
            {
                var def = new RawDef
                {
                    Type = texts.Add(type),
                    Kind = texts.Add(member.Kind),
                    Name = texts.Add(member.Name),
                    At = member.At,
                    UserData = member.UserData,
                    Facts = first,
                    FactCount = (nuint)facts.Length,
                    Places = firstPlace,
                    PlaceCount = (nuint)places.Length,
                    Entries = firstEntry,
                    EntryCount = (nuint)entries.Length,
                };
                var size = (nuint)sizeof(RawDef);
                var status = member is AgentDef ? wile_spawn(_handle, def, size, out var id)
                    : wile_add_object(_handle, def, size, out id);
                return Checked(status, id);
            }
        }
    }
}
