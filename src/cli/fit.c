#include "cli/commands.h"

static ExitCode run(const Call *call) {
    return wrong_call(call, "this command is not built yet");
}

const Command fit_command = {.name = "fit", .usage = "", .summary = "", .example = "", .run = run};
