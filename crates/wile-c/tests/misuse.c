// Each mistake that a caller can make is an error that changes nothing.

#include <math.h>
#include <string.h>

#include "expect.h"

static const char* const CAMP =
    "facts.wood = 0\n"
    "kinds.tree.capacity = 1\n"
    "sensors.is_day = { default = true }\n"
    "actions.chop = { when = 'is_day', effects = 'wood += 1' }\n"
    "goals.stock = { wants = 'wood >= 2' }\n";

static WileDomain* domain;
static WileRuntime* ai;
static WileObject ada;
static WileId wood;

static uint64_t hash(void) {
    uint64_t found = 0;
    OK(wile_state_hash(ai, &found));
    return found;
}

static void null_pointers(void) {
    const WileDef def = {0};
    WileDomain* other = NULL;
    WileObject id = 0;
    size_t count = 0;
    FAILS(wile_tick(NULL, 0), WILE_NULL_POINTER, "`ai` is null");
    FAILS(wile_domain_parse(NULL, &other), WILE_NULL_POINTER, "`toml`");
    FAILS(wile_domain_load_with("a.toml", NULL, NULL, &other), WILE_NULL_POINTER, "`read`");
    FAILS(wile_builder_table(NULL, "kinds.tree"), WILE_NULL_POINTER, "`builder`");
    FAILS(wile_reload(ai, NULL), WILE_NULL_POINTER, "`domain`");
    FAILS(wile_spawn(ai, &def, sizeof def, NULL), WILE_NULL_POINTER, "`out`");
    FAILS(wile_spawn(ai, NULL, sizeof def, &id), WILE_NULL_POINTER, "`def`");
    FAILS(wile_add_object(ai, &def, sizeof def, &id), WILE_NULL_POINTER, "`kind`");
    FAILS(wile_set_positions(ai, &ada, NULL, 1), WILE_NULL_POINTER, "`positions`");
    FAILS(wile_next_events(ai, NULL, sizeof(WileEvent), 1, &count), WILE_NULL_POINTER, "`out`");
    FAILS(wile_take_agent(ai, ada, NULL), WILE_NULL_POINTER, "`out`");
    FAILS(wile_name(ai, ada, NULL, 8, NULL), WILE_NULL_POINTER, "`buffer`");
    FAILS(wile_load(ai, NULL, 8), WILE_NULL_POINTER, "`data`");
    OK(wile_set_positions(ai, NULL, NULL, 0));
    OK(wile_runtime_free(NULL));
    wile_domain_free(NULL);
    wile_builder_free(NULL);
    wile_bytes_free(NULL);
}

static void bad_listings(void) {
    WileFactDeclaration fact;
    WileSensorDeclaration sensor;
    size_t count = 0;
    FAILS(wile_ids(domain, WILE_TASK, NULL, 0, &count), WILE_BAD_ARGUMENT, "cannot be listed");
    FAILS(wile_all_facts(domain, NULL, 0, &count), WILE_SHORT_BUFFER, "needs 1");
    FAILS(wile_fact_declaration(domain, wood, NULL, sizeof fact), WILE_NULL_POINTER, "`out`");
    FAILS(wile_fact_declaration(domain, wood, &fact, 1), WILE_BAD_ARGUMENT, "sizeof");
    FAILS(wile_fact_declaration(domain, 0, &fact, sizeof fact), WILE_UNDECLARED, "fact");
    FAILS(wile_sensor_declaration(domain, wood, &sensor, sizeof sensor), WILE_UNDECLARED, "sensor");
    FAILS(wile_sensor_args(NULL, 0, NULL, 0, &count), WILE_NULL_POINTER, "`domain`");
    FAILS(wile_enum_values(domain, WILE_GOAL, wood, NULL, 0, &count), WILE_BAD_ARGUMENT, "WILE_SENSOR");
}

static void bad_domains(void) {
    WileDomain* other = NULL;
    WileProblem problem;
    FAILS(wile_domain_load("absent.toml", &other), WILE_BAD_DOMAIN, "cannot read");
    OK(wile_last_problem(0, &problem, sizeof problem));
    EXPECT(strcmp(problem.file, "absent.toml") == 0 && problem.line == 1 && problem.column == 1);

    EXPECT(wile_domain_parse("\nfacts.\"a\\u0000z\" = 1", &other) == WILE_BAD_DOMAIN);
    EXPECT(wile_last_problem_count() == 1);
    OK(wile_last_problem(0, &problem, sizeof problem));
    EXPECT(problem.line == 2 && problem.column == 7 && strstr(problem.message, "z`") != NULL);
    FAILS(wile_last_problem(1, &problem, sizeof problem), WILE_BAD_ARGUMENT, "no problem 1");
    EXPECT(wile_last_problem_count() == 0);
}

static void bad_arguments(void) {
    const WileValue no_value = {0};
    const WileRun run = {ada, 77};
    const WilePoint nowhere = {NAN, 0, 0};
    WilePlace place = {0};
    WileDomain* other = NULL;
    WileId id = 0;
    FAILS(wile_id(domain, WILE_FACT, "w\xff", &id), WILE_BAD_TEXT, "`name` is not UTF-8");
    FAILS(wile_id(domain, WILE_FACT, "wod", &id), WILE_UNKNOWN_NAME, "did you mean `wood`");
    FAILS(wile_id(domain, 99, "wood", &id), WILE_BAD_ARGUMENT, "WileSort");
    FAILS(wile_finish(ai, run, 4), WILE_BAD_ARGUMENT, "WileReport");
    FAILS(wile_set_enabled(ai, ada, WILE_FACT, wood, false), WILE_BAD_ARGUMENT, "WILE_ACTION");
    FAILS(wile_set(ai, ada, wood, no_value), WILE_BAD_ARGUMENT, "value type");
    FAILS(wile_set(ai, ada, wood, wile_bool(true)), WILE_MISMATCH, "must be a number");
    FAILS(wile_set_place(ai, ada, wood, place), WILE_MISMATCH, "must be a number");
    FAILS(wile_get_place(ai, ada, wood, &place), WILE_MISMATCH, "a number");
    FAILS(wile_set_position(ai, ada, nowhere), WILE_BAD_NUMBER, "NaN");
    FAILS(wile_set_positions(ai, &ada, &nowhere, (size_t)-1), WILE_BAD_ARGUMENT, "items");
    FAILS(wile_tick(ai, -1), WILE_BAD_NUMBER, "-1");
    FAILS(wile_set_threads(ai, 0), WILE_BAD_NUMBER, "threads");
    FAILS(wile_apply(ai, "ada.wood +=", 0), WILE_BAD_EXPRESSION, "expected");
    FAILS(wile_import_success_rates(ai, "{"), WILE_BAD_ARGUMENT, "success rates");
    FAILS(wile_domain_parse("goals.a.wants = 'b'", &other), WILE_BAD_DOMAIN, "unknown name `b`");
    FAILS(wile_load(ai, (const uint8_t*)"not a save", 10), WILE_NOT_A_SAVE, "not a Wile save");
    FAILS(wile_load(ai, (const uint8_t*)"WILESAVE", 8), WILE_DAMAGED, "cut short");
    FAILS(wile_load_from(ai, "no/such.save"), WILE_IO, "cannot read");
    EXPECT(other == NULL && id == 0);
}

static void stale_ids(WileObject gone) {
    const WileObject ids[] = {0, gone, UINT64_MAX, 12345};
    for (size_t i = 0; i < sizeof ids / sizeof ids[0]; i++) {
        const WileRun run = {ids[i], 1};
        WilePoint at;
        FAILS(wile_position(ai, ids[i], &at), WILE_GONE, "removed");
        FAILS(wile_rethink(ai, ids[i]), WILE_GONE, "removed");
        FAILS(wile_remove(ai, ids[i]), WILE_GONE, "removed");
        FAILS(wile_claim(ai, ada, ids[i]), WILE_GONE, "removed");
        EXPECT(wile_finish(ai, run, WILE_REPORT_SUCCESS) == WILE_RUN_OVER);
        FAILS(wile_set(ai, ada, ids[i], wile_number(1)), WILE_UNDECLARED, "fact");
        FAILS(wile_force_goal(ai, ada, ids[i], 0), WILE_UNDECLARED, "goal");
        FAILS(wile_force_step(ai, ada, ids[i], 0, 0), WILE_UNDECLARED, "action");
        FAILS(wile_set_type(ai, ada, ids[i]), WILE_UNDECLARED, "type");
    }
}

// The buffers are on the heap, so that Valgrind sees a write past their ends.
static void short_buffers(void) {
    char* name = malloc(3);
    WileStep* step = malloc(sizeof *step);
    WilePlan plan;
    size_t needed = 0;
    FAILS(wile_name(ai, ada, name, 3, &needed), WILE_SHORT_BUFFER, "holds 3 bytes, and needs 4");
    EXPECT(needed == 3 && name[0] == 0);
    FAILS(wile_agents(ai, NULL, 0, &needed), WILE_SHORT_BUFFER, "needs 1");
    EXPECT(needed == 1);
    FAILS(wile_plan(ai, ada, 0, &plan, sizeof plan, step, sizeof *step, 1), WILE_SHORT_BUFFER, "needs 2");
    EXPECT(plan.step_count == 2);
    free(name);
    free(step);
}

static void structs_of_other_sizes(void) {
    struct {
        WileDef known;
        uint64_t later;
    } def = {{0}, 1};
    struct {
        WileEvent known;
        uint64_t later;
    } events[2];
    WileObject id = 0;
    size_t count = 0;
    FAILS(wile_spawn(ai, &def.known, sizeof(void*), &id), WILE_BAD_ARGUMENT, "sizeof");
    FAILS(wile_spawn(ai, &def.known, sizeof def, &id), WILE_UNSUPPORTED, "later Wile");
    def.later = 0;
    OK(wile_spawn(ai, &def.known, sizeof def, &id));

    events[0].later = events[1].later = 1;
    OK(wile_tick(ai, 0));
    OK(wile_next_events(ai, &events[0].known, sizeof events[0], 2, &count));
    EXPECT(count == 2 && events[0].known.kind == WILE_EVENT_PLAN_STARTED && events[1].known.agent != 0);
    EXPECT(events[0].later == 0 && events[1].later == 0);
}

static void meddle(void* context, const WileSensorQuestion* question, WileValue* answer) {
    char name[16];
    FAILS(wile_remove(ai, question->agent), WILE_BUSY, "callback");
    FAILS(wile_runtime_free(ai), WILE_BUSY, "cannot be freed");
    OK(wile_id_name(domain, WILE_SENSOR, question->sensor, name, sizeof name, NULL));
    *(bool*)context = strcmp(name, "is_day") == 0;
    answer->type = 99;
}

static void calls_from_a_callback(void) {
    bool was_asked = false;
    const WileGame game = {.context = &was_asked, .sense = meddle};
    WilePlan plan;
    WileStep steps[2];
    OK(wile_set_game(ai, &game, sizeof game));
    OK(wile_plan(ai, ada, 0, &plan, sizeof plan, steps, sizeof steps[0], 2));
    EXPECT(was_asked && plan.status == WILE_PLAN_FOUND);
}

static void bad_paths_in_a_builder(void) {
    WileBuilder* builder = NULL;
    char toml[64];
    OK(wile_builder_new(&builder));
    OK(wile_builder_number(builder, "facts.wood", 1));
    FAILS(wile_builder_number(builder, "facts.wood.min", 1), WILE_BAD_ARGUMENT, "not a table");
    FAILS(wile_builder_text(builder, "actions.a.effects.1", "x"), WILE_BAD_ARGUMENT, "skips an item");
    FAILS(wile_builder_table(builder, "facts.+"), WILE_BAD_ARGUMENT, "not a list");
    FAILS(wile_builder_table(builder, "kinds..a"), WILE_BAD_ARGUMENT, "empty");
    FAILS(wile_builder_table(builder, "a.a.a.a.a.a.a.a.a.a.a.a.a"), WILE_BAD_ARGUMENT, "too long");
    OK(wile_builder_to_toml(builder, toml, sizeof toml, NULL));
    EXPECT(strcmp(toml, "\"facts\".\"wood\" = 1.0\n") == 0);
    wile_builder_free(builder);
}

int main(void) {
    WileDef def = {0};
    WileObject gone = 0;
    EXPECT(strcmp(wile_last_error(), "") == 0);
    OK(wile_domain_parse(CAMP, &domain));
    OK(wile_runtime_new(domain, &ai));
    OK(wile_id(domain, WILE_FACT, "wood", &wood));
    OK(wile_spawn(ai, &def, sizeof def, &gone));
    OK(wile_remove(ai, gone));
    def.name = "ada";
    OK(wile_spawn(ai, &def, sizeof def, &ada));

    const uint64_t before = hash();
    null_pointers();
    bad_arguments();
    bad_listings();
    bad_domains();
    stale_ids(gone);
    EXPECT(hash() == before);

    short_buffers();
    structs_of_other_sizes();
    calls_from_a_callback();
    bad_paths_in_a_builder();
    OK(wile_runtime_free(ai));
    wile_domain_free(domain);
    return EXIT_SUCCESS;
}
