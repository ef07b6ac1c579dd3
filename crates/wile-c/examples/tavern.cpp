// Plays two minutes of the tavern, and prints each event: tavern_cpp examples/tavern/domain.toml

#include <algorithm>
#include <array>
#include <cmath>
#include <iomanip>
#include <iostream>

#include "wile.hpp"

namespace {

constexpr double TICK = 0.25;
constexpr double STRIDE = 0.25;
constexpr double SECONDS_A_STEP = 4;

// The aisles run north and east.
double along_aisles(WilePoint from, WilePoint to) { return std::abs(to.x - from.x) + std::abs(to.y - from.y); }

class Tavern {
public:
    explicit Tavern(const char* domain_file) : ai(wile::Domain::load(domain_file)) {
        WileGame game{};
        game.path_length = [](void*, const WilePathQuestion* path) { return along_aisles(path->from, path->to.at); };
        ai.set_game(game);

        invite("ada", {2, 6, 0}, 80, 50, 12);
        invite("bram", {0, 4, 0}, 75, 0, 0);
        invite("cora", {12, 3, 0}, 42, 75, 6);
        invite("dov", {8, 1, 0}, 20, 50, 0);
        set(place("kitchen", "food_server", {3, 10, 0}), "price", 4);
        set(place("pie_cart", "food_server", {-4, 2, 0}), "price", 2);
        set(place("bar", "drink_server", {9, 10, 0}), "price", 2);
        set(place("sink", "chore", {0, 10, 0}), "wage", 5);
        place("snug", "booth", {11, 7, 0});
        place("long_table", "table", {6, 5, 0});
        place("fire", "hearth", {7, 0, 0});
    }

    void play(double dt) {
        ai.tick(dt);
        while (const auto event = ai.next_event()) {
            print(*event);
            if (event->kind == WILE_EVENT_STEP_ENDED) {
                jobs.at(event->user_data).reset();
            } else if (event->run.agent != 0) {
                jobs.at(event->user_data) = event;
            }
        }
        for (const auto& job : jobs) {
            if (job && (job->moves ? walk(*job) : ai.time() - job->time >= SECONDS_A_STEP)) {
                ai.finish(job->run);
            }
        }
    }

private:
    void invite(const char* name, WilePoint at, double hunger, double thirst, double coins) {
        const std::array<WileStartingFact, 3> facts{
            {{"hunger", wile_number(hunger)}, {"thirst", wile_number(thirst)}, {"coins", wile_number(coins)}}};
        WileDef def{};
        def.name = name;
        def.at = at;
        def.user_data = jobs.size();
        def.facts = facts.data();
        def.fact_count = facts.size();
        ai.spawn(def);
        jobs.emplace_back();
    }

    WileObject place(const char* name, const char* kind, WilePoint at) {
        WileDef def{};
        def.kind = kind;
        def.name = name;
        def.at = at;
        return ai.add_object(def);
    }

    void set(WileObject object, const char* fact, double value) {
        ai.set(object, ai.fact_of(object, fact), wile_number(value));
    }

    // It says whether the patron has arrived.
    bool walk(const WileEvent& job) {
        WilePoint at = ai.position(job.agent);
        at.x += std::clamp(job.target.at.x - at.x, -STRIDE, STRIDE);
        at.y += std::clamp(job.target.at.y - at.y, -STRIDE, STRIDE);
        ai.set_position(job.agent, at);
        return along_aisles(at, job.target.at) <= job.within;
    }

    void print(const WileEvent& event) const {
        std::cout << std::fixed << std::setprecision(2) << event.time << '|' << ai.name(event.agent) << '|'
                  << wile_event_kind_name(event.kind) << '|' << ai.domain().name(WILE_GOAL, event.goal) << '|'
                  << ai.domain().name(WILE_ACTION, event.action) << '|' << ai.name(event.target.id) << '|'
                  << wile_outcome_name(event.outcome) << '|' << event.text << '|' << event.score << '\n';
    }

    wile::Runtime ai;
    std::vector<std::optional<WileEvent>> jobs;
};

}  // namespace

int main(int argc, char** argv) try {
    Tavern tavern(argc > 1 ? argv[1] : "examples/tavern/domain.toml");
    for (int frame = 0; frame <= 480; frame++) {
        tavern.play(frame == 0 ? 0 : TICK);
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return EXIT_FAILURE;
}
