// Places, ranges, paths and late answers, through the C++ header.

#include <cmath>
#include <thread>

#include "expect.h"
#include "wile.hpp"

namespace {

bool is_at(WilePoint point, double x, double y, double z = 0) {
    return std::hypot(point.x - x, point.y - y, point.z - z) < 1e-6;
}

bool is_at(WilePlace place, double x, double y, double z = 0) { return place.is_set && is_at(place.at, x, y, z); }

WilePathAnswer saying(WilePathAnswerKind kind, double length = 0) { return {kind, length, {}}; }

struct Outpost {
    wile::Runtime ai{wile::Domain::load(OUTPOST_FILE)};

    WileId id(WileSort sort, const char* name) const { return ai.domain().id(sort, name); }

    // It stands at the origin, and its post is ten along.
    WileObject spawn(const char* type) {
        const WileStartingPlace post{"post", wile_place({10, 0, 0})};
        WileDef def{};
        def.type = type;
        def.user_data = 7;
        def.places = &post;
        def.place_count = 1;
        return ai.spawn(def);
    }

    WileObject add(const char* kind, WilePoint at) {
        WileDef def{};
        def.kind = kind;
        def.at = at;
        return ai.add_object(def);
    }

    WileEvent run_after_tick(WileObject agent) {
        ai.tick(0.01);
        return ai.current_run(agent).value_or(WileEvent{});
    }

    double walk_cost(WileObject agent) { return ai.plan(agent).steps.at(0).cost; }
};

void places_as_values() {
    Outpost outpost;
    auto& ai = outpost.ai;
    const auto& names = ai.domain();
    const WileObject ada = outpost.spawn("sentry");
    const wile::Ids wolves{outpost.add("wolf", {}), outpost.add("wolf", {})};
    const WileId post = names.fact("post");
    EXPECT(is_at(ai.place(ada, post), 10, 0) && !ai.place(ada, names.fact("noise")).is_set);
    EXPECT(ai.value(ada, post).type == WILE_VALUE_PLACE && ai.value(ada, post).boolean == 1);
    ai.set_place(ada, post, {});
    EXPECT(!ai.place(ada, post).is_set && ai.value(ada, post).boolean == 0);

    ai.set_place(0, names.fact("rally"), wile_place({0.1, -2, 1e11}));
    EXPECT(ai.place(0, names.fact("rally")).at.x == 0.1 && ai.place(0, names.fact("rally")).at.z == 1e11);
    const auto rally = names.fact_declaration(names.fact("rally"));
    ai.set(0, names.fact("rally"), rally.default_value);
    EXPECT(rally.range.type == WILE_VALUE_PLACE && !ai.place(0, names.fact("rally")).is_set);

    const std::vector<WilePlace> dens{{}, wile_place({})};
    const WileId den = names.fact("wolf.den");
    const WileId last_seen = names.fact("wolf.last_seen");
    ai.set_each_place(den, wolves.data(), dens.data(), 2);
    ai.set_personal_place(ada, wolves[0], last_seen, wile_place({3, 4, 5}));
    EXPECT(!ai.place(wolves[0], den).is_set && is_at(ai.place(wolves[1], den), 0, 0));
    EXPECT(is_at(ai.personal_place(ada, wolves[0], last_seen), 3, 4, 5));
    EXPECT(!ai.personal_place(ada, wolves[1], last_seen).is_set);
    EXPECT(names.sensor_args(outpost.id(WILE_SENSOR, "is_lit")) == wile::Ids{0});
    EXPECT(names.sensor_declaration(outpost.id(WILE_SENSOR, "cover")).range.type == WILE_VALUE_PLACE);

    const WilePoint struck{6, 7, 0};
    WileRaise thud{};
    thud.event = outpost.id(WILE_EVENT, "thud");
    thud.at = &struck;
    ai.raise(thud);
    ai.tick(0);
    EXPECT(is_at(ai.place(ada, names.fact("noise")), 6, 7));
}

void places_in_a_builder() {
    wile::Builder builder;
    builder.boolean("facts.home.place", true).boolean("actions.walk.moves", true);
    builder.text("actions.circle.target", "home").number("actions.circle.within", 9);
    builder.number("actions.circle.beyond", 4).boolean("actions.circle.by_path", true);
    wile::Runtime ai(builder.text("goals.prowl.does", "circle").build());
    const WileObject cat = ai.spawn();
    ai.set_place(cat, ai.domain().fact("home"), wile_place({1, 0, 0}));
    ai.tick(0);
    const WileEvent walk = ai.current_run(cat).value_or(WileEvent{});
    EXPECT(walk.within == 9 && walk.beyond == 4 && walk.by_path && is_at(walk.destination, -3, 0));
}

void places_as_targets() {
    Outpost outpost;
    WileTarget asked{};
    WileGame game{};
    game.context = &asked;
    game.sense = [](void* arg, const WileSensorQuestion* question, WileValue*) {
        if (question->arg_count == 1) {
            *static_cast<WileTarget*>(arg) = question->args[0];
        } else {
            *question->place = wile_place({0, 6, 0});
        }
    };
    outpost.ai.set_game(game);
    const WileEvent walk = outpost.run_after_tick(outpost.spawn("sentry"));
    EXPECT(wile_is_place(walk.target) && is_at(walk.target.at, 10, 0) && is_at(walk.destination, 9, 0));
    EXPECT(!outpost.ai.contains(walk.target.id) && walk.beyond == 0 && !walk.by_path);
    EXPECT(wile_is_place(asked) && is_at(asked.at, 10, 0) && !wile_is_place(WileTarget{}));
    EXPECT(is_at(outpost.run_after_tick(outpost.spawn("scout")).destination, 0, 5));
}

void a_move_away_ends_where_the_game_says() {
    Outpost outpost;
    WileGame game{};
    game.path = [](void*, const WilePathQuestion* question, WilePathAnswer* answer) {
        EXPECT(is_at(question->away_from, 2, 0) && is_at(question->to.at, -3, 0) && question->id.agent == 0);
        *answer = {WILE_PATH_ENDS_AT, 8, {2, 5, 0}};
    };
    outpost.ai.set_game(game);
    const WileObject wolf = outpost.add("wolf", {2, 0, 0});
    const WileEvent walk = outpost.run_after_tick(outpost.spawn("coward"));
    EXPECT(walk.target.id == wolf && !wile_is_place(walk.target));
    EXPECT(walk.beyond == 5 && walk.within == HUGE_VAL && is_at(walk.destination, 2, 5));
}

void a_range_is_measured_along_the_path() {
    Outpost outpost;
    WileGame game{};
    game.path = [](void*, const WilePathQuestion* question, WilePathAnswer* answer) {
        EXPECT(question->by_path && question->within == 2 && !question->away_from.is_set);
        *answer = wile::path_along(*question, {{0, 5, 0}, {1, 5, 0}, question->to.at});
    };
    outpost.ai.set_game(game);
    outpost.add("stove", {1, 0, 0});
    const WileObject cook = outpost.spawn("cook");
    const WileEvent walk = outpost.run_after_tick(cook);
    EXPECT(walk.by_path && is_at(walk.destination, 1, 2) && outpost.walk_cost(cook) == 9);
    EXPECT(wile::path_along(WilePathQuestion{}, {}).kind == WILE_PATH_NO_WAY);
}

void answers_are_kept_until_the_map_changes() {
    Outpost outpost;
    auto& ai = outpost.ai;
    WilePathAnswer said = saying(WILE_PATH_LENGTH, 21);
    WileGame game{};
    game.context = &said;
    game.path = [](void* now, const WilePathQuestion*, WilePathAnswer* answer) {
        *answer = *static_cast<WilePathAnswer*>(now);
    };
    game.path_length = [](void*, const WilePathQuestion*) { return 31.0; };
    ai.set_game(game);
    const WileObject ada = outpost.spawn("sentry");
    ai.tick(0);
    said = saying(WILE_PATH_NO_WAY);
    ai.rethink(ada);
    EXPECT(outpost.run_after_tick(ada).moves && ai.current_plan(ada).steps.at(0).cost == 20);
    ai.map_changed();
    ai.rethink(ada);
    EXPECT(!outpost.run_after_tick(ada).moves);

    said = saying(WILE_PATH_NONE);
    EXPECT(outpost.walk_cost(outpost.spawn("sentry")) == 30);
}

void portals_bring_a_far_target_near() {
    for (const bool has_portals : {false, true}) {
        Outpost outpost;
        WileGame game{};
        game.path = [](void*, const WilePathQuestion* question, WilePathAnswer* answer) {
            *answer = saying(WILE_PATH_LENGTH, question->to.at.x > 50 ? 3 : 10);
        };
        outpost.ai.set_portals(has_portals);
        outpost.ai.set_game(game);
        const wile::Ids stoves{outpost.add("stove", {10, 0, 0}), outpost.add("stove", {90, 0, 0})};
        EXPECT(outpost.run_after_tick(outpost.spawn("cook")).target.id == stoves[has_portals ? 1 : 0]);
    }
}

void paths_are_answered_with_no_callback() {
    Outpost outpost;
    auto& ai = outpost.ai;
    ai.set_paths_later(true);
    const wile::Ids sentries{outpost.spawn("sentry"), outpost.spawn("sentry"), outpost.spawn("sentry")};
    EXPECT(is_at(outpost.run_after_tick(sentries[0]).destination, 9, 0));
    const auto questions = ai.take_path_questions();
    EXPECT(questions.size() == 3 && ai.take_path_questions().empty() && ai.take_sensor_questions().empty());
    EXPECT(questions[2].agent == sentries[2] && questions[2].user_data == 7 && wile_is_place(questions[2].to));

    const std::vector<WileQuestionId> ids{questions[0].id, questions[1].id, questions[2].id};
    std::vector<WilePathAnswer> answers{{}, saying(WILE_PATH_NO_WAY), saying(WILE_PATH_NOT_YET)};
    std::thread([&] { answers[0] = wile::path_along(questions[0], {{0, 5, 0}, {10, 5, 0}, {10, 0, 0}}); }).join();
    ai.answer_paths(ids.data(), answers.data(), 3);
    EXPECT(is_at(outpost.run_after_tick(sentries[0]).destination, 10, 1) && !ai.current_run(sentries[1]));
    const auto again = ai.take_path_questions();
    EXPECT(again.size() == 1 && again[0].id.agent == ids[2].agent && again[0].id.serial == ids[2].serial);
    ai.answer_path(again[0].id, saying(WILE_PATH_NO_WAY));
    EXPECT(!outpost.run_after_tick(sentries[2]).moves);
}

void a_load_gives_each_open_question_once() {
    Outpost outpost;
    auto& ai = outpost.ai;
    ai.set_paths_later(true);
    outpost.spawn("sentry");
    outpost.spawn("sentry");
    ai.tick(0);
    WilePathQuestion first{};
    size_t count = 0;
    EXPECT(wile_take_path_questions(ai.get(), &first, sizeof first, 1, &count) == WILE_OK && count == 1);
    ai.load(ai.save());
    EXPECT(ai.take_path_questions().size() == 2);
}

void questions_that_wait_go_with_their_agent_or_domain() {
    Outpost outpost;
    auto& ai = outpost.ai;
    ai.set_paths_later(true);
    const wile::Ids sentries{outpost.spawn("sentry"), outpost.spawn("sentry")};
    ai.tick(0);
    // Taking one sort of question sets the other aside.
    EXPECT(ai.take_sensor_questions().empty());
    ai.remove(sentries[0]);
    const auto questions = ai.take_path_questions();
    EXPECT(questions.size() == 1 && questions[0].agent == sentries[1]);

    ai.answer_path(questions[0].id, saying(WILE_PATH_NOT_YET));
    EXPECT(ai.take_sensor_questions().empty());
    ai.reload(wile::Domain::parse("types.sentry = {}"));
    EXPECT(ai.take_path_questions().empty());
}

void sensors_are_answered_later() {
    Outpost outpost;
    auto& ai = outpost.ai;
    const WileId is_lit = outpost.id(WILE_SENSOR, "is_lit");
    ai.set_senses_later(0, true);
    const WileObject scout = outpost.spawn("scout");
    const WileObject sentry = outpost.spawn("sentry");
    EXPECT(!outpost.run_after_tick(scout).moves && ai.current_run(sentry).has_value());
    const auto questions = ai.take_sensor_questions();
    EXPECT(questions.size() == 2 && questions[0].agent == scout && questions[0].arg_count == 0);
    EXPECT(questions[1].sensor == is_lit && questions[1].arg_count == 1 && is_at(questions[1].args[0].at, 10, 0));
    ai.answer_sensor_place(questions[0].id, wile_place({0, 6, 0}));
    ai.answer_sensor(questions[1].id, wile_bool(false));
    EXPECT(is_at(outpost.run_after_tick(scout).destination, 0, 5) && !ai.current_run(sentry));
}

void one_sensor_is_answered_later() {
    for (const bool by_exception : {false, true}) {
        Outpost outpost;
        auto& ai = outpost.ai;
        ai.set_senses_later(0, by_exception);
        ai.set_senses_later(outpost.id(WILE_SENSOR, by_exception ? "is_lit" : "cover"), !by_exception);
        outpost.spawn("scout");
        outpost.spawn("sentry");
        ai.tick(0);
        const auto questions = ai.take_sensor_questions();
        EXPECT(questions.size() == 1 && questions[0].sensor == outpost.id(WILE_SENSOR, "cover"));
    }
}

}  // namespace

int main() try {
    places_as_values();
    places_in_a_builder();
    places_as_targets();
    a_move_away_ends_where_the_game_says();
    a_range_is_measured_along_the_path();
    answers_are_kept_until_the_map_changes();
    portals_bring_a_far_target_near();
    paths_are_answered_with_no_callback();
    a_load_gives_each_open_question_once();
    questions_that_wait_go_with_their_agent_or_domain();
    sensors_are_answered_later();
    one_sensor_is_answered_later();
} catch (const std::exception& error) {
    expect(false, error.what(), 0);
}
