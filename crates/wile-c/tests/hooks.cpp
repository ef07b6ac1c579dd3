// The allocator, the log, the version check, and that no thread outlives its runtime. For Linux.

#include <atomic>
#include <chrono>
#include <filesystem>
#include <fstream>
#include <future>
#include <iterator>
#include <string>

#include "expect.h"
#include "wile.hpp"

namespace {

struct Heap {
    std::atomic<size_t> blocks{0};
    std::atomic<size_t> bytes{0};
};

// It lasts past `main`, as Wile frees its last message when the thread ends.
Heap heap;

void* allocate(void* context, size_t size, size_t alignment) {
    static_cast<Heap*>(context)->blocks++;
    static_cast<Heap*>(context)->bytes += size;
    // A header, so that Valgrind sees any block that goes back to the wrong allocator.
    return static_cast<char*>(::operator new (size + alignment, std::align_val_t{alignment})) + alignment;
}

void release(void* context, void* block, size_t size, size_t alignment) {
    static_cast<Heap*>(context)->bytes -= size;
    ::operator delete (static_cast<char*>(block) - alignment, std::align_val_t{alignment});
}

void keep_error(void* context, WileLogLevel level, const char* message) {
    if (level == WILE_LOG_ERROR) {
        static_cast<std::promise<std::string>*>(context)->set_value(message);
    }
}

// One that has been waited for may still be listed for a moment, with the kernel's PF_EXITING among its flags.
int running_threads() {
    int count = 0;
    for (const auto& task : std::filesystem::directory_iterator("/proc/self/task")) {
        std::ifstream stat(task.path() / "stat");
        std::string skipped;
        std::getline(stat, skipped, ')');
        for (int field = 0; field < 6; field++) {
            stat >> skipped;
        }
        unsigned flags = 0;
        count += stat >> flags && (flags & 4U) == 0 ? 1 : 0;
    }
    return count;
}

const char* const NAPPING = "actions.nap = {}\ngoals.rest.does = 'nap'\n";

void all_memory_is_the_games() {
    const size_t before = heap.bytes;
    {
        wile::Runtime ai(wile::Domain::parse(NAPPING));
        ai.spawn();
        ai.tick(0.1);
        EXPECT(ai.next_event() && heap.blocks > 100 && heap.bytes > before + 1000);
    }
    EXPECT(heap.bytes < before + 1000);
    FAILS(wile_set_allocator(allocate, release, &heap), WILE_BUSY, "before any other call");
}

void a_broken_file_is_logged_and_no_thread_is_left() {
    std::promise<std::string> logged;
    OK(wile_set_log(keep_error, &logged));
    std::ofstream("hooks.toml") << NAPPING;
    {
        wile::Runtime ai(wile::Domain::load("hooks.toml"));
        OK(wile_set_threads(ai.get(), 3));
        OK(wile_debugger_start(ai.get(), 0));
        OK(wile_debugger_edit(ai.get(), "hooks.toml"));
        std::ofstream("hooks.toml", std::ios::app) << "goals.doze.does = 'napp'\n";
        auto message = logged.get_future();
        EXPECT(message.wait_for(std::chrono::minutes(1)) == std::future_status::ready);
        EXPECT(message.get().find("hooks.toml:3") != std::string::npos && running_threads() > 4);
    }
    EXPECT(running_threads() == 1);
    OK(wile_set_log(nullptr, nullptr));
    FAILS(wile_log(7, "loud"), WILE_BAD_ARGUMENT, "level");
}

}  // namespace

int main() try {
    OK(wile_check_version(WILE_VERSION));
    OK(wile_set_allocator(allocate, release, &heap));
    all_memory_is_the_games();
    a_broken_file_is_logged_and_no_thread_is_left();

    OK(wile_check_version("0.1.0"));
    FAILS(wile_check_version("0.999.0"), WILE_UNSUPPORTED, "the library is " WILE_VERSION);
    FAILS(wile_check_version("9.0.0"), WILE_UNSUPPORTED, "for Wile 9.0.0");
    FAILS(wile_check_version("latest"), WILE_BAD_ARGUMENT, "no version");
} catch (const std::exception& error) {
    expect(false, error.what(), __LINE__);
}
