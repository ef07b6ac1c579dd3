#ifndef EXPECT_H
#define EXPECT_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "wile.h"

static inline void expect(bool holds, const char* condition, int line) {
    if (!holds) {
        (void)fprintf(stderr, "line %d: %s is false; the last error was: %s\n", line, condition, wile_last_error());
        abort();
    }
}

#define EXPECT(...) expect((__VA_ARGS__), #__VA_ARGS__, __LINE__)
#define OK(call) EXPECT((call) == WILE_OK)
#define FAILS(call, status, words) EXPECT((call) == (status) && strstr(wile_last_error(), words) != NULL)

#endif
