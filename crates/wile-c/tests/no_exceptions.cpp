// With exceptions off, a mistake in a domain does not end the program.

#include "expect.h"
#include "wile.hpp"

int main() {
    EXPECT(!wile::Domain::parse("goals.rest.dose = 'nap'"));
    EXPECT(wile::last_problems().at(0).message == "unknown field `dose`");
    EXPECT(!wile::Domain::load("no such file"));
    EXPECT(!wile::Domain::load_with(
        "lost", [](void*, const char*) -> const char* { return nullptr; }, nullptr));
    EXPECT(!wile::Builder().text("goals.rest.does", "nap").build());
    EXPECT(static_cast<bool>(wile::Domain::parse("facts.water = 0")));
}
