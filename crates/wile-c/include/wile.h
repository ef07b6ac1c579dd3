// Wile: goal-oriented action planning for game NPCs. This file is generated; see crates/wile-c/tests/header.rs.
//
// - A call returns a `WileStatus`, and gives its answer through `out`.
// - A pointer is null, or is valid for what its type and its count say. A handle is not used once it is freed.
//   All else is checked: null pointers, stale ids, bad text and short buffers are errors.
// - Text is UTF-8 and ends with a zero. Wile keeps no pointer that it is given, except callbacks and their `context`.
// - Text comes back in your `buffer` of `capacity` bytes. `length`, if it is not null, gets the length without the zero,
//   even if the buffer is too short. Lists work alike, with a `count`.
// - A struct that "may grow" is passed with its `sizeof`, so that a program works with every later library.
//   A question to a callback needs none, as it only gains fields at its end. Other structs never change.
// - Times are in seconds. Lengths are in the game's own unit.

#ifndef WILE_H
#define WILE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// For `wile_check_version`.
#define WILE_VERSION "0.2.0"

// How a call went. Unless it is `WILE_OK`, `wile_last_error` says why, and the call changed nothing
// but what its comment says.
enum WileStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // It worked.
    WILE_OK,
    // A pointer that is needed is null.
    WILE_NULL_POINTER,
    // Text is not UTF-8.
    WILE_BAD_TEXT,
    // A buffer is too short. The length or count that it needs has been written.
    WILE_SHORT_BUFFER,
    // An enum's value, a struct's size or the like is none that there is.
    WILE_BAD_ARGUMENT,
    // The runtime is in another call: on another thread, or the one that made this callback.
    WILE_BUSY,
    // Wile has a bug. The runtime refuses all calls from now on, except `wile_runtime_free`.
    WILE_PANIC,
    // The library was built without this.
    WILE_UNSUPPORTED,
    // A file or a port cannot be used.
    WILE_IO,
    // A domain has mistakes. The message shows each on its line.
    WILE_BAD_DOMAIN,
    // Nothing has that name.
    WILE_UNKNOWN_NAME,
    // The id is of a fact, action or the like that the domain does not have.
    WILE_UNDECLARED,
    // The agent or object has been removed, or never was.
    WILE_GONE,
    // The run has ended, or has been reported already. A late report gets this, and is harmless.
    WILE_RUN_OVER,
    // The object has all the claimants that it can take.
    WILE_FULL,
    // A number is not finite, or is outside what the call takes.
    WILE_BAD_NUMBER,
    // Two things do not go together, such as a fact and a value of another type.
    WILE_MISMATCH,
    // A condition or an effect has a mistake.
    WILE_BAD_EXPRESSION,
    // The bytes are not a save.
    WILE_NOT_A_SAVE,
    // A later version of Wile wrote the save.
    WILE_TOO_NEW,
    // The save is cut short, or its bytes have changed.
    WILE_DAMAGED,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum WileStatus WileStatus;
#else
typedef uint32_t WileStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How much a message matters.
enum WileLogLevel
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Such as that a file was reloaded.
    WILE_LOG_INFO,
    // Something will not work as it should.
    WILE_LOG_WARNING,
    // Such as the mistakes in a file that was saved, or where a bug in Wile lies.
    WILE_LOG_ERROR,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum WileLogLevel WileLogLevel;
#else
typedef uint32_t WileLogLevel;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What an event says. Pass over one that you do not know: a later Wile may have more.
enum WileEventKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Nothing. Only `wile_current_run` gives it.
    WILE_EVENT_NONE,
    // The agent has a new plan, with a `target` and a `score`.
    WILE_EVENT_PLAN_STARTED,
    // The plan is over, with an `outcome`.
    WILE_EVENT_PLAN_ENDED,
    // Perform this `action`, then report on `run`. Exactly one `WILE_EVENT_STEP_ENDED` follows.
    WILE_EVENT_STEP_STARTED,
    // Perform the same step again, as a new run.
    WILE_EVENT_STEP_REPEATED,
    // Perform this `task` of the step, then report on `run`.
    WILE_EVENT_TASK_STARTED,
    // The run goes on, but its target is now another, or a move's target or end has moved.
    WILE_EVENT_STEP_RETARGETED,
    // Stop performing this, if it has not stopped already. It has an `outcome`.
    WILE_EVENT_STEP_ENDED,
    // A step was not needed, and never started.
    WILE_EVENT_STEP_SKIPPED,
    // The `text` of an `announce`.
    WILE_EVENT_MESSAGE,
    // The search for the goal reached its work limit.
    WILE_EVENT_GAVE_UP,
    // A forced goal or step is over, with an `outcome`, and the agent chooses for itself again.
    WILE_EVENT_HANDED_BACK,
    // The agent has a `role` in a new `team`, for a `job` and its `target`. Exactly one `WILE_EVENT_TEAM_ENDED` follows.
    WILE_EVENT_TEAM_FORMED,
    // Its team is over, with an `outcome`. The members of one that the game started get this even if it could not form.
    WILE_EVENT_TEAM_ENDED,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum WileEventKind WileEventKind;
#else
typedef uint32_t WileEventKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a step or a plan ended.
enum WileOutcome
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // It has not.
    WILE_OUTCOME_NONE,
    // It did what it was for.
    WILE_OUTCOME_COMPLETED,
    // It turned out not to be needed. Its effects were not applied.
    WILE_OUTCOME_COMPLETED_EARLY,
    // It was tried and did not work.
    WILE_OUTCOME_FAILED,
    // It was no longer valid.
    WILE_OUTCOME_ABORTED,
    // It was replaced.
    WILE_OUTCOME_CANCELLED,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum WileOutcome WileOutcome;
#else
typedef uint32_t WileOutcome;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Why a step or a plan ended other than by completing.
enum WileReason
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // It completed, or has not ended.
    WILE_REASON_NONE,
    // The agent is near enough.
    WILE_REASON_ARRIVED,
    // The plan works without it.
    WILE_REASON_NOT_NEEDED,
    // The goal has what it wants.
    WILE_REASON_SATISFIED,
    // The game reported a failure.
    WILE_REASON_REPORTED,
    // A `fail_when` holds.
    WILE_REASON_FAIL_WHEN,
    // It ran out of time.
    WILE_REASON_TIMEOUT,
    // Three runs made no progress.
    WILE_REASON_NO_PROGRESS,
    // An `abort_when` holds.
    WILE_REASON_ABORT_WHEN,
    // A target is gone.
    WILE_REASON_TARGET_LOST,
    // A need would not be met.
    WILE_REASON_UNMET,
    // A `when` no longer holds.
    WILE_REASON_WHEN,
    // A target would be out of range.
    WILE_REASON_OUT_OF_RANGE,
    // There is no path.
    WILE_REASON_NO_PATH,
    // It was turned off.
    WILE_REASON_DISABLED,
    // A step is on cooldown.
    WILE_REASON_COOLDOWN,
    // A step failed lately.
    WILE_REASON_FAILED_LATELY,
    // A target is claimed.
    WILE_REASON_CLAIMED,
    // A goal of higher rank has a plan.
    WILE_REASON_OUTRANKED,
    // Another plan is cheaper.
    WILE_REASON_DEARER,
    // The graph no longer leads to the goal.
    WILE_REASON_GRAPH,
    // The game asked.
    WILE_REASON_GAME,
    // A reload changed what the plan rests on.
    WILE_REASON_RELOADED,
    // The agent was removed.
    WILE_REASON_DESPAWNED,
    // The team has lost a member.
    WILE_REASON_PARTNER_LOST,
    // The job that it supported is done.
    WILE_REASON_JOB_DONE,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum WileReason WileReason;
#else
typedef uint32_t WileReason;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The sorts of thing that a domain names.
enum WileSort
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // A fact. A kind's is looked up as `kind.fact`.
    WILE_FACT,
    // An action.
    WILE_ACTION,
    // A goal.
    WILE_GOAL,
    // An option of an action or goal.
    WILE_OPTION,
    // A task inside an action.
    WILE_TASK,
    // A type of agent.
    WILE_TYPE,
    // A kind of object.
    WILE_KIND,
    // A question that the game answers.
    WILE_SENSOR,
    // An event that the domain declares, such as a gunshot.
    WILE_EVENT,
    // One of the values of an enum fact.
    WILE_SYMBOL,
    // The name under which an action or goal has a further target, in its `with`.
    WILE_FURTHER_NAME,
    // A derived fact.
    WILE_DERIVED,
    // A job.
    WILE_JOB,
    // The name of a role in a job.
    WILE_ROLE,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum WileSort WileSort;
#else
typedef uint32_t WileSort;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Whether there is a plan and, if not, why.
enum WilePlanStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // The agent is running no plan; or the goal is off, its `when` is false, or it has no candidate.
    WILE_PLAN_UNAVAILABLE,
    // There is a plan.
    WILE_PLAN_FOUND,
    // The goal already has what it wants.
    WILE_PLAN_SATISFIED,
    // It is proved that there is no plan.
    WILE_PLAN_UNREACHABLE,
    // The work limit was reached. There may or may not be a plan.
    WILE_PLAN_GAVE_UP,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum WilePlanStatus WilePlanStatus;
#else
typedef uint32_t WilePlanStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How far a step has got.
enum WileStepStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // It has not started.
    WILE_STEP_PENDING,
    // It has started and not ended.
    WILE_STEP_RUNNING,
    // It was not needed, and never started.
    WILE_STEP_SKIPPED,
    // It has ended, with an `outcome`.
    WILE_STEP_ENDED,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum WileStepStatus WileStepStatus;
#else
typedef uint32_t WileStepStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Who has a value of a fact.
enum WileFactOwner
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Each agent.
    WILE_OWNER_AGENT,
    // Nobody: there is one value for all.
    WILE_OWNER_SHARED,
    // Each object of a kind.
    WILE_OWNER_OBJECT,
    // Each agent, for each object of a kind.
    WILE_OWNER_PERSONAL,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum WileFactOwner WileFactOwner;
#else
typedef uint32_t WileFactOwner;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Which field of a `WileValue` counts.
enum WileValueType
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // None does. As a sensor's answer, it means the sensor's default.
    WILE_VALUE_NONE,
    // `boolean`
    WILE_VALUE_BOOL,
    // `number`
    WILE_VALUE_NUMBER,
    // `id`, which is one of an enum's values
    WILE_VALUE_SYMBOL,
    // `id`, which is an object or 0
    WILE_VALUE_OBJECT,
    // `boolean`, which is 0 for `none`. The point itself needs a `WilePlace`, and calls such as `wile_get_place`.
    WILE_VALUE_PLACE,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum WileValueType WileValueType;
#else
typedef uint32_t WileValueType;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a run ended.
enum WileReport
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // It worked. The domain decides whether another task or run follows.
    WILE_REPORT_SUCCESS,
    // It did not work, so the step and its plan fail.
    WILE_REPORT_FAILURE,
    // The whole run worked, and the step is over, whatever `repeat_while` says.
    WILE_REPORT_SUCCESS_AND_STOP,
    // The whole run worked, and the step should run again if its `requires` and `within` still hold.
    WILE_REPORT_SUCCESS_AND_REPEAT,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum WileReport WileReport;
#else
typedef uint32_t WileReport;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a `WilePathAnswer` says.
enum WilePathAnswerKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Nothing. A callback thus leaves the question to `wile_set_paths_later`, `path_length` or the straight line.
    WILE_PATH_NONE,
    // `length` is that of the whole way to `to.at`. The planner takes off `within`.
    WILE_PATH_LENGTH,
    // The move would stop at `end`, after `length`. Later questions then start on the game's own ground.
    WILE_PATH_ENDS_AT,
    // The agent cannot get there.
    WILE_PATH_NO_WAY,
    // The game will take the question and answer it later. Meanwhile the straight line serves, or the last answer.
    WILE_PATH_NOT_YET,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum WilePathAnswerKind WilePathAnswerKind;
#else
typedef uint32_t WilePathAnswerKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A domain being declared, for one thread at a time.
//
// A path names a field of the file format, such as "actions.eat.cost". A number in it counts the items of a
// list from 0, as in "actions.shoot.tasks.0.name". A path that ends with "+" adds an item: "actions.eat.effects.+".
typedef struct WileBuilder WileBuilder;

// Facts, actions and goals, checked and compiled. Any number of threads and runtimes may share one.
typedef struct WileDomain WileDomain;

// A world of agents and objects that share a domain. Any thread may use it, one call at a time.
typedef struct WileRuntime WileRuntime;

// Gives `size` bytes at a multiple of `alignment`, which is a power of two. Null aborts the program.
typedef void *(*WileAllocateFn)(void *context, size_t size, size_t alignment);

// Takes back a block, with the size and alignment that it was asked for with.
typedef void (*WileFreeFn)(void *context, void *block, size_t size, size_t alignment);

// Takes one message, which may have several lines. It is called on any thread, and may not call Wile.
typedef void (*WileLogFn)(void *context, WileLogLevel level, const char *message);

// One mistake in a domain. Its texts are never null, and last until the next call fails on this thread. It may grow.
typedef struct WileProblem {
    // The file that has the mistake.
    const char *file;
    // Its line, from 1.
    size_t line;
    // Its column in characters, from 1.
    size_t column;
    // What is wrong.
    const char *message;
    // The likely fix, or empty.
    const char *help;
} WileProblem;

// Gives the text of the file at `path`, or null if there is none. The text need last only until the next call.
typedef const char *(*WileReadFn)(void *context, const char *path);

// Something that a domain names, such as an action or a fact, or 0 for none.
//
// It depends only on the name, so it can be compared with `==`, kept across a reload, and saved.
typedef uint64_t WileId;

// An agent or an object, or 0 for none. Once it is removed, its id is never valid again.
typedef uint64_t WileObject;

// A position in the world. A flat game leaves one axis at 0.
typedef struct WilePoint {
    double x;
    double y;
    double z;
} WilePoint;

// The value of a fact. Make one with `wile_bool`, `wile_number`, `wile_symbol` or `wile_object`.
typedef struct WileValue {
    // A `WileValueType`.
    uint32_t type;
    // 0 for false.
    uint32_t boolean;
    // It is stored exact to six decimal places, and within 1e12 either way.
    double number;
    // A symbol or an object.
    uint64_t id;
} WileValue;

// A fact's starting value.
typedef struct WileStartingFact {
    // The fact's name, without its kind's.
    const char *name;
    // Its value.
    struct WileValue value;
} WileStartingFact;

// A point, or `none`, which is all zeros. Make one with `wile_place`.
typedef struct WilePlace {
    // False for `none`.
    bool is_set;
    // The point.
    struct WilePoint at;
} WilePlace;

// The starting value of a fact that holds a place.
typedef struct WileStartingPlace {
    // The fact's name, without its kind's.
    const char *name;
    // Its value.
    struct WilePlace place;
} WileStartingPlace;

// A starting number for one item, in a fact that has `per`.
typedef struct WileStartingEntry {
    // The fact's name, without its kind's.
    const char *name;
    // The item.
    WileObject item;
    // How much there is of it.
    double amount;
} WileStartingEntry;

// How an agent or an object starts. Zero it, and set what you need. It may grow.
typedef struct WileDef {
    // An agent's type. Null is the domain's only one.
    const char *type;
    // An object's kind. An agent with one can be the target of others.
    const char *kind;
    // What messages and the debugger call it, or null. No two may have one name.
    const char *name;
    // Where it stands.
    struct WilePoint at;
    // The game's own number for it, such as an entity or a pointer. Events and questions carry it.
    uint64_t user_data;
    // Starting values other than the defaults.
    const struct WileStartingFact *facts;
    // How many `facts` there are.
    size_t fact_count;
    // Starting values of the facts that hold places.
    const struct WileStartingPlace *places;
    // How many `places` there are.
    size_t place_count;
    // Starting entries of the facts that have `per`.
    const struct WileStartingEntry *entries;
    // How many `entries` there are.
    size_t entry_count;
} WileDef;

// What a fact that has `per` holds for one item.
typedef struct WileEntry {
    // The item.
    WileObject item;
    // The game's own number for the item.
    uint64_t user_data;
    // How much there is of it.
    double amount;
} WileEntry;

// What one agent's plan will take of a number that has `reserves`.
typedef struct WileBooking {
    // The agent.
    WileObject agent;
    // The game's own number for the agent.
    uint64_t user_data;
    // How much it has booked.
    double amount;
} WileBooking;

// One run of a step, or one task of a run: what the game reports on.
typedef struct WileRun {
    // The agent that performs it.
    WileObject agent;
    // Which of that agent's runs it is.
    uint64_t serial;
} WileRun;

// An object or a place, with what the game needs in order to act on it. All is 0 if there is none.
typedef struct WileTarget {
    // The object. For a place, which `wile_is_place` tells, it is an id of nothing.
    WileObject id;
    // The game's own number for it. A place has 0.
    uint64_t user_data;
    // Where it stands.
    struct WilePoint at;
} WileTarget;

// One of the objects that an action's or goal's `with` has chosen.
typedef struct WileFurtherTarget {
    // Its name in `with`, which is a `WILE_FURTHER_NAME`.
    WileId name;
    // The object, as it is now. One that has been removed has only its `id`.
    struct WileTarget target;
} WileFurtherTarget;

// All that a `with` has chosen. `wile_with` finds one by its name.
typedef struct WileFurtherTargets {
    // How many `items` there are.
    size_t count;
    // In the order declared. The rest are 0.
    struct WileFurtherTarget items[3];
} WileFurtherTargets;

// Something that an agent has begun, ended or said. Fields that its kind does not have are 0. It may grow.
typedef struct WileEvent {
    // What happened.
    WileEventKind kind;
    // How it ended.
    WileOutcome outcome;
    // Why it ended so.
    WileReason reason;
    // Whether the action is a move, which has `within`, `beyond`, `by_path` and `destination`.
    bool moves;
    // The runtime's time, in seconds.
    double time;
    // The agent.
    WileObject agent;
    // The game's own number for the agent.
    uint64_t user_data;
    // What to report on.
    struct WileRun run;
    // The goal that it concerns. A forced step has none.
    WileId goal;
    // The action.
    WileId action;
    // The action's option.
    WileId option;
    // The task that is under way.
    WileId task;
    // What the step acts on or goes toward, or the goal's target.
    struct WileTarget target;
    // The move is done once the agent is this near its target. It is infinite for a step with only a `beyond`.
    double within;
    // The end that the game gave the path, or else the nearest point that is in range. Among walls it can lie inside
    // one, so unless the move has a `beyond`, walk toward the target until it is in range.
    struct WilePoint destination;
    // A new plan's score.
    double score;
    // A message, or the condition that ended a step or a plan; or else empty. It lasts until events are next taken.
    const char *text;
    // `within` is measured along the path.
    bool by_path;
    // The agent must also be this far from its target. If it is above 0, go to `destination`, and not to the target.
    double beyond;
    // What else the step acts on, or the goal's further targets. A move and a message have none.
    struct WileFurtherTargets with;
    // The id of the team that forms or ends.
    uint64_t team;
    // That team's job.
    WileId job;
    // The agent's role in it.
    WileId role;
} WileEvent;

// A call of a sensor. It may grow.
typedef struct WileSensorQuestion {
    // The sensor.
    WileId sensor;
    // Who asks.
    WileObject agent;
    // The game's own number for the agent.
    uint64_t user_data;
    // Where the agent stands.
    struct WilePoint at;
    // One object or place for each of the sensor's `args`.
    const struct WileTarget *args;
    // How many `args` there are.
    size_t arg_count;
    // A sensor that gives a place writes it here, and leaves its `answer` alone.
    struct WilePlace *place;
} WileSensorQuestion;

// What the game gives back with its answer to an open question.
typedef struct WileQuestionId {
    // Who asks.
    WileObject agent;
    // Which of that agent's questions it is.
    uint64_t serial;
} WileQuestionId;

// A move whose path the planner needs. It may grow.
typedef struct WilePathQuestion {
    // Who would move.
    WileObject agent;
    // The game's own number for the agent.
    uint64_t user_data;
    // The way to travel.
    WileId action;
    // Where the agent will be by then, which need not be where it stands.
    struct WilePoint from;
    // What it would go toward. For a move away from it, `to.at` is the nearest spot that is far enough.
    struct WileTarget to;
    // The move ends once it is this near to `to.at`.
    double within;
    // `within` is measured along the path, and not in a straight line.
    bool by_path;
    // For a move away: where the target stands. The game may end the move at another spot that is as far from there.
    struct WilePlace away_from;
    // What to give `wile_answer_paths`. In a callback it is 0.
    struct WileQuestionId id;
} WilePathQuestion;

// An action or goal that a decision passed over. It may grow.
typedef struct WileWhyNotQuestion {
    // Who decided.
    WileObject agent;
    // The game's own number for the agent.
    uint64_t user_data;
    // `WILE_ACTION` or `WILE_GOAL`.
    WileSort sort;
    // The action or goal.
    WileId subject;
    // The candidate, unless the reason holds for all.
    struct WileTarget target;
    // Wile's reason, by its name in JSON, such as "no_path".
    const char *reason;
} WileWhyNotQuestion;

// What the game says of a `WilePathQuestion`.
typedef struct WilePathAnswer {
    // A `WilePathAnswerKind`.
    uint32_t kind;
    // The length of the way.
    double length;
    // Where the move would stop.
    struct WilePoint end;
} WilePathAnswer;

// The game's answers to Wile's questions. Zero it, and set what you need. It may grow.
//
// A callback must return, and may not use the runtime. With threads, several may run at once.
typedef struct WileGame {
    // It is passed to each callback.
    void *context;
    // Answers a sensor. An `answer` that is left alone, or is of the wrong type, means the sensor's default.
    void (*sense)(void *context, const struct WileSensorQuestion *question, struct WileValue *answer);
    // The length of the whole way, or a negative number if there is none. It is not kept, so each rethink asks again.
    double (*path_length)(void *context, const struct WilePathQuestion *question);
    // The game's own words for why something was not chosen, or null. They need last only until its next call.
    const char *(*why_not)(void *context, const struct WileWhyNotQuestion *question);
    // Says how a move would go. The agent keeps the answer until `wile_map_changed`. It is asked before `path_length`.
    // With neither, moves are straight lines. A length that is negative or not finite means that there is no way.
    void (*path)(void *context, const struct WilePathQuestion *question, struct WilePathAnswer *answer);
} WileGame;

// Like a `WileSensorQuestion`, for the game to keep. It may grow.
typedef struct WileLateSensorQuestion {
    // What to give `wile_answer_sensors`.
    struct WileQuestionId id;
    // The sensor.
    WileId sensor;
    // Who asks.
    WileObject agent;
    // The game's own number for the agent.
    uint64_t user_data;
    // Where the agent stands.
    struct WilePoint at;
    // One object or place for each of the sensor's `args`.
    struct WileTarget args[4];
    // How many `args` there are.
    size_t arg_count;
} WileLateSensorQuestion;

// What the game says of a `WileLateSensorQuestion`. Set one field. All zeros mean the sensor's default.
typedef struct WileSensorAnswer {
    // The answer of a sensor that gives no place.
    struct WileValue value;
    // The answer of one that does.
    struct WilePlace place;
} WileSensorAnswer;

// One piece of a tick's work.
typedef void (*WileJobFn)(void *data, uint32_t index);

// The game's own job system. It may grow.
typedef struct WileJobs {
    // It is passed to `run`.
    void *context;
    // How many jobs can run at once, from 1 to 256.
    uint32_t threads;
    // Calls `job(data, index)` once for each index below `count`, on any threads, and returns when all are done.
    void (*run)(void *context, uint32_t count, WileJobFn job, void *data);
} WileJobs;

// A plan, less its steps. Unless its status is `WILE_PLAN_FOUND`, the rest is 0. It may grow.
typedef struct WilePlan {
    // Whether there is one.
    WilePlanStatus status;
    // False if a search reached its work limit, so that a better plan may exist.
    bool optimal;
    // The goal.
    WileId goal;
    // The goal's option.
    WileId option;
    // The goal's target.
    struct WileTarget target;
    // The sum of the steps' costs.
    double cost;
    // What plans are compared by. Lower is better.
    double score;
    // What is left of `cost`, as of the latest check of a running plan.
    double remaining_cost;
    // How many steps it has.
    size_t step_count;
    // The goal's further targets.
    struct WileFurtherTargets with;
} WilePlan;

// One use of an action in a plan. It may grow.
typedef struct WileStep {
    // How far it has got.
    WileStepStatus status;
    // How it ended.
    WileOutcome outcome;
    // The action.
    WileId action;
    // The action's option.
    WileId option;
    // What it acts on or goes toward.
    struct WileTarget target;
    // Its cost when it was planned.
    double cost;
    // The index of the first later step that it helps, or -1 for the goal.
    int64_t parent;
    // What else it acts on.
    struct WileFurtherTargets with;
} WileStep;

// An event to raise. Zero it, and set what you need. By default it reaches every agent but its source. It may grow.
typedef struct WileRaise {
    // The event.
    WileId event;
    // What its effects read as `source`.
    WileObject source;
    // The only agent that it reaches.
    WileObject to;
    // Unless this is null, it reaches just the agents around this point. It cannot go with `to`.
    const struct WilePoint *center;
    // How far from `center` it reaches.
    double radius;
    // What its effects read as `place`. Null is `center`, or else where the source stands.
    const struct WilePoint *at;
} WileRaise;

// What a domain says of a role in a job.
typedef struct WileRoleDeclaration {
    // Its name.
    WileId role;
    // What its members pursue.
    WileId goal;
    // How many members have it.
    uint32_t count;
} WileRoleDeclaration;

// A team's job and target.
typedef struct WileTeam {
    // The job.
    WileId job;
    // The job's target.
    struct WileTarget target;
} WileTeam;

// An agent in a team.
typedef struct WileMember {
    // The agent.
    WileObject agent;
    // The game's own number for the agent.
    uint64_t user_data;
    // Its role.
    WileId role;
    // The score of the plan with which it won the role.
    double bid;
    // It has completed its goal, and joins no other team until this one ends.
    bool is_done;
} WileMember;

// Bytes that the library made. Free them with `wile_bytes_free`.
typedef struct WileBytes {
    // The first.
    uint8_t *data;
    // How many there are.
    size_t length;
} WileBytes;

// The type of a fact or sensor, with the values that it can take. `wile_enum_values` lists an enum's.
typedef struct WileValueRange {
    // A `WileValueType`.
    uint32_t type;
    // A number's least. It is minus infinity if the domain sets none.
    double min;
    // A number's most. It is infinity if the domain sets none.
    double max;
    // The kind of an object, or 0 for another type.
    WileId kind;
} WileValueRange;

// What a domain says of a fact. It may grow.
typedef struct WileFactDeclaration {
    // Who has a value of it.
    WileFactOwner owner;
    // The kind that declares it, or 0 for an agent's or a shared fact.
    WileId owner_kind;
    // Its type, and the values that it can take.
    struct WileValueRange range;
    // What it starts as, unless a type or the game says otherwise.
    struct WileValue default_value;
    // The kind for each of whose objects it holds a number, or 0.
    WileId per;
    // Plans book what they will take of it.
    bool reserves;
    // It stays from its `min` up to its `max`, as a clock does.
    bool wraps;
} WileFactDeclaration;

// What a domain says of a sensor. `wile_sensor_args` lists what it is asked about. It may grow.
typedef struct WileSensorDeclaration {
    // Its type, and the answers that it can give.
    struct WileValueRange range;
    // What it gives when the game does not answer.
    struct WileValue default_value;
} WileSensorDeclaration;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Why the latest call that failed on this thread did. It is never null, and lasts until the next one fails.
const char *wile_last_error(void);

// The library's version, such as "1.2.0".
const char *wile_version(void);

// Pass `WILE_VERSION`. It gives `WILE_UNSUPPORTED` if the library is older than that header, or of another major version.
WileStatus wile_check_version(const char *built_with);

// Makes Wile take its memory from the game. Call it before all else; once Wile has allocated, it gives `WILE_BUSY`.
//
// The two are called on any thread, several at once, and until the last thread that has called Wile ends.
WileStatus wile_set_allocator(WileAllocateFn allocate, WileFreeFn free, void *context);

// Sends to `log` all that Wile would print, or with null to standard error again. A call's errors are not printed.
WileStatus wile_set_log(WileLogFn log, void *context);

// Writes a message of a `WileLogLevel` where Wile's own go.
WileStatus wile_log(uint32_t level, const char *message);

// How many mistakes the latest call that failed on this thread found: from 1 to 50 for `WILE_BAD_DOMAIN`, or else 0.
size_t wile_last_problem_count(void);

// One of those mistakes. They are in file order, and `index` counts from 0.
WileStatus wile_last_problem(size_t index, struct WileProblem *out, size_t problem_size);

// Reads a TOML file and those that it includes. A scene's tables are passed over.
WileStatus wile_domain_load(const char *path, struct WileDomain **out);

// Like `wile_domain_load`, for a game that keeps its files somewhere other than on disk. Paths have `/` between their parts.
WileStatus wile_domain_load_with(const char *path,
                                 WileReadFn read,
                                 void *context,
                                 struct WileDomain **out);

// Reads TOML text that has no `include`.
WileStatus wile_domain_parse(const char *toml, struct WileDomain **out);

// Frees a domain, or does nothing with null. Runtimes that were made from it go on.
void wile_domain_free(struct WileDomain *domain);

// The id of what has this name. `sort` is a `WileSort`. Look each up once, and keep it.
WileStatus wile_id(const struct WileDomain *domain, uint32_t sort, const char *name, WileId *out);

// The name that an id stands for. It is empty for 0, and for one that the domain does not have.
//
// A kind's fact comes without its kind.
WileStatus wile_id_name(const struct WileDomain *domain,
                        uint32_t sort,
                        WileId id,
                        char *buffer,
                        size_t capacity,
                        size_t *length);

// Lists the actions, the goals or the types; or, for `WILE_FACT`, each agent's facts and then the shared ones.
//
// It also lists the kinds, the sensors, the events or the derived facts. Each list is in the order declared.
WileStatus wile_ids(const struct WileDomain *domain, uint32_t sort, WileId *out, size_t capacity, size_t *count);

// Lists the facts that each object of a kind has.
WileStatus wile_kind_facts(const struct WileDomain *domain, WileId kind, WileId *out, size_t capacity, size_t *count);

// Starts an empty domain.
WileStatus wile_builder_new(struct WileBuilder **out);

// Frees a builder, or does nothing with null.
void wile_builder_free(struct WileBuilder *builder);

// Sets a field to a name, an expression or other text.
WileStatus wile_builder_text(struct WileBuilder *builder, const char *path, const char *value);

// Sets a field to a number.
WileStatus wile_builder_number(struct WileBuilder *builder, const char *path, double value);

// Sets a field to true or false.
WileStatus wile_builder_bool(struct WileBuilder *builder, const char *path, bool value);

// Sets a field to an empty table, as for a kind that has no facts.
WileStatus wile_builder_table(struct WileBuilder *builder, const char *path);

// Sets a field to an empty list, as for a type that has no goals.
WileStatus wile_builder_list(struct WileBuilder *builder, const char *path);

// The declarations so far, as a domain file.
WileStatus wile_builder_to_toml(const struct WileBuilder *builder, char *buffer, size_t capacity, size_t *length);

// Checks and compiles the domain. A mistake is shown on its line of `wile_builder_to_toml`.
WileStatus wile_builder_build(const struct WileBuilder *builder, struct WileDomain **out);

// Makes an empty world, at time 0.
WileStatus wile_runtime_new(const struct WileDomain *domain, struct WileRuntime **out);

// Frees a runtime and waits for its threads and its debugger's, or does nothing with null. In a callback it gives `WILE_BUSY`.
WileStatus wile_runtime_free(struct WileRuntime *ai);

// Gives a handle that is always of the runtime's latest domain. Free it as any other. A callback may call this.
WileStatus wile_runtime_domain(const struct WileRuntime *ai, struct WileDomain **out);

// Advances by `dt` seconds, which may be 0. Take the events after it.
WileStatus wile_tick(struct WileRuntime *ai, double dt);

// A turn for all agents at once: each rethinks, and starts what is next. It counts as one second.
WileStatus wile_turn(struct WileRuntime *ai);

// A turn for one agent, in no time. No other plans or starts a step. `wile_current_run` then says what it should perform.
WileStatus wile_turn_for(struct WileRuntime *ai,
                         WileObject agent);

// A tick of `dt` seconds in which no agent plans or starts a step. Reports take effect, and events arrive.
WileStatus wile_advance(struct WileRuntime *ai, double dt);

// The seconds that have been ticked.
WileStatus wile_time(struct WileRuntime *ai, double *out);

// Sets how much work one search may do. A unit is about one planned state. The default is 250,000;
// the most is 20,000,000.
WileStatus wile_set_work_limit(struct WileRuntime *ai, uint32_t units);

// Sets how much work one tick may do on rethinks and raised events. The default is 0, which is no limit.
WileStatus wile_set_budget(struct WileRuntime *ai, uint32_t units);

// Sets what the numbers of `random` follow from. It starts as 0, and is saved.
WileStatus wile_set_seed(struct WileRuntime *ai, uint64_t seed);

// The work that the latest tick did, to choose a budget by.
WileStatus wile_work_done(struct WileRuntime *ai, uint64_t *out);

// Sets the seconds between an agent's routine rethinks, as a level of detail. Null goes back to its type's.
WileStatus wile_set_rethink_every(struct WileRuntime *ai, WileObject agent, const double *seconds);

// Changes to another version of the domain, keeping all that still has the same name. Ids stay valid.
WileStatus wile_reload(struct WileRuntime *ai, const struct WileDomain *domain);

// What the latest reload, load, `wile_put_agent` or import could not keep, a line for each loss.
WileStatus wile_dropped(struct WileRuntime *ai, char *buffer, size_t capacity, size_t *length);

// Adds an agent. It makes its first plan in the next tick.
WileStatus wile_spawn(struct WileRuntime *ai, const struct WileDef *def, size_t def_size, WileObject *out);

// Adds an object. It needs a `kind`, and has no `type`.
WileStatus wile_add_object(struct WileRuntime *ai, const struct WileDef *def, size_t def_size, WileObject *out);

// Removes an agent or an object. An agent's step and plan end at once, with their events.
WileStatus wile_remove(struct WileRuntime *ai, WileObject object);

// Moves an agent or an object.
WileStatus wile_set_position(struct WileRuntime *ai, WileObject object, struct WilePoint at);

// Moves `count` at once. If one is gone, or its position is bad, none moves.
WileStatus wile_set_positions(struct WileRuntime *ai,
                              const WileObject *objects,
                              const struct WilePoint *positions,
                              size_t count);

// Where an agent or an object stands.
WileStatus wile_position(struct WileRuntime *ai, WileObject object, struct WilePoint *out);

// The kind of an object. It is 0 for an agent that has none.
WileStatus wile_kind_of(struct WileRuntime *ai, WileObject object, WileId *out);

// The game's own number for an agent or an object.
WileStatus wile_user_data(struct WileRuntime *ai, WileObject object, uint64_t *out);

// Changes the game's own number for an agent or an object, as after a load.
WileStatus wile_set_user_data(struct WileRuntime *ai, WileObject object, uint64_t user_data);

// The name that it was given. It is empty if it has none, or is gone.
WileStatus wile_name(struct WileRuntime *ai, WileObject object, char *buffer, size_t capacity, size_t *length);

// The agent or object with this name.
WileStatus wile_find(struct WileRuntime *ai, const char *name, WileObject *out);

// False once the agent or object has been removed.
WileStatus wile_contains(struct WileRuntime *ai, WileObject object, bool *out);

// Whether this is an agent that is still here.
WileStatus wile_is_agent(struct WileRuntime *ai, WileObject object, bool *out);

// Lists all agents.
WileStatus wile_agents(struct WileRuntime *ai, WileObject *out, size_t capacity, size_t *count);

// Lists all objects that are not agents.
WileStatus wile_objects(struct WileRuntime *ai, WileObject *out, size_t capacity, size_t *count);

// A fact of an agent or an object. For a shared fact, `owner` may be 0. One that has `per` needs `wile_get_entry`.
WileStatus wile_get(struct WileRuntime *ai, WileObject owner, WileId fact, struct WileValue *out);

// Sets a fact. A number is clamped to its `min` and `max`. A personal fact is set for every agent.
WileStatus wile_set(struct WileRuntime *ai, WileObject owner, WileId fact, struct WileValue value);

// Sets one fact of `count` owners at once. If one write is refused, none is made. A fact that `claims` is refused.
WileStatus wile_set_each(struct WileRuntime *ai,
                         WileId fact,
                         const WileObject *owners,
                         const struct WileValue *values,
                         size_t count);

// What one agent sees or believes of an object.
WileStatus wile_get_personal(struct WileRuntime *ai,
                             WileObject agent,
                             WileObject object,
                             WileId fact,
                             struct WileValue *out);

// Sets what one agent sees or believes of an object.
WileStatus wile_set_personal(struct WileRuntime *ai,
                             WileObject agent,
                             WileObject object,
                             WileId fact,
                             struct WileValue value);

// The fact that `name` means for this agent or object: its own, or else its kind's.
WileStatus wile_fact_of(struct WileRuntime *ai, WileObject object, const char *name, WileId *out);

// Applies an effect such as "guard.ammo = 0". It is parsed at each call, so it suits a console or a script.
//
// With an `agent` other than 0, it is read as one of that agent's running step: "target.health -= damage".
WileStatus wile_apply(struct WileRuntime *ai, const char *effect, WileObject agent);

// Why a condition such as "guard.ammo > 0" is false, with the values that it read. It is empty if it holds.
WileStatus wile_why_false(struct WileRuntime *ai, const char *condition, char *buffer, size_t capacity, size_t *length);

// Like `wile_get`, for a place.
WileStatus wile_get_place(struct WileRuntime *ai, WileObject owner, WileId fact, struct WilePlace *out);

// Like `wile_set`, for a place.
WileStatus wile_set_place(struct WileRuntime *ai, WileObject owner, WileId fact, struct WilePlace place);

// Like `wile_set_each`, for places.
WileStatus wile_set_each_place(struct WileRuntime *ai,
                               WileId fact,
                               const WileObject *owners,
                               const struct WilePlace *places,
                               size_t count);

// Like `wile_get_personal`, for a place.
WileStatus wile_get_personal_place(struct WileRuntime *ai,
                                   WileObject agent,
                                   WileObject object,
                                   WileId fact,
                                   struct WilePlace *out);

// Like `wile_set_personal`, for a place.
WileStatus wile_set_personal_place(struct WileRuntime *ai,
                                   WileObject agent,
                                   WileObject object,
                                   WileId fact,
                                   struct WilePlace place);

// One entry of a fact that has `per`. For a shared fact, `owner` may be 0.
WileStatus wile_get_entry(struct WileRuntime *ai, WileObject owner, WileId fact, WileObject item, double *out);

// Sets one entry of a fact that has `per`. It is clamped to the fact's `min` and `max`.
WileStatus wile_set_entry(struct WileRuntime *ai, WileObject owner, WileId fact, WileObject item, double amount);

// Lists the entries of a fact that has `per` which are not 0.
WileStatus wile_entries(struct WileRuntime *ai,
                        WileObject owner,
                        WileId fact,
                        struct WileEntry *out,
                        size_t capacity,
                        size_t *count);

// Lists who has booked how much of a number that has `reserves`, oldest first. `item` is 0 unless the fact has `per`.
WileStatus wile_bookings(struct WileRuntime *ai,
                         WileObject owner,
                         WileId fact,
                         WileObject item,
                         struct WileBooking *out,
                         size_t capacity,
                         size_t *count);

// What a `WILE_DERIVED` fact is now. `agent` may be 0 unless it reads an agent's facts. It may ask sensors.
WileStatus wile_derived(struct WileRuntime *ai, WileObject agent, WileId derived, struct WileValue *out);

// Like `wile_derived`, for a place.
WileStatus wile_derived_place(struct WileRuntime *ai, WileObject agent, WileId derived, struct WilePlace *out);

// Like `wile_force_step`, for an action that has `with`. Each of its `names` gets the one of `objects` at that index.
WileStatus wile_force_step_with(struct WileRuntime *ai,
                                WileObject agent,
                                WileId action,
                                WileId option,
                                WileObject target,
                                const WileId *names,
                                const WileObject *objects,
                                size_t count);

// Takes the oldest events, up to `capacity`, and says how many it took. Call it until that is fewer.
WileStatus wile_next_events(struct WileRuntime *ai,
                            struct WileEvent *out,
                            size_t event_size,
                            size_t capacity,
                            size_t *count);

// What the agent is performing, as a `WILE_EVENT_STEP_STARTED` with no `goal`, or else `WILE_EVENT_NONE`. Ask after a load.
WileStatus wile_current_run(struct WileRuntime *ai,
                            WileObject agent,
                            struct WileEvent *out,
                            size_t event_size);

// The name of a `WileEventKind`, such as "step_started". It is empty for none, and lasts for good.
const char *wile_event_kind_name(uint32_t kind);

// Likewise of a `WileOutcome`, such as "completed_early".
const char *wile_outcome_name(uint32_t outcome);

// Likewise of a `WileReason`, such as "target_lost".
const char *wile_reason_name(uint32_t reason);

// Says how a run ended, with a `WileReport`. It takes effect in the next tick.
WileStatus wile_finish(struct WileRuntime *ai, struct WileRun run, uint32_t report);

// Like `wile_finish`, but says at once whether a success counts. If so its effects are applied now, and the game can
// hand out the item. If another was first, or its `keeps` no longer hold, the step is aborted now.
WileStatus wile_try_finish(struct WileRuntime *ai, struct WileRun run, uint32_t report, bool *out);

// Ends a step as completed early in the next tick, without its effects. A move counts as having arrived.
WileStatus wile_end_early(struct WileRuntime *ai, struct WileRun run);

// Says what share of a run is done, from 0 to 1, so that a rival plan must beat only what is left.
WileStatus wile_set_progress(struct WileRuntime *ai, struct WileRun run, double share);

// Overrides the action's `interruptible` for the rest of this step.
WileStatus wile_set_interruptible(struct WileRuntime *ai, struct WileRun run, bool interruptible);

// Whether success would end the whole run: false if another of its tasks would follow.
WileStatus wile_is_last_task(struct WileRuntime *ai, struct WileRun run, bool *out);

// Gives a size to the run's `increases` and `decreases` effects: moves each of their facts by `amount`, now.
WileStatus wile_apply_sizeless(struct WileRuntime *ai, struct WileRun run, double amount);

// Sets the callbacks that ticks and plans ask. The struct is copied.
WileStatus wile_set_game(struct WileRuntime *ai, const struct WileGame *game, size_t game_size);

// The answer for a route that a pathfinder has found: its `corners` in order, up to and including the last point.
//
// It ends the move at the first spot that is in range. No corners mean no way. A callback, or any thread, may call this.
WileStatus wile_path_along(const struct WilePathQuestion *question,
                           size_t question_size,
                           const struct WilePoint *corners,
                           size_t count,
                           struct WilePathAnswer *out);

// Says that earlier `WilePathAnswer`s may no longer hold, as when a door opens. Each agent asks again when it rethinks.
WileStatus wile_map_changed(struct WileRuntime *ai);

// Says whether a path may be shorter than the straight line. Far targets then cannot be ruled out without asking.
WileStatus wile_set_portals(struct WileRuntime *ai, bool has_portals);

// Says whether the game answers paths between ticks. Those that a `path` callback answers are left out.
WileStatus wile_set_paths_later(struct WileRuntime *ai, bool later);

// Says whether the game answers a sensor between ticks, and not in `sense`. A `sensor` of 0 is every one.
WileStatus wile_set_senses_later(struct WileRuntime *ai, WileId sensor, bool later);

// Takes the oldest open questions about paths, up to `capacity`, and says how many it took. Call it until that is fewer.
//
// Answer each, in any order and at any time. After a load, all that were open are given again.
WileStatus wile_take_path_questions(struct WileRuntime *ai,
                                    struct WilePathQuestion *out,
                                    size_t question_size,
                                    size_t capacity,
                                    size_t *count);

// Like `wile_take_path_questions`, for sensors.
WileStatus wile_take_sensor_questions(struct WileRuntime *ai,
                                      struct WileLateSensorQuestion *out,
                                      size_t question_size,
                                      size_t capacity,
                                      size_t *count);

// Answers `count` open questions about paths. An agent that assumed otherwise rethinks in the next tick.
//
// `WILE_PATH_NOT_YET` puts a question back, and an answer that is no longer wanted is passed over.
// If one is refused, its question stays open, and the rest still count.
WileStatus wile_answer_paths(struct WileRuntime *ai,
                             const struct WileQuestionId *ids,
                             const struct WilePathAnswer *answers,
                             size_t count);

// Answers `count` open calls of sensors. An answer that is no longer wanted is passed over.
//
// If one is refused, as for being of the wrong type, its question stays open, and the rest still count.
WileStatus wile_answer_sensors(struct WileRuntime *ai,
                               const struct WileQuestionId *ids,
                               const struct WileSensorAnswer *answers,
                               size_t count);

// Plans on so many threads of Wile's own, from 1 to 256. The default is 1: the caller's. Events are the same for any number.
WileStatus wile_set_threads(struct WileRuntime *ai,
                            uint32_t threads);

// Plans on the game's job system, in place of any threads of Wile's own. The struct is copied.
WileStatus wile_set_jobs(struct WileRuntime *ai, const struct WileJobs *jobs, size_t jobs_size);

// The plan that the agent is running. If its steps do not fit, `out` is still written, with their count.
WileStatus wile_current_plan(struct WileRuntime *ai,
                             WileObject agent,
                             struct WilePlan *out,
                             size_t plan_size,
                             struct WileStep *steps,
                             size_t step_size,
                             size_t capacity);

// What the agent would choose now if it had no plan, for one `goal` or with 0 for any. Nothing is started or claimed.
WileStatus wile_plan(struct WileRuntime *ai,
                     WileObject agent,
                     WileId goal,
                     struct WilePlan *out,
                     size_t plan_size,
                     struct WileStep *steps,
                     size_t step_size,
                     size_t capacity);

// Has the agent check its plan and look for a better one in the next tick.
WileStatus wile_rethink(struct WileRuntime *ai, WileObject agent);

// Aborts the agent's plan or forced step, even one that cannot be interrupted. It then chooses afresh.
WileStatus wile_abort(struct WileRuntime *ai, WileObject agent);

// Turns the rest of the plan from one target to another of the same kind. Only a goal of higher rank then replaces it.
WileStatus wile_retarget(struct WileRuntime *ai, WileObject agent, WileObject from, WileObject to);

// Makes the agent pursue a goal, whatever its `when`, rank and `enabled`. With a `target` of 0, the planner picks one.
WileStatus wile_force_goal(struct WileRuntime *ai, WileObject agent, WileId goal, WileObject target);

// Makes the agent perform an action where it stands, with no plan and no conditions. `option` and `target` may be 0.
WileStatus wile_force_step(struct WileRuntime *ai, WileObject agent, WileId action, WileId option, WileObject target);

// Cancels a forced goal or step, if there is one, and lets the agent choose for itself.
WileStatus wile_hand_back(struct WileRuntime *ai, WileObject agent);

// Stops or restarts an agent's thinking. A paused agent keeps its plan and claims, and its motives still drift.
WileStatus wile_set_paused(struct WileRuntime *ai, WileObject agent, bool paused);

// Whether the agent is paused.
WileStatus wile_is_paused(struct WileRuntime *ai, WileObject agent, bool *out);

// The agent's type.
WileStatus wile_type_of(struct WileRuntime *ai, WileObject agent, WileId *out);

// Changes an agent's type. It keeps its facts, and its plan is cancelled.
WileStatus wile_set_type(struct WileRuntime *ai, WileObject agent, WileId agent_type);

// Turns an action or goal on or off for one agent. `sort` is `WILE_ACTION` or `WILE_GOAL`.
WileStatus wile_set_enabled(struct WileRuntime *ai, WileObject agent, uint32_t sort, WileId subject, bool enabled);

// Turns an action or goal on or off for all agents of a type, present and future.
WileStatus wile_set_enabled_for_type(struct WileRuntime *ai,
                                     WileId agent_type,
                                     uint32_t sort,
                                     WileId subject,
                                     bool enabled);

// Keeps an action or goal out of the agent's new plans for so many seconds. 0 ends a cooldown, and any wait after a failure.
WileStatus wile_set_cooldown(struct WileRuntime *ai,
                             WileObject agent,
                             uint32_t sort,
                             WileId subject,
                             double seconds);

// Raises an event. It arrives in the next tick, and those it reaches rethink at once.
WileStatus wile_raise(struct WileRuntime *ai, const struct WileRaise *raise, size_t raise_size);

// Claims an object for an agent until `wile_release`, ahead of any who wait for it.
WileStatus wile_claim(struct WileRuntime *ai, WileObject agent, WileObject object);

// Undoes `wile_claim`. What the agent's plan or facts hold stays claimed.
WileStatus wile_release(struct WileRuntime *ai, WileObject agent, WileObject object);

// Lists the agents that have claimed an object.
WileStatus wile_claimants(struct WileRuntime *ai, WileObject object, WileObject *out, size_t capacity, size_t *count);

// Lists a job's roles, in the order declared.
WileStatus wile_job_roles(const struct WileDomain *domain,
                          WileId job,
                          struct WileRoleDeclaration *out,
                          size_t capacity,
                          size_t *count);

// Starts a job with `count` agents, each in the role at its index, and gives the team's id. `target` may be 0.
//
// Every role must be full. The team forms in the next tick, whatever the conditions and ranks. If a member has no plan,
// nobody is disturbed, and each gets a `WILE_EVENT_TEAM_ENDED` that has failed.
WileStatus wile_start_job(struct WileRuntime *ai,
                          WileId job,
                          WileObject target,
                          const WileId *roles,
                          const WileObject *agents,
                          size_t count,
                          uint64_t *out);

// Ends a team. Its members' plans are cancelled in the next tick. One that has ended gives `WILE_GONE`.
WileStatus wile_cancel_job(struct WileRuntime *ai, uint64_t team);

// The id of the team that the agent is in, or 0.
WileStatus wile_team_of(struct WileRuntime *ai, WileObject agent, uint64_t *out);

// Lists the ids of all teams, oldest first.
WileStatus wile_teams(struct WileRuntime *ai, uint64_t *out, size_t capacity, size_t *count);

// A team's job and target. One that has ended, or has yet to form, gives `WILE_GONE`.
WileStatus wile_team(struct WileRuntime *ai, uint64_t team, struct WileTeam *out);

// Lists a team's members, in the order of the roles.
WileStatus wile_team_members(struct WileRuntime *ai,
                             uint64_t team,
                             struct WileMember *out,
                             size_t capacity,
                             size_t *count);

// What `success_rate` reads for a type: (completed + 1) / (completed + failed + 1). `sort` is `WILE_ACTION` or `WILE_GOAL`.
WileStatus wile_success_rate(struct WileRuntime *ai,
                             WileId agent_type,
                             uint32_t sort,
                             WileId subject,
                             double *out);

// Counts a success or failure that the runtime did not see, such as an arrow that lands later.
WileStatus wile_record_outcome(struct WileRuntime *ai,
                               WileId agent_type,
                               uint32_t sort,
                               WileId subject,
                               bool succeeded);

// Forgets what one type has learned, or with 0 what all have.
WileStatus wile_reset_success_rates(struct WileRuntime *ai, WileId agent_type);

// All that has been learned, as JSON, to keep with the game's own data.
WileStatus wile_export_success_rates(struct WileRuntime *ai, char *buffer, size_t capacity, size_t *length);

// Sets the counts that an export has. `wile_dropped` lists those that name nothing in this domain.
WileStatus wile_import_success_rates(struct WileRuntime *ai, const char *exported);

// Starts or stops keeping an agent's rejections and its last 16 plans. It slows its rethinks, so watch a few.
WileStatus wile_watch(struct WileRuntime *ai, WileObject agent, bool watched);

// Whether the agent is watched.
WileStatus wile_is_watched(struct WileRuntime *ai, WileObject agent, bool *out);

// What the agent is doing, why nothing else, and what it did before, as lines to draw. Unless it is watched, just the first.
WileStatus wile_overlay(struct WileRuntime *ai,
                        WileObject agent,
                        char *buffer,
                        size_t capacity,
                        size_t *length);

// The same as `wile_overlay`, as JSON.
WileStatus wile_explain(struct WileRuntime *ai, WileObject agent, char *buffer, size_t capacity, size_t *length);

// Why `wile_plan` does not choose each of the alternatives, as JSON. It is far slower than planning.
WileStatus wile_why_not(struct WileRuntime *ai,
                        WileObject agent,
                        WileId goal,
                        char *buffer,
                        size_t capacity,
                        size_t *length);

// Gives a run a note in the game's own words, such as "Waiting, 2.4 s left". It is kept only for a watched agent.
WileStatus wile_set_note(struct WileRuntime *ai, struct WileRun run, const char *note);

// Frees bytes and zeroes the struct, so that a second call does nothing.
void wile_bytes_free(struct WileBytes *bytes);

// All that the runtime holds, as bytes that this and every later Wile can load. How the game answers, threads and watching are left out.
WileStatus wile_save(struct WileRuntime *ai,
                     struct WileBytes *out);

// Replaces all that the runtime holds with a save's, and keeps its own domain. Ids from before the save are valid again.
WileStatus wile_load(struct WileRuntime *ai,
                     const uint8_t *data,
                     size_t length);

// Writes a save to a file. After a crash, the file is whole: either the old or the new.
WileStatus wile_save_to(struct WileRuntime *ai, const char *path);

// Like `wile_load`, from a file.
WileStatus wile_load_from(struct WileRuntime *ai, const char *path);

// A hash of the world and of what every agent is doing, to tell whether two machines are still in step.
WileStatus wile_state_hash(struct WileRuntime *ai, uint64_t *out);

// Removes an agent, and gives it as bytes for `wile_put_agent`. Its plan ends, with its events.
WileStatus wile_take_agent(struct WileRuntime *ai, WileObject agent, struct WileBytes *out);

// Adds an agent that was taken from any runtime. It gets a new id, and plans in the next tick.
WileStatus wile_put_agent(struct WileRuntime *ai, const uint8_t *data, size_t length, WileObject *out);

// Serves the debugger's page on a loopback port, or with 0 on a free one, in place of any on another port.
WileStatus wile_debugger_start(struct WileRuntime *ai, uint16_t port);

// Where to point a browser.
WileStatus wile_debugger_url(struct WileRuntime *ai, char *buffer, size_t capacity, size_t *length);

// Gives the page an Edit tab for the game's domain file, and reloads each sound version of it that is saved.
WileStatus wile_debugger_edit(struct WileRuntime *ai, const char *path);

// Call it once a frame, paused or not. It gives how fast the page wants the game to go: 1 as a rule, and 0 for no tick.
//
// With no debugger it gives 1.
WileStatus wile_debugger_update(struct WileRuntime *ai, double *out);

// Stops the server, if there is one.
WileStatus wile_debugger_stop(struct WileRuntime *ai);

// Records every tick from now on to a file, for `wile debug` and `wile why`.
WileStatus wile_recording_start(struct WileRuntime *ai, const char *path);

// Ends the recording, if there is one. It gives `WILE_IO` if a write failed; the file then opens up to that tick.
WileStatus wile_recording_stop(struct WileRuntime *ai);

// Lists every fact, in the order declared: those under `facts`, and then each kind's.
WileStatus wile_all_facts(const struct WileDomain *domain, WileId *out, size_t capacity, size_t *count);

// Lists the facts that have `per`. The other lists but `wile_all_facts` leave them out.
WileStatus wile_inventories(const struct WileDomain *domain, WileId *out, size_t capacity, size_t *count);

// A fact's owner, range and default.
WileStatus wile_fact_declaration(const struct WileDomain *domain,
                                 WileId fact,
                                 struct WileFactDeclaration *out,
                                 size_t declaration_size);

// A sensor's range and default.
WileStatus wile_sensor_declaration(const struct WileDomain *domain,
                                   WileId sensor,
                                   struct WileSensorDeclaration *out,
                                   size_t declaration_size);

// Lists the kind of each object that a sensor is asked about, with 0 for a place.
WileStatus wile_sensor_args(const struct WileDomain *domain,
                            WileId sensor,
                            WileId *out,
                            size_t capacity,
                            size_t *count);

// Lists the values of a `WILE_FACT` or a `WILE_SENSOR`, in the order declared. One that is no enum has none.
WileStatus wile_enum_values(const struct WileDomain *domain,
                            uint32_t sort,
                            WileId id,
                            WileId *out,
                            size_t capacity,
                            size_t *count);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* WILE_H */

#ifndef WILE_VALUES
#define WILE_VALUES

static inline WileValue wile_bool(bool boolean) {
    WileValue value = {WILE_VALUE_BOOL, boolean, 0, 0};
    return value;
}

static inline WileValue wile_number(double number) {
    WileValue value = {WILE_VALUE_NUMBER, 0, number, 0};
    return value;
}

static inline WileValue wile_symbol(WileId symbol) {
    WileValue value = {WILE_VALUE_SYMBOL, 0, 0, symbol};
    return value;
}

static inline WileValue wile_object(WileObject object) {
    WileValue value = {WILE_VALUE_OBJECT, 0, 0, object};
    return value;
}

static inline WilePlace wile_place(WilePoint at) {
    WilePlace place = {true, at};
    return place;
}

static inline bool wile_is_place(WileTarget target) {
    return target.id == UINT64_MAX;
}

// The further target with this `WILE_FURTHER_NAME`. All is 0 if there is none.
static inline WileTarget wile_with(WileFurtherTargets with, WileId name) {
    WileTarget found = {0, 0, {0, 0, 0}};
    for (size_t index = 0; index < with.count; index++) {
        if (with.items[index].name == name) {
            found = with.items[index].target;
        }
    }
    return found;
}

#endif  // WILE_VALUES
