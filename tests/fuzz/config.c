/* A config file. A refusal has a cause, and a timetable that is accepted can be told as JSON. */
#include "app/options.h"
#include "target.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    char *argv[] = {"hearth", "--config", (char *)file_of(bytes, length), NULL};
    g_auto(Options) options;
    g_autoptr(GError) error = NULL;
    if (!options_parse(&options, G_N_ELEMENTS(argv) - 1, argv, &(Subcommand){0}, &error)) {
        assert_true(error && *error->message);
        return 0;
    }
    cJSON *json = cJSON_CreateObject();
    timetable_put(&options.timetable, 1800000000 * TIME_SECOND, json);
    g_autoptr(cJSON) reread = json_reread(json);
    assert_non_null(reread);
    return 0;
}
