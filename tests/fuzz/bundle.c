/* A zip; or files to be zipped, each a line with its path and then its bytes up to a NUL, since few
 * changes to a zip get past its checksums. A bundle that is accepted has only names that can be
 * stored, and can be packed and read again. */
#include "bundle/bundle.h"
#include "bundle/carry.h"
#include "bundle/zip.h"
#include "target.h"

typedef struct {
    const Bundle *from;
    Bundle *to;
} Repacking;

static GBytes *zip_of(FuzzInput input, Error *error) {
    g_autoptr(GArray) entries = zip_entries_new();
    while (input.length > 0) {
        g_autoptr(GBytes) path = take_until(&input, '\n');
        GBytes *data = take_until(&input, '\0');
        const ZipEntry entry = {g_strdup(*text_in(path) ? text_in(path) : "unnamed"),
                                data ? data : g_bytes_new("", 1)};
        g_array_append_val(entries, entry);
    }
    return zip_write(entries, error);
}

static bool find(void *self, const Reference *reference, const char *place G_GNUC_UNUSED,
                 FoundFile *found, Error *error G_GNUC_UNUSED) {
    const BundleFile *file = bundle_find(((Repacking *)self)->from,
                                         reference_collection(reference->kind), reference->name);
    found->bytes = file ? g_bytes_ref(file->bytes) : NULL;
    return true;
}

static char *put(void *self, const Collection *collection, const char *name, GBytes *bytes,
                 Error *error) {
    return bundle_put(((Repacking *)self)->to, collection, name, bytes, error);
}

static void repack(const Bundle *bundle) {
    g_autoptr(Bundle) copy = bundle_new();
    const BundleFile *top = bundle->document;
    Error error = {0};
    g_autoptr(GBytes) document =
        carry_needs(&(Carrier){&(Repacking){bundle, copy}, find, put}, top->bytes, NULL, &error);
    g_autoptr(GBytes) zip =
        document ? bundle_write(copy, top->collection, top->name, document, &error) : NULL;
    if (!zip) {
        assert_explained(&error);
        return;
    }
    g_autoptr(Bundle) again = bundle_read(zip, &error);
    assert_non_null(again);
    assert_int_equal(again->files->len, copy->files->len);
    assert_true(g_bytes_equal(again->document->bytes, document));
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    Error error = {0};
    g_autoptr(GBytes) zip = length > 0 && bytes[0] == 'P'
                                ? g_bytes_new_static(bytes, length)
                                : zip_of((FuzzInput){bytes, length}, &error);
    g_autoptr(Bundle) bundle = zip ? bundle_read(zip, &error) : NULL;
    if (!bundle) {
        assert_explained(&error);
        return 0;
    }
    for (guint i = 0; i < bundle->files->len; i++) {
        assert_true(store_check_name(((BundleFile *)bundle->files->pdata[i])->name, &error));
    }
    repack(bundle);
    return 0;
}
