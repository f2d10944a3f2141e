#include "beside.h"

#include "bundle/bundle.h"
#include "bundle/carry.h"
#include "failure.h"
#include "store/assets.h"

static void find_show(const char *folder, const char *name, FoundFile *found) {
    const char *const suffixes[] = {"", show_collection.suffix};
    for (size_t i = 0; i < G_N_ELEMENTS(suffixes) && !found->bytes; i++) {
        g_autofree char *path = g_strconcat(folder, "/", name, suffixes[i], NULL);
        char *text = NULL;
        size_t length = 0;
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
            g_file_get_contents(path, &text, &length, NULL)) {
            *found = (FoundFile){g_bytes_new_take(text, length), g_path_get_dirname(path)};
        }
    }
}

/* What is not here is left for the server to find in its store. */
static bool find(void *bundle G_GNUC_UNUSED, const Reference *reference, const char *folder,
                 FoundFile *found, Error *error) {
    Asset asset = {0};
    if (reference->kind == REFERENCE_SHOW) {
        find_show(folder, reference->name, found);
    } else if (reference_collection(reference->kind) == &asset_collection &&
               !asset_open(NULL, folder, reference->name, &asset, error)) {
        return error->code == ERROR_NOT_FOUND;
    }
    found->bytes = found->bytes ? found->bytes : asset.bytes;
    return true;
}

bool beside_pack(const char *path, GBytes *show, GBytes **zip, GError **error) {
    Error fault;
    g_autoptr(cJSON) json =
        json_parse_file(g_bytes_get_data(show, NULL), g_bytes_get_size(show), &fault);
    if (!json) {
        return true;
    }
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(Bundle) bundle = bundle_new();
    g_autoptr(GBytes) text =
        carry_needs(&(Carrier){bundle, find, bundle_put}, show, folder, &fault);
    if (text && bundle->files->len == 0) {
        return true;
    }
    *zip = text ? bundle_write(bundle, &show_collection, "show", text, &fault) : NULL;
    return *zip || FAIL(error, "%s", fault.message);
}
