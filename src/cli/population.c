#include "cli/commands.h"

static ExitCode run(const Call *call) {
    return wrong_call(call, "this command is not built yet");
}

const Command population_command = {
    .name = "population", .usage = "", .summary = "", .example = "", .run = run};
