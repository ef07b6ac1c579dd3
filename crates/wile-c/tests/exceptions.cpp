// An exception in a callback comes out of the call that made it, and leaves the runtime in working order.

#include "expect.h"
#include "wile.hpp"

namespace {

const char* const WELL = R"toml(
    kinds.well = {}
    sensors.is_dry = { default = true }
    actions = { walk = { moves = true }, drink = { target = "well", within = 1 } }
    goals.thirst = { when = "is_dry()", does = "drink" }
)toml";

struct Slip {};

template <class Call>
bool slips(Call call) {
    try {
        call();
    } catch (const Slip&) {
        return true;
    }
    return false;
}

void a_callback_throws(const WileGame& game, uint32_t threads) {
    wile::Runtime ai{wile::Domain::parse(WELL)};
    WileDef well{};
    well.kind = "well";
    well.at = {5, 0, 0};
    ai.add_object(well);
    for (int count = 0; count < 40; ++count) {
        ai.spawn();
    }
    ai.set_threads(threads);
    ai.set_game(game);
    EXPECT(slips([&] { ai.tick(0.1); }));
    EXPECT(!slips([&] { ai.time(); }));
    EXPECT(slips([&] { ai.plan(ai.spawn()); }));
    EXPECT(slips([&] { ai.why_not(ai.spawn()); }));

    ai.set_game({});
    const auto newcomer = ai.spawn();
    ai.tick(0.1);
    EXPECT(ai.current_run(newcomer).has_value());
}

}  // namespace

int main() try {
    WileGame sensing{};
    sensing.sense = [](void*, const WileSensorQuestion*, WileValue*) { throw Slip{}; };
    WileGame routing{};
    routing.path = [](void*, const WilePathQuestion*, WilePathAnswer*) { throw Slip{}; };
    WileGame measuring{};
    measuring.path_length = [](void*, const WilePathQuestion*) -> double { throw Slip{}; };
    for (const auto& game : {sensing, routing, measuring}) {
        a_callback_throws(game, 1);
        a_callback_throws(game, 3);
    }
    const auto read = [](void*, const char*) -> const char* { throw Slip{}; };
    EXPECT(slips([&] { wile::Domain::load_with("main.toml", read, nullptr); }));
} catch (...) {
    expect(false, "nothing else is thrown", 0);
}
