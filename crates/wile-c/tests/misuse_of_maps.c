// Mistakes with places, paths and late answers are errors too.

#include <math.h>

#include "expect.h"

static WileDomain* domain;
static WileRuntime* ai;

static WileId id_of(WileSort sort, const char* name) {
    WileId id = 0;
    OK(wile_id(domain, sort, name, &id));
    return id;
}

static WileObject spawn_sentry(void) {
    const WileStartingPlace post = {"post", {true, {10, 0, 0}}};
    const WileDef def = {.type = "sentry", .places = &post, .place_count = 1};
    WileObject id = 0;
    OK(wile_spawn(ai, &def, sizeof def, &id));
    return id;
}

static WileEvent run_of(WileObject agent) {
    WileEvent run;
    OK(wile_tick(ai, 0));
    OK(wile_current_run(ai, agent, &run, sizeof run));
    return run;
}

static void bad_places(WileObject ada) {
    const WileId post = id_of(WILE_FACT, "post");
    const WilePlace nowhere = {true, {0, NAN, 0}};
    const WileStartingPlace lost = {"post", nowhere};
    const WileRaise thud = {.event = id_of(WILE_EVENT, "thud"), .at = &nowhere.at};
    WileDef def = {.type = "sentry", .place_count = 1};
    WileValue value;
    WilePlace place;
    WileObject id = 0;
    FAILS(wile_set_place(ai, ada, post, nowhere), WILE_BAD_NUMBER, "NaN");
    FAILS(wile_set(ai, ada, post, wile_number(1)), WILE_MISMATCH, "a place");
    FAILS(wile_get_place(ai, ada, post, NULL), WILE_NULL_POINTER, "`out`");
    FAILS(wile_set_each_place(ai, post, &ada, NULL, 1), WILE_NULL_POINTER, "`places`");
    FAILS(wile_set_each_place(ai, post, &ada, &nowhere, 1), WILE_BAD_NUMBER, "NaN");
    FAILS(wile_raise(ai, &thud, sizeof thud), WILE_BAD_NUMBER, "NaN");
    FAILS(wile_spawn(ai, &def, sizeof def, &id), WILE_NULL_POINTER, "`places`");
    def.places = &lost;
    FAILS(wile_spawn(ai, &def, sizeof def, &id), WILE_BAD_NUMBER, "NaN");

    // A value that was read has lost its point, and must not pass for one.
    OK(wile_get(ai, ada, post, &value));
    FAILS(wile_set(ai, ada, post, value), WILE_BAD_ARGUMENT, "`WilePlace`");
    OK(wile_get_place(ai, ada, post, &place));
    EXPECT(place.is_set && place.at.x == 10 && id == 0);
}

static void bad_routes(void) {
    const WilePathQuestion question = {0};
    const WilePoint corner = {INFINITY, 0, 0};
    WilePathAnswer answer;
    FAILS(wile_path_along(NULL, sizeof question, &corner, 1, &answer), WILE_NULL_POINTER, "`question`");
    FAILS(wile_path_along(&question, 1, &corner, 1, &answer), WILE_BAD_ARGUMENT, "sizeof");
    FAILS(wile_path_along(&question, sizeof question, NULL, 1, &answer), WILE_NULL_POINTER, "`corners`");
    FAILS(wile_path_along(&question, sizeof question, &corner, 1, &answer), WILE_BAD_NUMBER, "inf");
}

static void bad_path_answers(WileObject ada, WileObject bram) {
    const WilePathAnswer bad[] = {{.kind = WILE_PATH_NONE}, {.kind = 9}, {.kind = WILE_PATH_LENGTH, .length = -1}};
    const WilePathAnswer mixed[] = {{.kind = WILE_PATH_ENDS_AT, .end = {NAN, 0, 0}}, {.kind = WILE_PATH_NO_WAY}};
    WilePathQuestion questions[3];
    size_t count = 0;
    FAILS(wile_take_path_questions(ai, NULL, sizeof questions[0], 3, &count), WILE_NULL_POINTER, "`out`");
    FAILS(wile_take_path_questions(ai, questions, 3, 3, &count), WILE_BAD_ARGUMENT, "sizeof");
    OK(wile_take_path_questions(ai, questions, sizeof questions[0], 3, &count));
    EXPECT(count == 2);

    const WileQuestionId ids[] = {questions[0].id, questions[1].id};
    const WileQuestionId unknown[] = {{0, 0}, {UINT64_MAX, 1}, {ada, 999}};
    FAILS(wile_answer_paths(ai, NULL, bad, 1), WILE_NULL_POINTER, "`ids`");
    FAILS(wile_answer_paths(ai, ids, &bad[0], 1), WILE_BAD_ARGUMENT, "says nothing");
    FAILS(wile_answer_paths(ai, ids, &bad[1], 1), WILE_BAD_ARGUMENT, "WilePathAnswerKind");
    FAILS(wile_answer_paths(ai, ids, &bad[2], 1), WILE_BAD_NUMBER, "-1");
    for (size_t i = 0; i < sizeof unknown / sizeof unknown[0]; i++) {
        OK(wile_answer_paths(ai, &unknown[i], &mixed[1], 1));
    }
    FAILS(wile_answer_paths(ai, ids, mixed, 2), WILE_BAD_NUMBER, "answer 0: ");
    EXPECT(run_of(ada).moves && !run_of(bram).moves);
    OK(wile_answer_paths(ai, ids, &mixed[1], 1));
    EXPECT(!run_of(ada).moves);
}

static void bad_sensor_answers(void) {
    const WileSensorAnswer answers[] = {{.place = {.is_set = true}}, {.value = {.type = 99}}, {wile_bool(false), {0}}};
    WileLateSensorQuestion question;
    size_t count = 0;
    FAILS(wile_set_senses_later(ai, id_of(WILE_FACT, "post"), true), WILE_UNDECLARED, "sensor");
    OK(wile_set_senses_later(ai, id_of(WILE_SENSOR, "is_lit"), true));
    const WileObject cora = spawn_sentry();
    EXPECT(run_of(cora).moves);
    do {
        OK(wile_take_sensor_questions(ai, &question, sizeof question, 1, &count));
    } while (count == 1 && question.agent != cora);
    FAILS(wile_answer_sensors(ai, &question.id, NULL, 1), WILE_NULL_POINTER, "`answers`");
    FAILS(wile_answer_sensors(ai, &question.id, &answers[0], 1), WILE_MISMATCH, "`is_lit` must be");
    FAILS(wile_answer_sensors(ai, &question.id, &answers[1], 1), WILE_BAD_ARGUMENT, "value type");
    OK(wile_answer_sensors(ai, &question.id, &answers[2], 1));
    EXPECT(!run_of(cora).moves);
}

static void meddle(void* context, const WilePathQuestion* question, WilePathAnswer* answer) {
    FAILS(wile_map_changed(ai), WILE_BUSY, "callback");
    *(WileObject*)context = question->agent;
    answer->kind = 99;
}

static void a_callback_that_makes_no_sense(void) {
    WileObject asker = 0;
    const WileGame game = {.context = &asker, .path = meddle};
    const WileObject dov = spawn_sentry();
    OK(wile_set_paths_later(ai, false));
    OK(wile_set_game(ai, &game, sizeof game));
    EXPECT(run_of(dov).destination.x == 9 && asker == dov);

    // A game that was built before `path` passes a shorter struct.
    asker = 0;
    OK(wile_set_game(ai, &game, offsetof(WileGame, path)));
    EXPECT(run_of(spawn_sentry()).moves && asker == 0);
}

int main(void) {
    OK(wile_domain_load(OUTPOST_FILE, &domain));
    OK(wile_runtime_new(domain, &ai));
    OK(wile_set_paths_later(ai, true));
    const WileObject ada = spawn_sentry();
    const WileObject bram = spawn_sentry();
    FAILS(wile_rethink(ai, run_of(ada).target.id), WILE_GONE, "removed");
    bad_places(ada);
    bad_routes();
    bad_path_answers(ada, bram);
    bad_sensor_answers();
    a_callback_that_makes_no_sense();
    OK(wile_runtime_free(ai));
    wile_domain_free(domain);
    return EXIT_SUCCESS;
}
