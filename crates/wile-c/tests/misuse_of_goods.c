// Mistakes with entries, further targets and derived facts are errors too.

#include <math.h>

#include "expect.h"

static WileDomain* domain;
static WileRuntime* ai;
static WileObject ore, sword, anvil, hammer, ada;

static WileId id_of(WileSort sort, const char* name) {
    WileId id = 0;
    OK(wile_id(domain, sort, name, &id));
    return id;
}

static WileObject add(const char* kind) {
    const WileDef def = {.kind = kind};
    WileObject id = 0;
    OK(wile_add_object(ai, &def, sizeof def, &id));
    return id;
}

static void bad_entries(void) {
    const WileId bag = id_of(WILE_FACT, "bag");
    WileValue value;
    WileEntry entry;
    double amount = 0;
    size_t count = 0;
    FAILS(wile_get(ai, ada, bag, &value), WILE_MISMATCH, "entry by entry");
    FAILS(wile_get_entry(ai, ada, bag, ore, NULL), WILE_NULL_POINTER, "`out`");
    FAILS(wile_get_entry(ai, 0, bag, ore, &amount), WILE_MISMATCH, "not shared");
    FAILS(wile_get_entry(ai, ada, bag, 0, &amount), WILE_GONE, "removed");
    FAILS(wile_get_entry(ai, ada, id_of(WILE_FACT, "luck"), ore, &amount), WILE_MISMATCH, "no `per`");
    FAILS(wile_set_entry(ai, ada, bag, anvil, 1), WILE_MISMATCH, "`item`");
    FAILS(wile_set_entry(ai, ada, bag, ore, NAN), WILE_BAD_NUMBER, "NaN");
    FAILS(wile_bookings(ai, 0, id_of(WILE_FACT, "store"), 0, NULL, 0, &count), WILE_MISMATCH, "entry by entry");

    OK(wile_set_entry(ai, ada, bag, ore, 1));
    OK(wile_set_entry(ai, ada, bag, sword, 2));
    FAILS(wile_entries(ai, ada, bag, NULL, 1, &count), WILE_NULL_POINTER, "`out`");
    FAILS(wile_entries(ai, ada, bag, &entry, 1, &count), WILE_SHORT_BUFFER, "1 entries, and needs 2");
    OK(wile_set_entry(ai, ada, bag, sword, -1));
    OK(wile_entries(ai, ada, bag, &entry, 1, &count));
    EXPECT(count == 1 && entry.item == ore && entry.amount == 1);
}

static void bad_starting_entries(void) {
    WileStartingEntry entry = {NULL, anvil, 1};
    WileDef def = {.name = "bram", .entry_count = 1};
    WileObject id = 0;
    FAILS(wile_spawn(ai, &def, sizeof def, &id), WILE_NULL_POINTER, "`entries`");
    def.entries = &entry;
    FAILS(wile_spawn(ai, &def, sizeof def, &id), WILE_NULL_POINTER, "`entries[].name`");
    entry.name = "bag";
    FAILS(wile_spawn(ai, &def, sizeof def, &id), WILE_MISMATCH, "`item`");
    FAILS(wile_find(ai, "bram", &id), WILE_UNKNOWN_NAME, "bram");

    // A game that was built before `entries` passes a shorter struct.
    OK(wile_spawn(ai, &def, offsetof(WileDef, entries), &id));
}

static void bad_derived_facts(void) {
    const WileId is_done = id_of(WILE_DERIVED, "is_done");
    WileValue value;
    WilePlace place;
    WileId id = 0;
    FAILS(wile_id(domain, WILE_DERIVED, "is_don", &id), WILE_UNKNOWN_NAME, "did you mean `is_done`");
    FAILS(wile_derived(ai, ada, id_of(WILE_FACT, "luck"), &value), WILE_UNDECLARED, "derived fact");
    FAILS(wile_derived(ai, 0, is_done, &value), WILE_MISMATCH, "say whose");
    FAILS(wile_derived_place(ai, ada, is_done, &place), WILE_MISMATCH, "not a place");
}

static void bad_further_targets(void) {
    const WileStartingEntry entries[] = {{"needs", ore, 1}, {"makes", sword, 1}};
    const WileDef def = {.kind = "recipe", .user_data = 7, .entries = entries, .entry_count = 2};
    const WileId craft = id_of(WILE_ACTION, "craft");
    const WileId names[] = {id_of(WILE_FURTHER_NAME, "r"), id_of(WILE_FURTHER_NAME, "tool")};
    WileObject objects[] = {0, hammer};
    WileId id = 0;
    OK(wile_add_object(ai, &def, sizeof def, &objects[0]));
    FAILS(wile_id(domain, WILE_FURTHER_NAME, "craft", &id), WILE_UNKNOWN_NAME, "`with`");
    FAILS(wile_force_step(ai, ada, craft, 0, anvil), WILE_MISMATCH, "needs `r`");
    FAILS(wile_force_step_with(ai, ada, craft, 0, anvil, names, objects, 1), WILE_MISMATCH, "needs `tool`");
    FAILS(wile_force_step_with(ai, ada, craft, 0, anvil, &craft, objects, 1), WILE_UNDECLARED, "further target");
    FAILS(wile_force_step_with(ai, ada, craft, 0, anvil, names, NULL, 2), WILE_NULL_POINTER, "`objects`");
    OK(wile_force_step_with(ai, ada, craft, 0, anvil, names, objects, 2));
    OK(wile_tick(ai, 0));

    // Nothing is written past the event of a game that was built before `with`.
    WileEvent run = {.with.count = 99};
    OK(wile_current_run(ai, ada, &run, offsetof(WileEvent, with)));
    EXPECT(run.action == craft && run.with.count == 99);
    OK(wile_current_run(ai, ada, &run, sizeof run));
    EXPECT(wile_with(run.with, names[0]).user_data == 7);
}

int main(void) {
    const WileDef smith = {.name = "ada"};
    OK(wile_domain_load(FORGE_FILE, &domain));
    OK(wile_runtime_new(domain, &ai));
    OK(wile_spawn(ai, &smith, sizeof smith, &ada));
    ore = add("item");
    sword = add("item");
    anvil = add("anvil");
    hammer = add("hammer");
    bad_entries();
    bad_starting_entries();
    bad_derived_facts();
    bad_further_targets();
    OK(wile_runtime_free(ai));
    wile_domain_free(domain);
    return EXIT_SUCCESS;
}
