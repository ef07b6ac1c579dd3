// Jobs and teams, through the C++ header, and their misuse through the C one.

#include "expect.h"
#include "wile.hpp"

namespace {

// Ann and Bo stand at a crate, and Cy far from it.
struct Dock {
    wile::Runtime ai{wile::Domain::load(PORTERS_FILE)};
    WileId carry = ai.domain().job("carry");
    WileId porter = ai.domain().role("porter");
    WileObject ann = spawn(0, 1);
    WileObject bo = spawn(1, 2);
    WileObject cy = spawn(9, 3);
    WileObject crate = add_crate();

    WileObject spawn(double x, uint64_t user_data) {
        WileDef def{};
        def.at = {x, 0, 0};
        def.user_data = user_data;
        return ai.spawn(def);
    }

    WileObject add_crate() {
        WileDef def{};
        def.kind = "crate";
        return ai.add_object(def);
    }

    std::vector<WileEvent> tick(WileEventKind kind) {
        ai.tick(0.1);
        std::vector<WileEvent> found;
        WileEvent event{};
        size_t count = 0;
        while (wile_next_events(ai.get(), &event, sizeof event, 1, &count) == WILE_OK && count == 1) {
            if (event.kind == kind) {
                found.push_back(event);
            }
        }
        return found;
    }
};

void the_nearest_form_a_team() {
    Dock dock;
    const auto formed = dock.tick(WILE_EVENT_TEAM_FORMED);
    EXPECT(formed.size() == 2 && formed[0].job == dock.carry && formed[0].role == dock.porter);
    const uint64_t team = formed[0].team;
    EXPECT(dock.ai.team_of(dock.ann) == team && dock.ai.team_of(dock.cy) == 0 && dock.ai.teams() == wile::Ids{team});
    EXPECT(dock.ai.team(team).job == dock.carry && dock.ai.team(team).target.id == dock.crate);
    const auto members = dock.ai.team_members(team);
    EXPECT(members.size() == 2 && members[0].user_data + members[1].user_data == 3 && members[1].bid == 1);
    const auto roles = dock.ai.domain().job_roles(dock.carry);
    EXPECT(roles.size() == 1 && roles[0].count == 2 && roles[0].goal == dock.ai.domain().goal("bear"));
    EXPECT(dock.ai.domain().ids(WILE_JOB) == wile::Ids{dock.carry});

    dock.ai.remove(dock.bo);
    const auto ended = dock.tick(WILE_EVENT_TEAM_ENDED);
    EXPECT(ended.size() == 2 && ended[0].team == team && ended[0].reason == WILE_REASON_PARTNER_LOST);
    EXPECT(strcmp(wile_event_kind_name(ended[0].kind), "team_ended") == 0);
    EXPECT(strcmp(wile_event_kind_name(WILE_EVENT_HANDED_BACK), "handed_back") == 0);
}

void the_game_starts_and_cancels_a_job() {
    Dock dock;
    const uint64_t team = dock.ai.start_job(dock.carry, dock.crate, {{dock.porter, dock.cy}, {dock.porter, dock.ann}});
    EXPECT(dock.tick(WILE_EVENT_TEAM_FORMED).size() == 2 && dock.ai.team_of(dock.cy) == team);
    dock.ai.cancel_job(team);
    EXPECT(dock.tick(WILE_EVENT_TEAM_ENDED).at(0).outcome == WILE_OUTCOME_CANCELLED && dock.ai.teams().empty());
    EXPECT(wile_cancel_job(dock.ai.get(), team) == WILE_GONE);
}

void misuse_is_refused() {
    Dock dock;
    uint64_t team = 0;
    WileTeam found{};
    FAILS(wile_start_job(dock.ai.get(), dock.carry, dock.crate, &dock.porter, &dock.ann, 1, &team), WILE_MISMATCH,
          "takes 2");
    EXPECT(wile_start_job(dock.ai.get(), dock.carry, dock.crate, nullptr, nullptr, 2, &team) != WILE_OK);
    EXPECT(wile_start_job(dock.ai.get(), 7, dock.crate, nullptr, nullptr, 0, &team) != WILE_OK);
    EXPECT(wile_team(dock.ai.get(), 99, &found) == WILE_GONE && team == 0);
}

}  // namespace

int main() try {
    the_nearest_form_a_team();
    the_game_starts_and_cancels_a_job();
    misuse_is_refused();
} catch (const std::exception& error) {
    expect(false, error.what(), 0);
}
