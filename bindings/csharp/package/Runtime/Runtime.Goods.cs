#nullable enable
using static Wile.Marshalling;
using static Wile.Native;

namespace Wile
{
    public sealed unsafe partial class Runtime
    {
        /// <summary>
        /// One entry of a fact that has <c>per</c>. Here and below, the owner of a shared fact is <c>default</c>.
        /// </summary>
        public double GetEntry(ObjectId owner, Fact fact, ObjectId item) =>
            Checked(wile_get_entry(_handle, owner.Bits, fact.Bits, item.Bits, out var amount), amount);

        /// <summary>Sets one entry. It is clamped to the fact's <c>min</c> and <c>max</c>.</summary>
        public void SetEntry(ObjectId owner, Fact fact, ObjectId item, double amount) =>
            Check(wile_set_entry(_handle, owner.Bits, fact.Bits, item.Bits, amount));

        /// <summary>The entries that are not 0.</summary>
        public Entry[] GetEntries(ObjectId owner, Fact fact) =>
            FetchList<Entry>((void* entries, nuint room, out nuint count) =>
                wile_entries(_handle, owner.Bits, fact.Bits, (Entry*)entries, room, out count));

        /// <summary>
        /// Who has booked how much of a number that has <c>reserves</c>, oldest first. With an item, it is of that entry.
        /// </summary>
        public Booking[] GetBookings(ObjectId owner, Fact fact, ObjectId item = default) =>
            FetchList<Booking>((void* bookings, nuint room, out nuint count) =>
                wile_bookings(_handle, owner.Bits, fact.Bits, item.Bits, (Booking*)bookings, room, out count));
    }
}
