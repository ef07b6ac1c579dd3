// Plays two minutes of the tavern, and prints each event: tavern_c examples/tavern/domain.toml

#include <stdio.h>
#include <stdlib.h>

#include "wile.h"

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

static const double TICK = 0.25;
static const double STRIDE = 0.25;
static const double SECONDS_A_STEP = 4;

typedef struct Patron {
    const char* name;
    WilePoint at;
    double hunger, thirst, coins;
    WileEvent job;
} Patron;

static Patron patrons[] = {
    {"ada", {2, 6, 0}, 80, 50, 12, {0}},
    {"bram", {0, 4, 0}, 75, 0, 0, {0}},
    {"cora", {12, 3, 0}, 42, 75, 6, {0}},
    {"dov", {8, 1, 0}, 20, 50, 0, {0}},
};

static const struct {
    const char *name, *kind;
    WilePoint at;
    const char* fact;
    double value;
} FURNITURE[] = {
    {"kitchen", "food_server", {3, 10, 0}, "price", 4},
    {"pie_cart", "food_server", {-4, 2, 0}, "price", 2},
    {"bar", "drink_server", {9, 10, 0}, "price", 2},
    {"sink", "chore", {0, 10, 0}, "wage", 5},
    {"snug", "booth", {11, 7, 0}, NULL, 0},
    {"long_table", "table", {6, 5, 0}, NULL, 0},
    {"fire", "hearth", {7, 0, 0}, NULL, 0},
};

static void check(WileStatus status) {
    if (status != WILE_OK) {
        (void)fprintf(stderr, "%s\n", wile_last_error());
        exit(EXIT_FAILURE);
    }
}

static double size_of(double number) { return number < 0 ? -number : number; }

// The aisles run north and east.
static double path_length(void* context, const WilePathQuestion* path) {
    (void)context;
    return size_of(path->to.at.x - path->from.x) + size_of(path->to.at.y - path->from.y);
}

static void furnish(WileRuntime* ai) {
    WileObject id = 0;
    for (size_t i = 0; i < COUNT(patrons); i++) {
        const Patron* patron = &patrons[i];
        const WileStartingFact facts[] = {{"hunger", wile_number(patron->hunger)},
                                          {"thirst", wile_number(patron->thirst)},
                                          {"coins", wile_number(patron->coins)}};
        const WileDef def = {
            .name = patron->name, .at = patron->at, .user_data = i, .facts = facts, .fact_count = COUNT(facts)};
        check(wile_spawn(ai, &def, sizeof def, &id));
    }
    for (size_t i = 0; i < COUNT(FURNITURE); i++) {
        const WileStartingFact fact = {FURNITURE[i].fact, wile_number(FURNITURE[i].value)};
        const WileDef def = {.kind = FURNITURE[i].kind,
                             .name = FURNITURE[i].name,
                             .at = FURNITURE[i].at,
                             .user_data = i,
                             .facts = &fact,
                             .fact_count = fact.name != NULL};
        check(wile_add_object(ai, &def, sizeof def, &id));
    }
}

static void print(const WileDomain* domain, const WileEvent* event) {
    char goal[64];
    char action[64];
    check(wile_id_name(domain, WILE_GOAL, event->goal, goal, sizeof goal, NULL));
    check(wile_id_name(domain, WILE_ACTION, event->action, action, sizeof action, NULL));
    const char* target = event->target.id ? FURNITURE[event->target.user_data].name : "";
    printf("%.2f|%s|%s|%s|%s|%s|%s|%s|%.2f\n", event->time, patrons[event->user_data].name,
           wile_event_kind_name(event->kind), goal, action, target, wile_outcome_name(event->outcome), event->text,
           event->score);
}

static void take_events(WileRuntime* ai, const WileDomain* domain) {
    WileEvent events[8];
    size_t count = 0;
    do {
        check(wile_next_events(ai, events, sizeof events[0], COUNT(events), &count));
        for (const WileEvent* event = events; event < events + count; event++) {
            print(domain, event);
            switch (event->kind) {
                case WILE_EVENT_STEP_STARTED:
                case WILE_EVENT_STEP_REPEATED:
                case WILE_EVENT_TASK_STARTED:
                case WILE_EVENT_STEP_RETARGETED:
                    patrons[event->user_data].job = *event;
                    break;
                case WILE_EVENT_STEP_ENDED:
                    patrons[event->user_data].job.kind = WILE_EVENT_NONE;
                    break;
                default:
                    break;
            }
        }
    } while (count == COUNT(events));
}

static double stride(double way) { return size_of(way) <= STRIDE ? way : way / size_of(way) * STRIDE; }

static void perform(WileRuntime* ai, Patron* patron, double time) {
    const WileEvent* job = &patron->job;
    bool is_done = time - job->time >= SECONDS_A_STEP;
    if (job->moves) {
        patron->at.x += stride(job->target.at.x - patron->at.x);
        patron->at.y += stride(job->target.at.y - patron->at.y);
        check(wile_set_position(ai, job->agent, patron->at));
        is_done = size_of(job->target.at.x - patron->at.x) + size_of(job->target.at.y - patron->at.y) <= job->within;
    }
    if (is_done) {
        check(wile_finish(ai, job->run, WILE_REPORT_SUCCESS));
    }
}

int main(int argc, char** argv) {
    WileDomain* domain = NULL;
    WileRuntime* ai = NULL;
    check(wile_check_version(WILE_VERSION));
    check(wile_domain_load(argc > 1 ? argv[1] : "examples/tavern/domain.toml", &domain));
    check(wile_runtime_new(domain, &ai));
    const WileGame game = {.path_length = path_length};
    check(wile_set_game(ai, &game, sizeof game));
    furnish(ai);

    for (int frame = 0; frame <= 480; frame++) {
        check(wile_tick(ai, frame == 0 ? 0 : TICK));
        take_events(ai, domain);
        for (size_t i = 0; i < COUNT(patrons); i++) {
            if (patrons[i].job.kind != WILE_EVENT_NONE) {
                perform(ai, &patrons[i], frame * TICK);
            }
        }
    }
    check(wile_runtime_free(ai));
    wile_domain_free(domain);
    return EXIT_SUCCESS;
}
