#include "cli/process.h"
#include "cli/run.h"

int main(int argc, char **argv) {
    sd_cli_set_up_process();
    return sd_cli_run((const char *const *)argv + (argc > 0), NULL);
}
