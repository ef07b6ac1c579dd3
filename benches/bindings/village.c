// The game of benches/crowd/src/bin/village.rs, in C.

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "wile.h"

enum { AGENTS = 10000, FRAMES = 1200, FRAMES_A_STEP = 60, EVENTS_AT_ONCE = 64 };
static const double TICK = 0.05;
static const double STRIDE = 0.15;

typedef struct Villager {
    WileObject id;
    WilePoint at, to;
    WileRun run;
    bool moves;
    int last_frame;
} Villager;

static Villager villagers[AGENTS];
static WileObject movers[AGENTS];
static WilePoint positions[AGENTS];

static void check(WileStatus status) {
    if (status != WILE_OK) {
        (void)fprintf(stderr, "%s\n", wile_last_error());
        exit(EXIT_FAILURE);
    }
}

static double axis(void) {
    static uint32_t seed = 1;
    seed = seed * 1664525 + 1013904223;
    return (seed >> 16) / 65.536 - 500;
}

static WilePoint place(void) {
    WilePoint at = {axis(), 0, 0};
    at.y = axis();
    return at;
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void populate(WileRuntime* ai) {
    const char* kinds[] = {"field", "stall", "table", "bed", "shelter"};
    const int counts[] = {500, 500, 2000, 5000, 200};
    for (int kind = 0; kind < 5; kind++) {
        for (int copy = 0; copy < counts[kind]; copy++) {
            const WileDef def = {.kind = kinds[kind], .at = place()};
            WileObject id = 0;
            check(wile_add_object(ai, &def, sizeof def, &id));
        }
    }
    for (size_t i = 0; i < AGENTS; i++) {
        const WileStartingFact facts[] = {{"hunger", wile_number(i < 3000 ? 65 : 45 * (i < 6000))},
                                          {"fatigue", wile_number(68 * (i >= 6000 && i < 8000))},
                                          {"coins", wile_number(2 * (i >= 3000 && i < 6000))}};
        const WileDef def = {.at = place(), .user_data = i, .facts = facts, .fact_count = 3};
        villagers[i].at = def.at;
        check(wile_spawn(ai, &def, sizeof def, &villagers[i].id));
    }
}

static void perform(WileRuntime* ai, int frame) {
    size_t count = 0;
    for (Villager* villager = villagers; villager < villagers + AGENTS; villager++) {
        if (!villager->run.agent) {
            continue;
        }
        bool is_done = frame >= villager->last_frame;
        if (villager->moves) {
            const double x = villager->to.x - villager->at.x;
            const double y = villager->to.y - villager->at.y;
            const double length = sqrt(x * x + y * y);
            const WilePoint next = {villager->at.x + x * STRIDE / length, villager->at.y + y * STRIDE / length, 0};
            is_done = length <= STRIDE;
            villager->at = is_done ? villager->to : next;
            movers[count] = villager->id;
            positions[count++] = villager->at;
        }
        if (is_done) {
            check(wile_finish(ai, villager->run, WILE_REPORT_SUCCESS));
            villager->run.agent = 0;
        }
    }
    check(wile_set_positions(ai, movers, positions, count));
}

static void take_events(WileRuntime* ai, int frame) {
    WileEvent events[EVENTS_AT_ONCE];
    for (size_t count = EVENTS_AT_ONCE; count == EVENTS_AT_ONCE;) {
        check(wile_next_events(ai, events, sizeof events[0], EVENTS_AT_ONCE, &count));
        for (const WileEvent* event = events; event < events + count; event++) {
            Villager* villager = &villagers[event->user_data];
            if (event->kind == WILE_EVENT_STEP_ENDED) {
                villager->run.agent = 0;
            } else if (event->run.agent) {
                *villager = (Villager){villager->id, villager->at, event->destination,
                                       event->run,   event->moves, frame + FRAMES_A_STEP};
            }
        }
    }
}

int main(void) {
    WileDomain* domain = NULL;
    WileRuntime* ai = NULL;
    WileId alarm = 0;
    uint64_t hash = 0;
    check(wile_domain_load("benches/scenes/village.toml", &domain));
    check(wile_id(domain, WILE_FACT, "alarm", &alarm));
    check(wile_runtime_new(domain, &ai));
    populate(ai);

    const double start = now();
    for (int frame = 0; frame < FRAMES; frame++) {
        perform(ai, frame);
        if (frame == 600 || frame == 840) {
            check(wile_set(ai, 0, alarm, wile_bool(frame == 600)));
        }
        check(wile_tick(ai, TICK));
        take_events(ai, frame);
    }
    const double seconds = now() - start;
    check(wile_state_hash(ai, &hash));
    printf("%.4f %016" PRIx64 "\n", seconds, hash);
    check(wile_runtime_free(ai));
    wile_domain_free(domain);
}
