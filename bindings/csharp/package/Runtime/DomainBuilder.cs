#nullable enable
using System;
using static Wile.Marshalling;
using static Wile.Native;

namespace Wile
{
    /// <summary>
    /// Declares a domain in code. A path names a field of the file format, such as <c>actions.eat.cost</c>.
    /// </summary>
    /// <remarks>
    /// A number in a path counts the items of a list from 0, as in <c>actions.shoot.tasks.0.name</c>.
    /// </remarks>
    public sealed unsafe class DomainBuilder : IDisposable
    {
        private readonly BuilderHandle _handle = Checked(wile_builder_new(out var handle), handle);

        /// <summary>Sets a field to a name, an expression or other text.</summary>
        public DomainBuilder Set(string path, string text) =>
            Checked(wile_builder_text(_handle, Utf8(path), Utf8(text)), this);

        /// <summary>Sets a field to a number.</summary>
        public DomainBuilder Set(string path, double number) =>
            Checked(wile_builder_number(_handle, Utf8(path), number), this);

        /// <summary>Sets a field to true or false.</summary>
        public DomainBuilder Set(string path, bool flag) => Checked(wile_builder_bool(_handle, Utf8(path), flag), this);

        /// <summary>Sets a field to a list, such as of conditions, effects or names.</summary>
        public DomainBuilder SetList(string path, params string[] items)
        {
            Check(wile_builder_list(_handle, Utf8(path)));
            Array.ForEach(items, item => Set(path + ".+", item));
            return this;
        }

        /// <summary>Declares something with every field at its default, such as <c>kinds.well</c>.</summary>
        public DomainBuilder Table(string path) => Checked(wile_builder_table(_handle, Utf8(path)), this);

        /// <summary>The declarations so far, as a domain file.</summary>
        public string ToToml() =>
            FetchText((byte* text, nuint room, out nuint length) => wile_builder_to_toml(_handle, text, room, out length));

        /// <summary>Checks and compiles the domain. A mistake is shown on its line of <c>ToToml</c>.</summary>
        public Domain Build() => new(wile_builder_build(_handle, out var domain), domain);

        /// <inheritdoc/>
        public void Dispose() => _handle.Dispose();
    }
}
