#include "cli/commands.h"

static ExitCode run(const Call *call) {
    return wrong_call(call, "this command is not built yet");
}

const Command boss_command = {.name = "boss", .usage = "", .summary = "", .example = "", .run = run};
