// Each part of the interface, through the C++ header.

#include <cmath>
#include <cstring>
#include <filesystem>
#include <thread>

#include "expect.h"
#include "wile.hpp"

namespace {

WileDef def(const char* type, const char* kind, const char* name, double x) {
    WileDef made{};
    made.type = type;
    made.kind = kind;
    made.name = name;
    made.at.x = x;
    made.user_data = static_cast<uint64_t>(x) << 40U;
    return made;
}

bool has(const std::string& text, const char* part) { return text.find(part) != std::string::npos; }

struct Camp {
    wile::Runtime ai{wile::Domain::load(CAMP_FILE)};
    WileObject ada = ai.spawn(def("logger", nullptr, "ada", 1));
    WileObject oak = ai.add_object(def(nullptr, "tree", "oak", 5));
    WileObject elm = ai.add_object(def(nullptr, "tree", "elm", 9));

    WileId id(WileSort sort, const char* name) const { return ai.domain().id(sort, name); }

    // The first event of this kind in the next tick.
    WileEvent await(WileEventKind kind) {
        while (ai.next_event()) {
        }
        ai.tick(0.5);
        auto event = ai.next_event();
        while (event && event->kind != kind) {
            event = ai.next_event();
        }
        EXPECT(event.has_value());
        return event.value_or(WileEvent{});
    }
};

void domains() {
    wile::Builder builder;
    builder.number("facts.gold.min", 0)
        .boolean("facts.rich", false)
        .table("kinds.mine")
        .number("kinds.mine.capacity", 2);
    builder.text("actions.dig.effects.+", "gold += 1")
        .text("actions.dig.tasks.0.name", "swing")
        .list("actions.dig.when");
    builder.text("goals.save.wants", "gold >= 30");
    wile::Runtime ai(builder.build());
    EXPECT(ai.plan(ai.spawn()).steps.size() == 30);
    EXPECT(ai.domain().ids(WILE_FACT) == wile::Ids{ai.domain().fact("gold"), ai.domain().fact("rich")});

    const auto read = [](void*, const char* path) {
        return std::strcmp(path, "ai/a.toml") == 0 ? "include = 'b.toml'"
                                                   : "kinds.tree.facts = { height = 1, liked = false }";
    };
    const auto domain = wile::Domain::load_with("ai/a.toml", read, nullptr);
    EXPECT(domain.ids(WILE_ACTION).empty() && domain.ids(WILE_GOAL).empty() && domain.ids(WILE_TYPE).size() == 1);
    EXPECT(domain.name(WILE_FACT, domain.kind_facts(domain.id(WILE_KIND, "tree")).at(1)) == "liked");
    WileStatus status = WILE_OK;
    try {
        builder.text("goals.save.wants", "glod > 1").build();
    } catch (const wile::Error& error) {
        status = error.status();
        EXPECT(has(error.what(), "`gold`"));
    }
    EXPECT(status == WILE_BAD_DOMAIN);
}

void declarations() {
    const auto camp = wile::Domain::load(CAMP_FILE);
    const WileId tree = camp.id(WILE_KIND, "tree");
    const WileId is_sound = camp.id(WILE_SENSOR, "is_sound");
    EXPECT(camp.ids(WILE_KIND) == wile::Ids{tree} && camp.ids(WILE_SENSOR) == wile::Ids{is_sound});
    EXPECT(camp.ids(WILE_EVENT) == wile::Ids{camp.id(WILE_EVENT, "gift")});
    EXPECT(camp.all_facts().size() == 6 && camp.all_facts().back() == camp.fact("tree.liked"));

    const auto of = [&](const char* name) { return camp.fact_declaration(camp.fact(name)); };
    const auto height = of("tree.height");
    EXPECT(height.owner == WILE_OWNER_OBJECT && height.owner_kind == tree && height.default_value.number == 5);
    EXPECT(height.range.type == WILE_VALUE_NUMBER && height.range.min == -HUGE_VAL && height.range.max == HUGE_VAL);
    EXPECT(of("tree.liked").owner == WILE_OWNER_PERSONAL && of("tree.liked").owner_kind == tree);
    EXPECT(of("dusk").owner == WILE_OWNER_SHARED && of("dusk").range.type == WILE_VALUE_BOOL);
    EXPECT(of("home").range.type == WILE_VALUE_OBJECT && of("home").range.kind == tree);
    EXPECT(of("tool").owner == WILE_OWNER_AGENT && of("tool").range.type == WILE_VALUE_SYMBOL);
    const wile::Ids tools{camp.id(WILE_SYMBOL, "hands"), camp.id(WILE_SYMBOL, "axe")};
    EXPECT(camp.enum_values(WILE_FACT, camp.fact("tool")) == tools);
    EXPECT(camp.sensor_args(is_sound) == wile::Ids{tree} && camp.enum_values(WILE_SENSOR, is_sound).empty());

    const auto well = wile::Domain::parse("sensors.depth = { default = 2, min = -1, max = 7.5 }");
    const auto depth = well.sensor_declaration(well.id(WILE_SENSOR, "depth"));
    EXPECT(depth.range.min == -1 && depth.range.max == 7.5 && depth.default_value.number == 2);
}

void load_problems() {
    const auto read = [](void*, const char* path) {
        return std::strcmp(path, "ai/a.toml") == 0 ? "include = 'b.toml'\nfacts.gold = 0"
                                                   : "goals.a.wants = 'glod > 1'\n\ngoals.b.wants = 'gold >'";
    };
    std::vector<wile::Problem> problems;
    try {
        wile::Domain::load_with("ai/a.toml", read, nullptr);
    } catch (const wile::Error& error) {
        // The error keeps its own, whatever fails next.
        EXPECT(wile_tick(nullptr, 0) == WILE_NULL_POINTER && wile::last_problems().empty());
        problems = error.problems();
    }
    EXPECT(problems.size() == 2 && problems[1].line == 3);
    const auto& [file, line, column, message, help] = problems[0];
    EXPECT(file == "ai/b.toml" && line == 1 && column == 18 && message == "unknown name `glod`" && has(help, "`gold`"));
}

void facts_and_objects() {
    Camp camp;
    auto& [ai, ada, oak, elm] = camp;
    const WileId axe = camp.id(WILE_SYMBOL, "axe");
    const WileId liked = ai.fact_of(oak, "liked");
    ai.set(ada, camp.id(WILE_FACT, "tool"), wile_symbol(axe));
    ai.set(ada, camp.id(WILE_FACT, "home"), wile_object(elm));
    ai.set(0, camp.id(WILE_FACT, "dusk"), wile_bool(true));
    ai.set_personal(ada, oak, liked, wile_bool(true));
    ai.apply("ada.wood = 7");
    const wile::Ids trees{oak, elm};
    const std::vector<WileValue> heights{wile_number(1), wile_number(2)};
    ai.set_each(camp.id(WILE_FACT, "tree.height"), trees.data(), heights.data(), 2);
    EXPECT(ai.why_false("ada.tool == axe and ada.home == elm and dusk and elm.height == 2").empty());
    EXPECT(has(ai.why_false("ada.wood == 1"), "7"));
    EXPECT(ai.value(ada, camp.id(WILE_FACT, "tool")).id == axe && ai.value(ada, camp.id(WILE_FACT, "home")).id == elm);
    EXPECT(ai.value(0, camp.id(WILE_FACT, "dusk")).boolean == 1);
    EXPECT(ai.personal(ada, oak, liked).boolean == 1 && ai.personal(ada, elm, liked).boolean == 0);

    const std::vector<WilePoint> places{{1, 2, 3}, {4, 5, 6}};
    ai.set_positions(trees.data(), places.data(), 2);
    ai.set_user_data(oak, UINT64_MAX);
    EXPECT(ai.position(elm).z == 6 && ai.user_data(oak) == UINT64_MAX && ai.kind_of(oak) == camp.id(WILE_KIND, "tree"));
    EXPECT(ai.find("elm") == elm && ai.is_agent(ada) && !ai.is_agent(oak) && ai.objects() == trees);
    ai.remove(ada);
    EXPECT(ai.agents().empty());
}

void runs_and_plans() {
    Camp camp;
    auto& [ai, ada, oak, elm] = camp;
    const WileEvent walk = camp.await(WILE_EVENT_STEP_STARTED);
    EXPECT(walk.moves && walk.within == 1 && walk.destination.x == 4 && walk.user_data == 1ULL << 40U);
    EXPECT(walk.target.id == oak && walk.target.user_data == 5ULL << 40U && walk.goal == camp.id(WILE_GOAL, "stock"));
    const wile::Plan plan = ai.current_plan(ada);
    EXPECT(plan.cost == 4 && plan.optimal && plan.steps.at(0).status == WILE_STEP_RUNNING);
    EXPECT(plan.steps.at(0).parent == 1 && plan.steps.at(1).parent == -1 && ai.claimants(oak) == wile::Ids{ada});

    ai.retarget(ada, oak, elm);
    EXPECT(camp.await(WILE_EVENT_STEP_RETARGETED).target.id == elm);
    EXPECT(ai.end_early(walk.run));
    const WileEvent chop = camp.await(WILE_EVENT_STEP_STARTED);
    EXPECT(!ai.finish(walk.run) && ai.current_run(ada).value_or(walk).run.serial == chop.run.serial);
    EXPECT(ai.set_progress(chop.run, 0.5) && ai.set_interruptible(chop.run, true) && ai.apply_sizeless(chop.run, 1));
    ai.apply("target.height -= wood", ada);
    EXPECT(ai.why_false("elm.height == 4").empty());

    ai.apply("dusk = true");
    const WileEvent end = camp.await(WILE_EVENT_PLAN_ENDED);
    EXPECT(end.outcome == WILE_OUTCOME_ABORTED && end.reason == WILE_REASON_ABORT_WHEN &&
           std::string(end.text) == "dusk");
    const WileEvent nap = ai.current_run(ada).value_or(walk);
    EXPECT(nap.task == camp.id(WILE_TASK, "yawn") && !ai.is_last_task(nap.run) && ai.finish(nap.run));
    EXPECT(ai.is_last_task(camp.await(WILE_EVENT_TASK_STARTED).run));
}

void control() {
    Camp camp;
    auto& [ai, ada, oak, elm] = camp;
    const WileId stock = camp.id(WILE_GOAL, "stock");
    const WileId rest = camp.id(WILE_GOAL, "rest");
    const WileId logger = ai.type_of(ada);
    ai.set_enabled_for_type(logger, WILE_GOAL, stock, false);
    EXPECT(ai.plan(ada).goal == rest && ai.plan(ada, stock).status == WILE_PLAN_UNAVAILABLE);
    ai.set_enabled(ada, WILE_GOAL, stock, true);
    ai.set_cooldown(ada, WILE_ACTION, camp.id(WILE_ACTION, "chop"), 0.1);
    EXPECT(ai.plan(ada, stock).status == WILE_PLAN_UNREACHABLE);

    ai.force_goal(ada, rest);
    EXPECT(camp.await(WILE_EVENT_PLAN_STARTED).goal == rest);
    ai.force_step(ada, camp.id(WILE_ACTION, "walk"), 0, elm);
    EXPECT(camp.await(WILE_EVENT_STEP_STARTED).target.id == elm);
    ai.hand_back(ada);
    EXPECT(ai.next_event().value_or(WileEvent{}).kind == WILE_EVENT_HANDED_BACK);
    EXPECT(camp.await(WILE_EVENT_STEP_ENDED).outcome == WILE_OUTCOME_CANCELLED);
    ai.abort(ada);
    EXPECT(camp.await(WILE_EVENT_PLAN_ENDED).reason == WILE_REASON_GAME);
    ai.set_type(ada, camp.id(WILE_TYPE, "sloth"));
    EXPECT(camp.await(WILE_EVENT_PLAN_STARTED).goal == rest);

    ai.set_paused(ada, true);
    ai.set_rethink_every(ada, 5);
    ai.rethink(ada);
    const WilePoint afar{50, 0, 0};
    ai.raise({camp.id(WILE_EVENT, "gift"), 0, 0, &afar, 0, nullptr});
    ai.raise({camp.id(WILE_EVENT, "gift"), oak, ada, nullptr, 0, nullptr});
    for (const WileRaise& unclear : {WileRaise{camp.id(WILE_EVENT, "gift"), 0, 0, nullptr, 2, nullptr},
                                     WileRaise{camp.id(WILE_EVENT, "gift"), 0, ada, &afar, 2, nullptr}}) {
        EXPECT(wile_raise(ai.get(), &unclear, sizeof unclear) == WILE_BAD_ARGUMENT);
    }
    EXPECT(std::string(wile_reason_name(WILE_REASON_TARGET_LOST)) + wile_reason_name(99) == "target_lost");
    ai.claim(ada, elm);
    ai.turn();
    EXPECT(ai.why_false("ada.wood == 1").empty() && ai.claimants(elm).size() == 1);
    ai.release(ada, elm);
    EXPECT(ai.claimants(elm).empty() && ai.is_paused(ada) && ai.contains(elm));
    const double before = ai.time();
    ai.set_paused(ada, false);
    ai.abort(ada);
    ai.advance(2);
    EXPECT(ai.time() == before + 2 && !ai.current_run(ada));
    ai.turn_for(ada);
    EXPECT(ai.current_run(ada).has_value());

    ai.record_outcome(logger, WILE_GOAL, rest, false);
    const std::string learned = ai.export_success_rates();
    ai.reset_success_rates();
    EXPECT(ai.success_rate(logger, WILE_GOAL, rest) == 1);
    ai.import_success_rates(learned);
    EXPECT(ai.success_rate(logger, WILE_GOAL, rest) == 0.5);
}

void questions_and_explanations() {
    Camp camp;
    auto& [ai, ada, oak, elm] = camp;
    WileGame game{};
    game.context = &oak;
    game.sense = [](void* rotten, const WileSensorQuestion* question, WileValue* answer) {
        *answer = wile_bool(question->arg_count == 1 && question->args[0].id != *static_cast<WileObject*>(rotten));
    };
    game.why_not = [](void*, const WileWhyNotQuestion* question) {
        return std::strcmp(question->reason, "when") == 0 ? "it has woodworm" : nullptr;
    };
    ai.set_game(game);
    ai.watch(ada);
    const WileEvent walk = camp.await(WILE_EVENT_STEP_STARTED);
    EXPECT(walk.target.id == elm && ai.is_watched(ada) && ai.set_note(walk.run, "whistling"));
    EXPECT(has(ai.overlay(ada), "whistling") && has(ai.overlay(ada), "it has woodworm"));
    EXPECT(has(ai.explain(ada), R"("goal":"stock")") && has(ai.why_not(ada), R"("reason":"when")"));

    game.path_length = [](void*, const WilePathQuestion*) { return -1.0; };
    ai.set_game(game);
    EXPECT(ai.plan(ada).goal == camp.id(WILE_GOAL, "rest"));
}

void saves_and_reloads() {
    Camp camp;
    auto& [ai, ada, oak, elm] = camp;
    const WileEvent walk = camp.await(WILE_EVENT_STEP_STARTED);
    ai.save_to("camp.save");
    wile::Runtime later(ai.domain());
    later.load(ai.save());
    EXPECT(later.state_hash() == ai.state_hash() && later.finish(walk.run));
    later.load_from("camp.save");
    EXPECT(later.name(later.put_agent(later.take_agent(ada))) == "ada" && !later.is_agent(ada));

    const WileId wood = camp.id(WILE_FACT, "wood");
    ai.apply("ada.wood = 1");
    ai.reload(wile::Domain::parse("facts = { gold = 3, wood = 0 }\ntypes.logger = {}"));
    EXPECT(has(ai.dropped(), "`tool`") && ai.value(ada, wood).number == 1 && camp.id(WILE_FACT, "wood") == wood);
    EXPECT(ai.value(ada, camp.id(WILE_FACT, "gold")).number == 3);
}

template <class Setup>
uint64_t hash_of_crowd(Setup set_up) {
    Camp camp;
    for (int index = 0; index < 100; index++) {
        camp.ai.spawn(def("logger", nullptr, nullptr, index));
    }
    set_up(camp.ai);
    camp.ai.tick(0);
    EXPECT(camp.ai.work_done() > 0);
    return camp.ai.state_hash();
}

void threads_and_budgets() {
    uint32_t jobs_run = 0;
    const auto run = [](void* total, uint32_t count, WileJobFn job, void* data) {
        *static_cast<uint32_t*>(total) += count;
        std::vector<std::thread> threads(count);
        for (uint32_t index = 0; index < count; index++) {
            threads[index] = std::thread(job, data, index);
        }
        for (auto& thread : threads) {
            thread.join();
        }
    };
    const uint64_t alone = hash_of_crowd([](wile::Runtime&) {});
    EXPECT(hash_of_crowd([](wile::Runtime& ai) { ai.set_threads(2); }) == alone);
    EXPECT(hash_of_crowd([&](wile::Runtime& ai) { ai.set_jobs({&jobs_run, 2, run}); }) == alone && jobs_run > 0);
    EXPECT(hash_of_crowd([](wile::Runtime& ai) { ai.set_budget(50); }) != alone);
    EXPECT(hash_of_crowd([](wile::Runtime& ai) { ai.set_work_limit(1); }) != alone);
}

void contested_goods() {
    wile::Builder builder;
    builder.number("facts.loaves.default", 1).boolean("facts.loaves.shared", true);
    builder.text("actions.take.keeps", "loaves >= 1").text("actions.take.effects", "loaves -= 1");
    builder.text("goals.dine.does", "take").number("goals.dine.commitment", 5);
    wile::Runtime ai(builder.build());
    const WileObject slow = ai.spawn();
    const WileObject quick = ai.spawn();
    ai.tick(0);
    const WileRun late = ai.current_run(slow).value_or(WileEvent{}).run;
    EXPECT(ai.try_finish(ai.current_run(quick).value_or(WileEvent{}).run));
    EXPECT(ai.current_run(slow).has_value() && !ai.try_finish(late) && !ai.current_run(slow).has_value());
}

void debugger() {
    Camp camp;
    EXPECT(has(camp.ai.debugger_start(), "http://127.0.0.1:"));
    camp.ai.debugger_edit(CAMP_FILE);
    camp.ai.recording_start("camp.wile");
    camp.ai.tick(0);
    EXPECT(camp.ai.debugger_update() == 1);
    camp.ai.recording_stop();
    camp.ai.debugger_stop();
    EXPECT(std::filesystem::file_size("camp.wile") > std::filesystem::file_size(CAMP_FILE) / 2);
}

}  // namespace

int main() try {
    domains();
    declarations();
    load_problems();
    facts_and_objects();
    runs_and_plans();
    contested_goods();
    control();
    questions_and_explanations();
    saves_and_reloads();
    threads_and_budgets();
    debugger();
} catch (const std::exception& error) {
    expect(false, error.what(), 0);
}
