#nullable enable
using System.Collections.Generic;

namespace Wile
{
    /// <summary>What agents and objects both start with.</summary>
    public abstract class MemberDef
    {
        private protected MemberDef() { }

        /// <summary>An object's kind. An agent with one can be the target of others.</summary>
        public string? Kind { get; set; }

        /// <summary>What messages and the debugger call it. No two may have one name.</summary>
        public string? Name { get; set; }

        /// <summary>Where it stands.</summary>
        public Point At { get; set; }

        /// <summary>The game's own number for it. Events and questions carry it.</summary>
        public ulong UserData { get; set; }

        /// <summary>Starting values other than the defaults, by name.</summary>
        public IDictionary<string, Value> Facts { get; } = new Dictionary<string, Value>();

        /// <summary>Starting entries of the facts that have <c>per</c>, as in <c>[("bag", ore)] = 2</c>.</summary>
        public IDictionary<(string Fact, ObjectId Item), double> Entries { get; } =
            new Dictionary<(string Fact, ObjectId Item), double>();
    }

    /// <summary>How an agent starts.</summary>
    public sealed class AgentDef : MemberDef
    {
        /// <summary>An agent of the named type or, with null, of the domain's only one.</summary>
        public AgentDef(string? type = null) => Type = type;

        /// <summary>Its type.</summary>
        public string? Type { get; set; }
    }

    /// <summary>How an object starts.</summary>
    public sealed class ObjectDef : MemberDef
    {
        /// <summary>An object of the named kind.</summary>
        public ObjectDef(string kind) => Kind = kind;
    }
}
