#nullable enable
using System.Collections.Generic;
using static Wile.Marshalling;
using static Wile.Native;

namespace Wile
{
    public sealed unsafe partial class Runtime
    {
        /// <summary>What <c>success_rate</c> reads for a type: (completed + 1) / (completed + failed + 1).</summary>
        public double SuccessRate(TypeId type, Subject subject) =>
            Checked(wile_success_rate(_handle, type.Bits, subject.Sort, subject.Bits, out var rate), rate);

        /// <summary>
        /// Counts a success or failure that the runtime did not see, such as an arrow that lands later.
        /// </summary>
        public void RecordOutcome(TypeId type, Subject subject, bool succeeded) =>
            Check(wile_record_outcome(_handle, type.Bits, subject.Sort, subject.Bits, succeeded));

        /// <summary>Forgets what one type has learned, or by default what all have.</summary>
        public void ResetSuccessRates(TypeId type = default) => Check(wile_reset_success_rates(_handle, type.Bits));

        /// <summary>All that has been learned, as JSON.</summary>
        public string ExportSuccessRates() =>
            FetchText((byte* text, nuint room, out nuint length) =>
                wile_export_success_rates(_handle, text, room, out length));

        /// <summary>Sets the counts that an export has, and lists those that name nothing in this domain.</summary>
        public IReadOnlyList<string> ImportSuccessRates(string exported) =>
            Dropped(wile_import_success_rates(_handle, Utf8(exported))).Dropped;
    }
}
