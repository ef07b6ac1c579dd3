// Inventories, recipes, bookings, further targets and derived facts, through the C++ header.

#include <algorithm>

#include "expect.h"
#include "wile.hpp"

namespace {

enum UserData : uint8_t { ORE = 1, SWORD, ANVIL, HAMMER, RECIPE, SMITH };

// Ada has one ore, and wants a sword. A sword will take three, and the store has five.
struct Forge {
    wile::Runtime ai{wile::Domain::load(FORGE_FILE)};
    WileId bag = ai.domain().fact("bag");
    WileId store = ai.domain().fact("store");
    WileId r = ai.domain().further_name("r");
    WileId tool = ai.domain().further_name("tool");
    WileObject ore = add("item", ORE);
    WileObject sword = add("item", SWORD);
    WileObject anvil = add("anvil", ANVIL);
    WileObject hammer = add("hammer", HAMMER);
    WileObject ada = spawn();

    Forge() { ai.set_entry(0, store, ore, 5); }

    WileObject add(const char* kind, UserData user_data, const std::vector<WileStartingEntry>& entries = {}) {
        WileDef def{};
        def.kind = kind;
        def.at = {4, 0, 0};
        def.user_data = user_data;
        def.entries = entries.data();
        def.entry_count = entries.size();
        return ai.add_object(def);
    }

    WileObject add_recipe() { return add("recipe", RECIPE, {{"needs", ore, 3}, {"makes", sword, 1}}); }

    WileObject spawn() {
        const WileStartingFact wanted{"wanted", wile_object(sword)};
        const WileStartingEntry carried{"bag", ore, 1};
        WileDef def{};
        def.user_data = SMITH;
        def.facts = &wanted;
        def.fact_count = 1;
        def.entries = &carried;
        def.entry_count = 1;
        return ai.spawn(def);
    }

    // Each step takes one frame.
    std::vector<WileEvent> play(int frames) {
        std::vector<WileEvent> events;
        for (int frame = 0; frame < frames; frame++) {
            ai.tick(1);
            while (const auto event = ai.next_event()) {
                events.push_back(*event);
                if (event->kind == WILE_EVENT_STEP_STARTED && event->moves) {
                    ai.set_position(event->agent, event->destination);
                }
                if (event->kind == WILE_EVENT_STEP_STARTED) {
                    ai.finish(event->run);
                }
            }
        }
        return events;
    }

    WileFurtherTargets with_of(const std::vector<WileEvent>& events, WileEventKind kind, const char* action) const {
        const WileId id = action == nullptr ? 0 : ai.domain().action(action);
        const auto found = std::find_if(events.begin(), events.end(), [&](const WileEvent& event) {
            return event.kind == kind && event.action == id;
        });
        EXPECT(found != events.end());
        return found->with;
    }
};

void a_recipe_that_is_added_while_running_is_followed() {
    Forge forge;
    auto& ai = forge.ai;
    EXPECT(forge.play(2).empty());
    const WileObject recipe = forge.add_recipe();
    const auto events = forge.play(10);

    const WileFurtherTargets with = forge.with_of(events, WILE_EVENT_STEP_STARTED, "craft");
    EXPECT(with.count == 2 && with.items[0].name == forge.r && with.items[1].name == forge.tool);
    EXPECT(wile_with(with, forge.r).id == recipe && wile_with(with, forge.r).user_data == RECIPE);
    EXPECT(wile_with(with, forge.tool).user_data == HAMMER && wile_with(with, forge.tool).at.x == 4);
    EXPECT(wile_with(with, ai.domain().further_name("order")).id == 0);
    EXPECT(forge.with_of(events, WILE_EVENT_STEP_ENDED, "craft").count == 2);
    EXPECT(forge.with_of(events, WILE_EVENT_STEP_STARTED, "walk").count == 0);
    EXPECT(forge.with_of(events, WILE_EVENT_PLAN_STARTED, nullptr).items[0].target.user_data == SWORD);
    EXPECT(forge.with_of(events, WILE_EVENT_PLAN_ENDED, nullptr).items[0].target.user_data == SWORD);

    const auto carried = ai.entries(forge.ada, forge.bag);
    EXPECT(carried.size() == 1 && carried[0].item == forge.sword);
    EXPECT(carried[0].user_data == SWORD && carried[0].amount == 1);
    EXPECT(ai.entry(0, forge.store, forge.ore) == 3);
    EXPECT(ai.entry(recipe, ai.domain().fact("recipe.needs"), forge.ore) == 3);
}

void a_plan_shows_what_it_has_chosen_and_booked() {
    Forge forge;
    auto& ai = forge.ai;
    const WileObject recipe = forge.add_recipe();
    EXPECT(ai.plan(forge.ada).steps.back().with.items[0].target.id == recipe);
    EXPECT(ai.bookings(0, forge.store, forge.ore).empty());
    forge.play(1);

    const wile::Plan plan = ai.current_plan(forge.ada);
    EXPECT(plan.steps.size() == 4 && ai.domain().name(WILE_FURTHER_NAME, plan.with.items[0].name) == "order");
    EXPECT(plan.steps[1].with.items[0].target.user_data == ORE && plan.steps[3].with.count == 2);
    const auto booked = ai.bookings(0, forge.store, forge.ore);
    EXPECT(booked.size() == 1 && booked[0].agent == forge.ada && booked[0].user_data == SMITH && booked[0].amount == 2);

    ai.set_entry(forge.ada, forge.bag, forge.ore, 3);
    EXPECT(forge.with_of(forge.play(5), WILE_EVENT_STEP_SKIPPED, "take").items[0].target.user_data == ORE);
    EXPECT(ai.bookings(0, forge.store, forge.ore).empty());
}

void a_forced_step_is_given_its_further_targets() {
    Forge forge;
    auto& ai = forge.ai;
    const WileObject recipe = forge.add_recipe();
    const WileId craft = ai.domain().action("craft");
    ai.force_step_with(forge.ada, craft, 0, forge.anvil, {{forge.tool, forge.hammer}, {forge.r, recipe}});
    ai.tick(0);
    EXPECT(ai.current_run(forge.ada).value_or(WileEvent{}).with.items[0].target.id == recipe);

    ai.remove(recipe);
    EXPECT(wile_with(forge.with_of(forge.play(1), WILE_EVENT_STEP_ENDED, "craft"), forge.r).id == recipe);
}

void derived_facts_are_listed_and_read() {
    Forge forge;
    auto& ai = forge.ai;
    const auto& names = ai.domain();
    EXPECT(names.ids(WILE_DERIVED).size() == 3 && names.name(WILE_DERIVED, names.ids(WILE_DERIVED)[1]) == "is_night");
    EXPECT(ai.derived(forge.ada, names.derived("is_done")).boolean == 0);
    ai.set_entry(forge.ada, forge.bag, forge.sword, 1);
    ai.set(0, names.fact("hour"), wile_number(23));
    ai.set_place(forge.ada, names.fact("post"), wile_place({1, 2, 3}));
    EXPECT(ai.derived(forge.ada, names.derived("is_done")).boolean == 1);
    EXPECT(ai.derived(0, names.derived("is_night")).boolean == 1);
    EXPECT(ai.derived_place(forge.ada, names.derived("spot")).at.z == 3);
}

void declarations_tell_inventories_from_other_facts() {
    const Forge forge;
    const auto& names = forge.ai.domain();
    EXPECT(names.inventories().size() == 4 && names.inventories()[1] == forge.store);
    const WileFactDeclaration store = names.fact_declaration(forge.store);
    const WileFactDeclaration hour = names.fact_declaration(names.fact("hour"));
    EXPECT(store.owner == WILE_OWNER_SHARED && store.per == names.id(WILE_KIND, "item"));
    EXPECT(store.reserves && !store.wraps && hour.per == 0 && !hour.reserves && hour.wraps);
    for (const WileId fact : names.ids(WILE_FACT)) {
        EXPECT(forge.ai.value(forge.ada, fact).type != WILE_VALUE_NONE);
    }
}

double luck_with(uint64_t seed) {
    Forge forge;
    WileRaise toss{};
    toss.event = forge.ai.domain().id(WILE_EVENT, "toss");
    forge.ai.set_seed(seed);
    forge.ai.raise(toss);
    forge.play(1);
    return forge.ai.value(forge.ada, forge.ai.domain().fact("luck")).number;
}

void chance_follows_the_seed() {
    const double first = luck_with(1);
    EXPECT(luck_with(1) == first && luck_with(2) != first);
}

}  // namespace

int main() try {
    a_recipe_that_is_added_while_running_is_followed();
    a_plan_shows_what_it_has_chosen_and_booked();
    a_forced_step_is_given_its_further_targets();
    derived_facts_are_listed_and_read();
    declarations_tell_inventories_from_other_facts();
    chance_follows_the_seed();
} catch (const std::exception& error) {
    expect(false, error.what(), 0);
}
