// Wile for C++17: owners for the handles of wile.h, whose comments say what each call does.
//
// A call that fails throws wile::Error. An exception in a callback is thrown again by the call that made it.
//
// With exceptions off, a call that fails logs the message. A domain that does not load is then false, and any other
// failure aborts; to handle one of those, pass get() to the C function.

#ifndef WILE_HPP
#define WILE_HPP

#include <atomic>
#include <cstdlib>
#include <exception>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "wile.h"

#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
#define WILE_HAS_EXCEPTIONS
#endif

namespace wile {

// One mistake in a domain, as a WileProblem that owns its texts.
struct Problem {
    std::string file;
    size_t line;
    size_t column;
    std::string message;
    std::string help;
};

// Those of the latest call that failed on this thread.
inline std::vector<Problem> last_problems() {
    std::vector<Problem> problems;
    WileProblem next{};
    while (problems.size() < wile_last_problem_count() &&
           wile_last_problem(problems.size(), &next, sizeof next) == WILE_OK) {
        problems.push_back({next.file, next.line, next.column, next.message, next.help});
    }
    return problems;
}

class Error : public std::runtime_error {
public:
    explicit Error(WileStatus status)
        : std::runtime_error(wile_last_error()),
          status_(status),
          problems_(std::make_shared<std::vector<Problem>>(last_problems())) {}
    WileStatus status() const noexcept { return status_; }
    // For WILE_BAD_DOMAIN, the mistakes in file order. Otherwise there are none.
    std::vector<Problem> problems() const { return problems_ ? *problems_ : std::vector<Problem>(); }

private:
    WileStatus status_;
    // Shared, as copying an exception must not throw.
    std::shared_ptr<const std::vector<Problem>> problems_;
};

// Text for the length of a call.
class Text {
public:
    Text(const char* text) noexcept : text_(text) {}
    Text(const std::string& text) noexcept : text_(text.c_str()) {}
    operator const char*() const noexcept { return text_; }

private:
    const char* text_;
};

namespace detail {

inline void heed(WileStatus status) {
    if (status != WILE_OK) {
#ifdef WILE_HAS_EXCEPTIONS
        throw Error(status);
#else
        wile_log(WILE_LOG_ERROR, wile_last_error());
        std::abort();
#endif
    }
}

template <auto Free>
struct Deleter {
    template <class T>
    void operator()(T* handle) const noexcept {
        Free(handle);
    }
};

template <class T, class Call, class... Args>
T ask(Call call, Args... args) {
    T answer{};
    heed(call(args..., &answer));
    return answer;
}

// A std::string or a std::vector, which grows if the call says that it must.
template <class Items, class Call, class... Args>
Items fetch(Call call, Args... args) {
    Items items;
    size_t count = 255;
    WileStatus status = WILE_SHORT_BUFFER;
    while (status == WILE_SHORT_BUFFER) {
        items.resize(count + 1);
        status = call(args..., items.data(), items.size(), &count);
    }
    heed(status);
    items.resize(count);
    return items;
}

template <class Call, class... Args>
std::vector<uint8_t> bytes(Call call, Args... args) {
    auto made = ask<WileBytes>(call, args...);
    const std::unique_ptr<WileBytes, Deleter<wile_bytes_free>> owner(&made);
    return {made.data, made.data + made.length};
}

// A late report is no fault.
inline bool is_live(WileStatus status) {
    if (status == WILE_RUN_OVER) {
        return false;
    }
    heed(status);
    return true;
}

// Carries the first exception of the game's callbacks round Wile's frames, through which it must not unwind.
class Relay {
public:
    template <class Call>
    void run(Call call) noexcept {
#ifdef WILE_HAS_EXCEPTIONS
        try {
            call();
        } catch (...) {
            if (!has_thrown_.exchange(true)) {
                thrown_ = std::current_exception();
            }
        }
#else
        call();
#endif
    }

    void rethrow() {
        if (has_thrown_.load()) {
            has_thrown_ = false;
            std::rethrow_exception(std::exchange(thrown_, nullptr));
        }
    }

private:
    std::atomic<bool> has_thrown_{false};
    std::exception_ptr thrown_;
};

struct RelayedGame {
    WileGame game{};
    Relay relay;

    template <auto Member, class Question, class Answer>
    static void answer(void* context, const Question* question, Answer* out) noexcept {
        auto& self = *static_cast<RelayedGame*>(context);
        self.relay.run([&] { (self.game.*Member)(self.game.context, question, out); });
    }

    static double path_length(void* context, const WilePathQuestion* question) noexcept {
        auto& self = *static_cast<RelayedGame*>(context);
        double length = -1;
        self.relay.run([&] { length = self.game.path_length(self.game.context, question); });
        return length;
    }

    static const char* why_not(void* context, const WileWhyNotQuestion* question) noexcept {
        auto& self = *static_cast<RelayedGame*>(context);
        const char* words = nullptr;
        self.relay.run([&] { words = self.game.why_not(self.game.context, question); });
        return words;
    }

    WileGame callbacks() noexcept {
        WileGame relayed{};
        relayed.context = this;
        relayed.sense = game.sense ? &answer<&WileGame::sense, WileSensorQuestion, WileValue> : nullptr;
        relayed.path = game.path ? &answer<&WileGame::path, WilePathQuestion, WilePathAnswer> : nullptr;
        relayed.path_length = game.path_length ? &path_length : nullptr;
        relayed.why_not = game.why_not ? &why_not : nullptr;
        return relayed;
    }
};

struct RelayedReader {
    WileReadFn reader;
    void* reader_context;
    Relay relay;

    static const char* read(void* context, const char* path) noexcept {
        auto& self = *static_cast<RelayedReader*>(context);
        const char* text = nullptr;
        self.relay.run([&] { text = self.reader(self.reader_context, path); });
        return text;
    }
};

// A typo in a file must not end a game that has no exceptions.
inline void heed_load(WileStatus status) {
#ifdef WILE_HAS_EXCEPTIONS
    heed(status);
#else
    if (status != WILE_OK) {
        wile_log(WILE_LOG_ERROR, wile_last_error());
    }
#endif
}

template <class Call, class... Args>
WileDomain* load(Call call, Args... args) {
    WileDomain* domain = nullptr;
    heed_load(call(args..., &domain));
    return domain;
}

inline WileRuntime* new_runtime(const WileDomain* domain) {
    heed(wile_check_version(WILE_VERSION));
    return ask<WileRuntime*>(wile_runtime_new, domain);
}

}  // namespace detail

using Ids = std::vector<uint64_t>;

class Domain {
public:
    explicit Domain(WileDomain* owned) noexcept : handle_(owned) {}
    static Domain load(Text path) { return Domain(detail::load(wile_domain_load, path)); }
    static Domain parse(Text toml) { return Domain(detail::load(wile_domain_parse, toml)); }
    static Domain load_with(Text path, WileReadFn read, void* context) {
        detail::RelayedReader relayed{read, context, {}};
        WileDomain* loaded = nullptr;
        const auto status =
            wile_domain_load_with(path, read ? &detail::RelayedReader::read : nullptr, &relayed, &loaded);
        Domain domain(loaded);
        relayed.relay.rethrow();
        detail::heed_load(status);
        return domain;
    }

    // With exceptions off, false for one that did not load. wile::last_problems has the mistakes.
    explicit operator bool() const noexcept { return handle_ != nullptr; }

    const WileDomain* get() const noexcept { return handle_.get(); }
    WileId id(WileSort sort, Text name) const { return detail::ask<WileId>(wile_id, get(), sort, name); }
    WileId fact(Text name) const { return id(WILE_FACT, name); }
    WileId action(Text name) const { return id(WILE_ACTION, name); }
    WileId goal(Text name) const { return id(WILE_GOAL, name); }
    WileId job(Text name) const { return id(WILE_JOB, name); }
    WileId role(Text name) const { return id(WILE_ROLE, name); }
    WileId further_name(Text name) const { return id(WILE_FURTHER_NAME, name); }
    WileId derived(Text name) const { return id(WILE_DERIVED, name); }
    std::string name(WileSort sort, WileId of) const {
        return detail::fetch<std::string>(wile_id_name, get(), sort, of);
    }
    Ids ids(WileSort sort) const { return detail::fetch<Ids>(wile_ids, get(), sort); }
    Ids kind_facts(WileId kind) const { return detail::fetch<Ids>(wile_kind_facts, get(), kind); }
    std::vector<WileRoleDeclaration> job_roles(WileId of) const {
        return detail::fetch<std::vector<WileRoleDeclaration>>(wile_job_roles, get(), of);
    }
    Ids all_facts() const { return detail::fetch<Ids>(wile_all_facts, get()); }
    Ids inventories() const { return detail::fetch<Ids>(wile_inventories, get()); }
    WileFactDeclaration fact_declaration(WileId fact) const {
        WileFactDeclaration found{};
        detail::heed(wile_fact_declaration(get(), fact, &found, sizeof found));
        return found;
    }
    WileSensorDeclaration sensor_declaration(WileId sensor) const {
        WileSensorDeclaration found{};
        detail::heed(wile_sensor_declaration(get(), sensor, &found, sizeof found));
        return found;
    }
    Ids sensor_args(WileId sensor) const { return detail::fetch<Ids>(wile_sensor_args, get(), sensor); }
    Ids enum_values(WileSort sort, WileId of) const { return detail::fetch<Ids>(wile_enum_values, get(), sort, of); }

private:
    std::unique_ptr<WileDomain, detail::Deleter<wile_domain_free>> handle_;
};

class Builder {
public:
    Builder() : handle_(detail::ask<WileBuilder*>(wile_builder_new)) {}

    WileBuilder* get() const noexcept { return handle_.get(); }
    Builder& text(Text path, Text value) { return then(wile_builder_text(get(), path, value)); }
    Builder& number(Text path, double value) { return then(wile_builder_number(get(), path, value)); }
    Builder& boolean(Text path, bool value) { return then(wile_builder_bool(get(), path, value)); }
    Builder& table(Text path) { return then(wile_builder_table(get(), path)); }
    Builder& list(Text path) { return then(wile_builder_list(get(), path)); }
    std::string to_toml() const { return detail::fetch<std::string>(wile_builder_to_toml, get()); }
    Domain build() const { return Domain(detail::load(wile_builder_build, get())); }

private:
    Builder& then(WileStatus status) {
        detail::heed(status);
        return *this;
    }

    std::unique_ptr<WileBuilder, detail::Deleter<wile_builder_free>> handle_;
};

inline WilePathAnswer path_along(const WilePathQuestion& question, const std::vector<WilePoint>& corners) {
    return detail::ask<WilePathAnswer>(wile_path_along, &question, sizeof question, corners.data(), corners.size());
}

struct Plan : WilePlan {
    std::vector<WileStep> steps;
};

class Runtime {
public:
    // It fails if the library does not suit this header.
    explicit Runtime(const Domain& domain)
        : handle_(detail::new_runtime(domain.get())), domain_(detail::ask<WileDomain*>(wile_runtime_domain, get())) {}

    WileRuntime* get() const noexcept { return handle_.get(); }
    // It follows reloads.
    const Domain& domain() const noexcept { return domain_; }

    // Frames

    void tick(double dt) { heed(wile_tick(get(), dt)); }
    void turn() { heed(wile_turn(get())); }
    void turn_for(WileObject agent) { heed(wile_turn_for(get(), agent)); }
    void advance(double dt) { heed(wile_advance(get(), dt)); }
    double time() const { return ask<double>(wile_time, get()); }
    // Its text lasts until the next one is taken.
    std::optional<WileEvent> next_event() {
        WileEvent event{};
        const auto count = ask<size_t>(wile_next_events, get(), &event, sizeof event, size_t{1});
        return count == 1 ? std::optional(event) : std::nullopt;
    }
    void set_game(const WileGame& game) {
        auto next = std::make_unique<detail::RelayedGame>();
        next->game = game;
        const WileGame callbacks = next->callbacks();
        detail::heed(wile_set_game(get(), &callbacks, sizeof callbacks));
        game_ = std::move(next);
    }
    void set_jobs(const WileJobs& jobs) { heed(wile_set_jobs(get(), &jobs, sizeof jobs)); }
    void set_threads(uint32_t threads) { heed(wile_set_threads(get(), threads)); }
    void set_work_limit(uint32_t units) { heed(wile_set_work_limit(get(), units)); }
    void set_budget(uint32_t units) { heed(wile_set_budget(get(), units)); }
    void set_seed(uint64_t seed) { heed(wile_set_seed(get(), seed)); }
    uint64_t work_done() const { return ask<uint64_t>(wile_work_done, get()); }
    void set_rethink_every(WileObject agent, std::optional<double> seconds) {
        heed(wile_set_rethink_every(get(), agent, seconds ? &*seconds : nullptr));
    }

    // Agents and objects

    WileObject spawn(const WileDef& def = {}) { return ask<WileObject>(wile_spawn, get(), &def, sizeof def); }
    WileObject add_object(const WileDef& def) { return ask<WileObject>(wile_add_object, get(), &def, sizeof def); }
    void remove(WileObject object) { heed(wile_remove(get(), object)); }
    void set_position(WileObject object, WilePoint at) { heed(wile_set_position(get(), object, at)); }
    void set_positions(const WileObject* objects, const WilePoint* positions, size_t count) {
        heed(wile_set_positions(get(), objects, positions, count));
    }
    WilePoint position(WileObject object) const { return ask<WilePoint>(wile_position, get(), object); }
    WileId kind_of(WileObject object) const { return ask<WileId>(wile_kind_of, get(), object); }
    uint64_t user_data(WileObject object) const { return ask<uint64_t>(wile_user_data, get(), object); }
    void set_user_data(WileObject object, uint64_t data) { heed(wile_set_user_data(get(), object, data)); }
    std::string name(WileObject object) const { return fetch<std::string>(wile_name, get(), object); }
    WileObject find(Text name) const { return ask<WileObject>(wile_find, get(), name); }
    bool contains(WileObject object) const { return ask<bool>(wile_contains, get(), object); }
    bool is_agent(WileObject object) const { return ask<bool>(wile_is_agent, get(), object); }
    Ids agents() const { return fetch<Ids>(wile_agents, get()); }
    Ids objects() const { return fetch<Ids>(wile_objects, get()); }

    // Facts

    WileValue value(WileObject owner, WileId fact) const { return ask<WileValue>(wile_get, get(), owner, fact); }
    void set(WileObject owner, WileId fact, WileValue to) { heed(wile_set(get(), owner, fact, to)); }
    void set_each(WileId fact, const WileObject* owners, const WileValue* values, size_t count) {
        heed(wile_set_each(get(), fact, owners, values, count));
    }
    WileValue personal(WileObject agent, WileObject object, WileId fact) const {
        return ask<WileValue>(wile_get_personal, get(), agent, object, fact);
    }
    void set_personal(WileObject agent, WileObject object, WileId fact, WileValue to) {
        heed(wile_set_personal(get(), agent, object, fact, to));
    }
    WilePlace place(WileObject owner, WileId fact) const { return ask<WilePlace>(wile_get_place, get(), owner, fact); }
    void set_place(WileObject owner, WileId fact, WilePlace to) { heed(wile_set_place(get(), owner, fact, to)); }
    void set_each_place(WileId fact, const WileObject* owners, const WilePlace* places, size_t count) {
        heed(wile_set_each_place(get(), fact, owners, places, count));
    }
    WilePlace personal_place(WileObject agent, WileObject object, WileId fact) const {
        return ask<WilePlace>(wile_get_personal_place, get(), agent, object, fact);
    }
    void set_personal_place(WileObject agent, WileObject object, WileId fact, WilePlace to) {
        heed(wile_set_personal_place(get(), agent, object, fact, to));
    }
    WileId fact_of(WileObject object, Text name) const { return ask<WileId>(wile_fact_of, get(), object, name); }
    void apply(Text effect, WileObject agent = 0) { heed(wile_apply(get(), effect, agent)); }
    std::string why_false(Text condition) const { return fetch<std::string>(wile_why_false, get(), condition); }

    WileValue derived(WileObject agent, WileId fact) const { return ask<WileValue>(wile_derived, get(), agent, fact); }
    WilePlace derived_place(WileObject agent, WileId fact) const {
        return ask<WilePlace>(wile_derived_place, get(), agent, fact);
    }

    // Inventories and bookings

    double entry(WileObject owner, WileId fact, WileObject item) const {
        return ask<double>(wile_get_entry, get(), owner, fact, item);
    }
    void set_entry(WileObject owner, WileId fact, WileObject item, double amount) {
        heed(wile_set_entry(get(), owner, fact, item, amount));
    }
    std::vector<WileEntry> entries(WileObject owner, WileId fact) const {
        return fetch<std::vector<WileEntry>>(wile_entries, get(), owner, fact);
    }
    std::vector<WileBooking> bookings(WileObject owner, WileId fact, WileObject item = 0) const {
        return fetch<std::vector<WileBooking>>(wile_bookings, get(), owner, fact, item);
    }

    // Paths, and answers between ticks

    void map_changed() { heed(wile_map_changed(get())); }
    void set_portals(bool has_portals) { heed(wile_set_portals(get(), has_portals)); }
    void set_paths_later(bool later) { heed(wile_set_paths_later(get(), later)); }
    void set_senses_later(WileId sensor, bool later) { heed(wile_set_senses_later(get(), sensor, later)); }
    std::vector<WilePathQuestion> take_path_questions() { return take_all<WilePathQuestion>(wile_take_path_questions); }
    std::vector<WileLateSensorQuestion> take_sensor_questions() {
        return take_all<WileLateSensorQuestion>(wile_take_sensor_questions);
    }
    void answer_path(WileQuestionId id, const WilePathAnswer& answer) { answer_paths(&id, &answer, 1); }
    void answer_paths(const WileQuestionId* ids, const WilePathAnswer* answers, size_t count) {
        heed(wile_answer_paths(get(), ids, answers, count));
    }
    void answer_sensor(WileQuestionId id, WileValue value) {
        const WileSensorAnswer answer{value, {}};
        answer_sensors(&id, &answer, 1);
    }
    void answer_sensor_place(WileQuestionId id, WilePlace place) {
        const WileSensorAnswer answer{{}, place};
        answer_sensors(&id, &answer, 1);
    }
    void answer_sensors(const WileQuestionId* ids, const WileSensorAnswer* answers, size_t count) {
        heed(wile_answer_sensors(get(), ids, answers, count));
    }

    // Runs. Those that return a bool give false, and do nothing, if the run is over.

    bool finish(WileRun run, WileReport report = WILE_REPORT_SUCCESS) {
        return is_live(wile_finish(get(), run, report));
    }
    /// True only for a success that counts. Its effects have then been applied.
    bool try_finish(WileRun run, WileReport report = WILE_REPORT_SUCCESS) {
        bool counts = false;
        return is_live(wile_try_finish(get(), run, report, &counts)) && counts;
    }
    bool end_early(WileRun run) { return is_live(wile_end_early(get(), run)); }
    bool set_progress(WileRun run, double share) { return is_live(wile_set_progress(get(), run, share)); }
    bool set_interruptible(WileRun run, bool flag) { return is_live(wile_set_interruptible(get(), run, flag)); }
    bool apply_sizeless(WileRun run, double amount) { return is_live(wile_apply_sizeless(get(), run, amount)); }
    bool set_note(WileRun run, Text note) { return is_live(wile_set_note(get(), run, note)); }
    bool is_last_task(WileRun run) {
        bool is_last = false;
        return is_live(wile_is_last_task(get(), run, &is_last)) && is_last;
    }
    std::optional<WileEvent> current_run(WileObject agent) const {
        WileEvent event{};
        heed(wile_current_run(get(), agent, &event, sizeof event));
        return event.kind == WILE_EVENT_NONE ? std::nullopt : std::optional(event);
    }

    // Plans

    Plan current_plan(WileObject agent) const { return fetch_plan(wile_current_plan, agent); }
    Plan plan(WileObject agent, WileId goal = 0) { return fetch_plan(wile_plan, agent, goal); }
    void rethink(WileObject agent) { heed(wile_rethink(get(), agent)); }
    void abort(WileObject agent) { heed(wile_abort(get(), agent)); }
    void retarget(WileObject agent, WileObject from, WileObject to) { heed(wile_retarget(get(), agent, from, to)); }
    void force_goal(WileObject agent, WileId goal, WileObject target = 0) {
        heed(wile_force_goal(get(), agent, goal, target));
    }
    void force_step(WileObject agent, WileId action, WileId option = 0, WileObject target = 0) {
        heed(wile_force_step(get(), agent, action, option, target));
    }
    // Each pair is a WILE_FURTHER_NAME and its object.
    void force_step_with(WileObject agent, WileId action, WileId option, WileObject target,
                         const std::vector<std::pair<WileId, WileObject>>& with) {
        Ids names;
        Ids chosen;
        for (const auto& [further_name, object] : with) {
            names.push_back(further_name);
            chosen.push_back(object);
        }
        heed(wile_force_step_with(get(), agent, action, option, target, names.data(), chosen.data(), with.size()));
    }
    void hand_back(WileObject agent) { heed(wile_hand_back(get(), agent)); }
    void set_paused(WileObject agent, bool paused) { heed(wile_set_paused(get(), agent, paused)); }
    bool is_paused(WileObject agent) const { return ask<bool>(wile_is_paused, get(), agent); }
    WileId type_of(WileObject agent) const { return ask<WileId>(wile_type_of, get(), agent); }
    void set_type(WileObject agent, WileId type) { heed(wile_set_type(get(), agent, type)); }
    void set_enabled(WileObject agent, WileSort sort, WileId subject, bool enabled) {
        heed(wile_set_enabled(get(), agent, sort, subject, enabled));
    }
    void set_enabled_for_type(WileId type, WileSort sort, WileId subject, bool enabled) {
        heed(wile_set_enabled_for_type(get(), type, sort, subject, enabled));
    }
    void set_cooldown(WileObject agent, WileSort sort, WileId subject, double seconds) {
        heed(wile_set_cooldown(get(), agent, sort, subject, seconds));
    }
    void raise(const WileRaise& event) { heed(wile_raise(get(), &event, sizeof event)); }
    void claim(WileObject agent, WileObject object) { heed(wile_claim(get(), agent, object)); }
    void release(WileObject agent, WileObject object) { heed(wile_release(get(), agent, object)); }
    Ids claimants(WileObject object) const { return fetch<Ids>(wile_claimants, get(), object); }

    // Teams

    // Each pair is a WILE_ROLE and its agent.
    uint64_t start_job(WileId job, WileObject target, const std::vector<std::pair<WileId, WileObject>>& members) {
        Ids roles;
        Ids chosen;
        for (const auto& [role, agent] : members) {
            roles.push_back(role);
            chosen.push_back(agent);
        }
        return ask<uint64_t>(wile_start_job, get(), job, target, roles.data(), chosen.data(), members.size());
    }
    void cancel_job(uint64_t id) { heed(wile_cancel_job(get(), id)); }
    uint64_t team_of(WileObject agent) const { return ask<uint64_t>(wile_team_of, get(), agent); }
    Ids teams() const { return fetch<Ids>(wile_teams, get()); }
    WileTeam team(uint64_t id) const { return ask<WileTeam>(wile_team, get(), id); }
    std::vector<WileMember> team_members(uint64_t id) const {
        return fetch<std::vector<WileMember>>(wile_team_members, get(), id);
    }

    // Learning

    double success_rate(WileId type, WileSort sort, WileId subject) const {
        return ask<double>(wile_success_rate, get(), type, sort, subject);
    }
    void record_outcome(WileId type, WileSort sort, WileId subject, bool succeeded) {
        heed(wile_record_outcome(get(), type, sort, subject, succeeded));
    }
    void reset_success_rates(WileId type = 0) { heed(wile_reset_success_rates(get(), type)); }
    std::string export_success_rates() const { return fetch<std::string>(wile_export_success_rates, get()); }
    void import_success_rates(Text exported) { heed(wile_import_success_rates(get(), exported)); }

    // Explanations

    void watch(WileObject agent, bool watched = true) { heed(wile_watch(get(), agent, watched)); }
    bool is_watched(WileObject agent) const { return ask<bool>(wile_is_watched, get(), agent); }
    std::string overlay(WileObject agent) const { return fetch<std::string>(wile_overlay, get(), agent); }
    std::string explain(WileObject agent) const { return fetch<std::string>(wile_explain, get(), agent); }
    std::string why_not(WileObject agent, WileId goal = 0) const {
        return fetch<std::string>(wile_why_not, get(), agent, goal);
    }
    // It gives the page's address.
    std::string debugger_start(uint16_t port = 0) {
        heed(wile_debugger_start(get(), port));
        return fetch<std::string>(wile_debugger_url, get());
    }
    void debugger_edit(Text path) { heed(wile_debugger_edit(get(), path)); }
    double debugger_update() { return ask<double>(wile_debugger_update, get()); }
    void debugger_stop() { heed(wile_debugger_stop(get())); }
    void recording_start(Text path) { heed(wile_recording_start(get(), path)); }
    void recording_stop() { heed(wile_recording_stop(get())); }

    // Reloads and saves

    void reload(const Domain& to) { heed(wile_reload(get(), to.get())); }
    std::string dropped() const { return fetch<std::string>(wile_dropped, get()); }
    std::vector<uint8_t> save() const { return detail::bytes(wile_save, get()); }
    void load(const std::vector<uint8_t>& bytes) { heed(wile_load(get(), bytes.data(), bytes.size())); }
    void save_to(Text path) const { heed(wile_save_to(get(), path)); }
    void load_from(Text path) { heed(wile_load_from(get(), path)); }
    uint64_t state_hash() const { return ask<uint64_t>(wile_state_hash, get()); }
    std::vector<uint8_t> take_agent(WileObject agent) { return detail::bytes(wile_take_agent, get(), agent); }
    WileObject put_agent(const std::vector<uint8_t>& bytes) {
        return ask<WileObject>(wile_put_agent, get(), bytes.data(), bytes.size());
    }

private:
    // For a callback's exception. In a callback the runtime is busy, and the exception is the outer call's.
    WileStatus relayed(WileStatus status) const {
        if (game_ && status != WILE_BUSY) {
            game_->relay.rethrow();
        }
        return status;
    }

    void heed(WileStatus status) const { detail::heed(relayed(status)); }
    bool is_live(WileStatus status) const { return detail::is_live(relayed(status)); }

    template <class T, class Call, class... Args>
    T ask(Call call, Args... args) const {
        return detail::ask<T>([&](auto... all) { return relayed(call(all...)); }, args...);
    }

    template <class Items, class Call, class... Args>
    Items fetch(Call call, Args... args) const {
        return detail::fetch<Items>([&](auto... all) { return relayed(call(all...)); }, args...);
    }

    template <class Question, class Call>
    std::vector<Question> take_all(Call call) {
        std::vector<Question> questions;
        Question next{};
        while (ask<size_t>(call, get(), &next, sizeof next, size_t{1}) == 1) {
            questions.push_back(next);
        }
        return questions;
    }

    template <class Call, class... Args>
    Plan fetch_plan(Call call, Args... args) const {
        Plan found{};
        found.step_count = 16;
        WileStatus status = WILE_SHORT_BUFFER;
        while (status == WILE_SHORT_BUFFER) {
            found.steps.resize(found.step_count);
            status = call(get(), args..., &found, sizeof(WilePlan), found.steps.data(), sizeof(WileStep),
                          found.steps.size());
        }
        heed(status);
        found.steps.resize(found.step_count);
        return found;
    }

    std::unique_ptr<detail::RelayedGame> game_;
    std::unique_ptr<WileRuntime, detail::Deleter<wile_runtime_free>> handle_;
    Domain domain_;
};

}  // namespace wile

#endif  // WILE_HPP
