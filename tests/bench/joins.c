/* What it costs when 100 clients join one after another, and when 1,000 do. Each is greeted and has
 * a `ping` answered before the next one knocks. */
#include "specimen.h"
#include "times.h"

#include <stdio.h>
#include <sys/resource.h>

enum {
    ROUNDS_A_SECOND = 9
};

static const int COUNTS[] = {100, 1000};

static char *read_task(const char *tasks, const char *task, const char *file) {
    g_autofree char *path = g_build_filename(tasks, task, file, NULL);
    char *text = NULL;
    g_file_get_contents(path, &text, NULL, NULL);
    return text;
}

static double control_cpu_ms(const Specimen *hearth) {
    g_autofree char *tasks =
        g_strdup_printf("/proc/%s/task", g_subprocess_get_identifier(hearth->process));
    g_autoptr(GDir) folder = g_dir_open(tasks, 0, NULL);
    for (const char *task; folder && (task = g_dir_read_name(folder));) {
        g_autofree char *name = read_task(tasks, task, "comm");
        g_autofree char *nanoseconds = read_task(tasks, task, "schedstat");
        if (nanoseconds && g_strcmp0(name, "control\n") == 0) {
            return g_ascii_strtod(nanoseconds, NULL) / 1e6;
        }
    }
    g_error("the control thread's CPU time cannot be read");
}

static bool is_empty(const Specimen *hearth) {
    g_autofree char *metrics = specimen_metrics(hearth);
    return metric(metrics, "hearth_clients{role=\"operator\"}") == 0;
}

static void time_joins(const Specimen *hearth, int count, GArray *cpu, GArray *clock) {
    while (!is_empty(hearth)) {
        g_usleep(G_USEC_PER_SEC / 100);
    }
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func((GDestroyNotify)wire_close);
    const double cpu_before = control_cpu_ms(hearth);
    const double start = seconds_now();
    for (int i = 0; i < count; i++) {
        Wire *wire = wire_open(hearth->port, SPECIMEN_PATH);
        wire_ask(wire, "{\"cmd\":\"ping\"}");
        g_ptr_array_add(all, wire);
    }
    const double clock_ms = (seconds_now() - start) * 1000;
    const double cpu_ms = control_cpu_ms(hearth) - cpu_before;
    g_array_append_val(clock, clock_ms);
    g_array_append_val(cpu, cpu_ms);
}

int main(int argc, char **argv) {
    const Settings settings = settings_parse(argc, argv, "160x90");
    struct rlimit files = {0};
    getrlimit(RLIMIT_NOFILE, &files);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});

    Specimen hearth = specimen_start(settings.size, settings.quality, SPECIMEN_TOKEN);
    Wire *desk = wire_open(hearth.port, SPECIMEN_PATH);
    wire_ask(desk, "{\"cmd\":\"clear\"}");
    wire_close(desk);

    GArray *times[2][2]; /* for each count, the CPU's and the clock's */
    for (int i = 0; i < 4; i++) {
        times[i / 2][i % 2] = g_array_new(FALSE, FALSE, sizeof(double));
    }
    for (int round = 0; round < settings.seconds * ROUNDS_A_SECOND || round == 0; round++) {
        for (int i = 0; i < 2; i++) {
            time_joins(&hearth, COUNTS[i], times[i][0], times[i][1]);
        }
    }
    printf("%-26s %8d %8d %8s\n", "median ms, for so many", COUNTS[0], COUNTS[1], "times");
    for (int kind = 0; kind < 2; kind++) {
        g_autoptr(GArray) few = times[0][kind];
        g_autoptr(GArray) many = times[1][kind];
        printf("%-26s %8.1f %8.1f %8.1f\n", kind ? "by the clock" : "the control thread's CPU",
               percentile(few, 50), percentile(many, 50),
               percentile(many, 50) / percentile(few, 50));
    }
    return specimen_stop(&hearth) ? EXIT_SUCCESS : EXIT_FAILURE;
}
