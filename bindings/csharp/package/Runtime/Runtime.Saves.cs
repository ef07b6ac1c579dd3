#nullable enable
using System;
using static Wile.Marshalling;
using static Wile.Native;

namespace Wile
{
    public sealed unsafe partial class Runtime
    {
        /// <summary>
        /// Changes to another version of the domain, keeping all that has the same name. It lists what it could not
        /// keep.
        /// </summary>
        public Reloaded Reload(Domain domain) => Dropped(wile_reload(_handle, domain.Handle));

        /// <summary>
        /// All that it holds, as bytes that this and every later Wile can load. Callbacks, threads and watching are
        /// left out.
        /// </summary>
        public byte[] Save() => Take(wile_save(_handle, out var bytes), bytes);

        /// <summary>
        /// Replaces all that it holds with a save's, and lists what it could not keep. Ids from before the save are
        /// valid again.
        /// </summary>
        public Reloaded Load(ReadOnlySpan<byte> save)
        {
            fixed (byte* first = &First(save))
            {
                return Dropped(wile_load(_handle, first, (nuint)save.Length));
            }
        }

        /// <summary>Writes a save to a file. After a crash, the file is whole: either the old or the new.</summary>
        public void SaveTo(string path) => Check(wile_save_to(_handle, Utf8(path)));

        /// <summary>Like <c>Load</c>, from a file.</summary>
        public Reloaded LoadFrom(string path) => Dropped(wile_load_from(_handle, Utf8(path)));

        /// <summary>
        /// A hash of the world and of what every agent is doing, to tell whether two machines are still in step.
        /// </summary>
        public ulong StateHash() => Checked(wile_state_hash(_handle, out var hash), hash);

        /// <summary>
        /// Removes an agent, and gives it as bytes for <c>PutAgent</c>. Its plan ends, with its events.
        /// </summary>
        public byte[] TakeAgent(AgentId agent) => Take(wile_take_agent(_handle, agent.Bits, out var bytes), bytes);

        /// <summary>Adds an agent that was taken from any runtime, under a new id.</summary>
        public (AgentId Agent, Reloaded Reloaded) PutAgent(ReadOnlySpan<byte> taken)
        {
            fixed (byte* first = &First(taken))
            {
                var dropped = Dropped(wile_put_agent(_handle, first, (nuint)taken.Length, out var agent));
                return (new AgentId(agent), dropped);
            }
        }

        private Reloaded Dropped(Status status)
        {
            Check(status);
            var lines = FetchText((byte* text, nuint room, out nuint length) =>
                wile_dropped(_handle, text, room, out length));
            return new Reloaded(lines.Split('\n', StringSplitOptions.RemoveEmptyEntries));
        }
    }
}
