#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using static Wile.Marshalling;
using static Wile.Native;

namespace Wile
{
    /// <summary>Facts, actions and goals, checked and compiled. Look each name up once, and keep its id.</summary>
    public sealed unsafe class Domain : IDisposable
    {
        private readonly Dictionary<ulong, string>[] _names = new Dictionary<ulong, string>[(int)Sort.Role + 1];

        internal Domain(Status status, DomainHandle handle)
        {
            CheckVersion(Native.Version);
            Handle = Checked(status, handle);
        }

        internal DomainHandle Handle { get; }

        /// <summary>The actions, in the order declared.</summary>
        public ActionId[] GetActions() => List<ActionId>(Sort.Action);

        /// <summary>The goals, in the order declared.</summary>
        public GoalId[] GetGoals() => List<GoalId>(Sort.Goal);

        /// <summary>The jobs, in the order declared.</summary>
        public JobId[] GetJobs() => List<JobId>(Sort.Job);

        /// <summary>A job's roles, in the order declared.</summary>
        public RoleDeclaration[] GetRoles(JobId job) =>
            FetchList<RoleDeclaration>((void* roles, nuint room, out nuint count) =>
                wile_job_roles(Handle, job.Bits, (RoleDeclaration*)roles, room, out count));

        /// <summary>The types of agent, in the order declared.</summary>
        public TypeId[] GetAgentTypes() => List<TypeId>(Sort.Type);

        /// <summary>Each agent's facts, and then the shared ones.</summary>
        public Fact[] GetFacts() => List<Fact>(Sort.Fact);

        /// <summary>The facts that each object of a kind has.</summary>
        public Fact[] GetFacts(KindId kind) =>
            FetchList<Fact>((void* ids, nuint room, out nuint count) =>
                wile_kind_facts(Handle, kind.Bits, ids, room, out count));

        /// <summary>Every fact, in the order declared: those under <c>facts</c>, and then each kind's.</summary>
        public Fact[] GetAllFacts() =>
            FetchList<Fact>((void* ids, nuint room, out nuint count) => wile_all_facts(Handle, ids, room, out count));

        /// <summary>The facts that have <c>per</c>. The other lists but <c>GetAllFacts</c> leave them out.</summary>
        public Fact[] GetInventories() =>
            FetchList<Fact>((void* ids, nuint room, out nuint count) => wile_inventories(Handle, ids, room, out count));

        /// <summary>The derived facts, in the order declared.</summary>
        public DerivedFact[] GetDerivedFacts() => List<DerivedFact>(Sort.Derived);

        /// <summary>The kinds of object, in the order declared.</summary>
        public KindId[] GetKinds() => List<KindId>(Sort.Kind);

        /// <summary>The sensors, in the order declared.</summary>
        public SensorId[] GetSensors() => List<SensorId>(Sort.Sensor);

        /// <summary>The events, in the order declared.</summary>
        public EventId[] GetEvents() => List<EventId>(Sort.Event);

        /// <summary>A fact's owner, range and default.</summary>
        public FactDeclaration DeclarationOf(Fact fact)
        {
            Check(wile_fact_declaration(Handle, fact.Bits, out var raw, (nuint)sizeof(RawFactDeclaration)));
            return new FactDeclaration(raw, EnumValues(Sort.Fact, fact.Bits));
        }

        /// <summary>A sensor's arguments, range and default.</summary>
        public SensorDeclaration DeclarationOf(SensorId sensor)
        {
            Check(wile_sensor_declaration(Handle, sensor.Bits, out var raw, (nuint)sizeof(RawSensorDeclaration)));
            var args = FetchList<KindId>((void* ids, nuint room, out nuint count) =>
                wile_sensor_args(Handle, sensor.Bits, ids, room, out count));
            return new SensorDeclaration(raw, args, EnumValues(Sort.Sensor, sensor.Bits));
        }

        /// <summary>Reads a TOML file and those that it includes. A scene's tables are passed over.</summary>
        public static Domain Load(string path) => new(wile_domain_load(Utf8(path), out var handle), handle);

        /// <summary>The same, through <c>read</c>, which gives the text at a path, or null if there is none.</summary>
        public static Domain Load(string path, Func<string, string?> read)
        {
            var callbacks = new Callbacks { Read = read ?? throw new ArgumentNullException(nameof(read)) };
            var context = GCHandle.Alloc(callbacks);
            try
            {
                var status = wile_domain_load_with(Utf8(path), Callbacks.ReadFunction, GCHandle.ToIntPtr(context),
                    out var handle);
                return new Domain(callbacks.End(status), handle);
            }
            finally
            {
                context.Free();
            }
        }

        /// <summary>Reads TOML text that has no <c>include</c>.</summary>
        public static Domain Parse(string toml) => new(wile_domain_parse(Utf8(toml), out var handle), handle);

        /// <summary>Looks up a fact. A kind's is named <c>kind.fact</c>.</summary>
        public Fact Fact(string name) => new(Find(Sort.Fact, name));

        /// <summary>Looks up an action.</summary>
        public ActionId Action(string name) => new(Find(Sort.Action, name));

        /// <summary>Looks up a goal.</summary>
        public GoalId Goal(string name) => new(Find(Sort.Goal, name));

        /// <summary>The job with this name.</summary>
        public JobId Job(string name) => new(Find(Sort.Job, name));

        /// <summary>The role with this name, in any job.</summary>
        public RoleId Role(string name) => new(Find(Sort.Role, name));

        /// <summary>Looks up an option.</summary>
        public OptionId Option(string name) => new(Find(Sort.Option, name));

        /// <summary>Looks up a task.</summary>
        public TaskId Task(string name) => new(Find(Sort.Task, name));

        /// <summary>Looks up a type of agent.</summary>
        public TypeId AgentType(string name) => new(Find(Sort.Type, name));

        /// <summary>Looks up a kind.</summary>
        public KindId Kind(string name) => new(Find(Sort.Kind, name));

        /// <summary>Looks up a sensor.</summary>
        public SensorId Sensor(string name) => new(Find(Sort.Sensor, name));

        /// <summary>Looks up an event.</summary>
        public EventId Event(string name) => new(Find(Sort.Event, name));

        /// <summary>Looks up a value of an enum.</summary>
        public Symbol Symbol(string name) => new(Find(Sort.Symbol, name));

        /// <summary>Looks up a name that an action or goal has in its <c>with</c>.</summary>
        public FurtherName FurtherName(string name) => new(Find(Sort.FurtherName, name));

        /// <summary>Looks up a derived fact.</summary>
        public DerivedFact DerivedFact(string name) => new(Find(Sort.Derived, name));

        /// <summary>The name that an id stands for, or empty. It makes garbage only the first time.</summary>
        public string NameOf(Fact id) => Name(Sort.Fact, id.Bits);

        /// <inheritdoc cref="NameOf(Wile.Fact)"/>
        public string NameOf(ActionId id) => Name(Sort.Action, id.Bits);

        /// <inheritdoc cref="NameOf(Wile.Fact)"/>
        public string NameOf(GoalId id) => Name(Sort.Goal, id.Bits);

        /// <summary>The name of a job.</summary>
        public string NameOf(JobId id) => Name(Sort.Job, id.Bits);

        /// <summary>The name of a role.</summary>
        public string NameOf(RoleId id) => Name(Sort.Role, id.Bits);

        /// <inheritdoc cref="NameOf(Wile.Fact)"/>
        public string NameOf(OptionId id) => Name(Sort.Option, id.Bits);

        /// <inheritdoc cref="NameOf(Wile.Fact)"/>
        public string NameOf(TaskId id) => Name(Sort.Task, id.Bits);

        /// <inheritdoc cref="NameOf(Wile.Fact)"/>
        public string NameOf(TypeId id) => Name(Sort.Type, id.Bits);

        /// <inheritdoc cref="NameOf(Wile.Fact)"/>
        public string NameOf(KindId id) => Name(Sort.Kind, id.Bits);

        /// <inheritdoc cref="NameOf(Wile.Fact)"/>
        public string NameOf(SensorId id) => Name(Sort.Sensor, id.Bits);

        /// <inheritdoc cref="NameOf(Wile.Fact)"/>
        public string NameOf(EventId id) => Name(Sort.Event, id.Bits);

        /// <inheritdoc cref="NameOf(Wile.Fact)"/>
        public string NameOf(Symbol id) => Name(Sort.Symbol, id.Bits);

        /// <inheritdoc cref="NameOf(Wile.Fact)"/>
        public string NameOf(FurtherName id) => Name(Sort.FurtherName, id.Bits);

        /// <inheritdoc cref="NameOf(Wile.Fact)"/>
        public string NameOf(DerivedFact id) => Name(Sort.Derived, id.Bits);

        /// <summary>Frees it. Runtimes that were made from it go on.</summary>
        public void Dispose() => Handle.Dispose();

        private ulong Find(Sort sort, string name) => Checked(wile_id(Handle, sort, Utf8(name), out var id), id);

        private T[] List<T>(Sort sort) where T : unmanaged =>
            FetchList<T>((void* ids, nuint room, out nuint count) => wile_ids(Handle, sort, ids, room, out count));

        private Symbol[] EnumValues(Sort sort, ulong id) =>
            FetchList<Symbol>((void* ids, nuint room, out nuint count) =>
                wile_enum_values(Handle, sort, id, ids, room, out count));

        private string Name(Sort sort, ulong id)
        {
            lock (_names)
            {
                var known = _names[(int)sort] ??= new Dictionary<ulong, string> { [0] = "" };
                if (!known.TryGetValue(id, out var name) && (name = FetchName(sort, id)).Length > 0)
                {
                    known[id] = name;
                }
                return name;
            }
        }

        private string FetchName(Sort sort, ulong id) =>
            FetchText((byte* text, nuint room, out nuint length) =>
                wile_id_name(Handle, sort, id, text, room, out length));
    }
}
