/* The `asset.*` commands, and assets as files to upload and download. */
#include "control/collections.h"
#include "media/ink_preview.h"
#include "media/media.h"
#include "media/picture_review.h"
#include "protocol/shape_review.h"
#include "store/document.h"

#include <string.h>

typedef struct {
    const char *name;
    const char *data;
} AssetFields;

/* One asset on its way into the store or out of it. */
typedef struct {
    Call *call;
    const char *name;
    Draft *draft; /* lent; NULL unless it was uploaded */
    GBytes *bytes;
} AssetJob;

static AssetJob *asset_job_new(Call *call, const char *name, Draft *draft) {
    return g_memdup2(&(AssetJob){call, name, draft, NULL}, sizeof(AssetJob));
}

static void asset_job_free(void *data) {
    g_autofree AssetJob *asset = data;
    g_bytes_unref(asset->bytes);
}

/* Decodes all of it, and tells the reply what it is. */
static bool examine(const AssetJob *asset, Error *error) {
    MediaInfo info;
    Error cause;
    g_autoptr(Bitmap) glimpse = NULL;
    if (!media_glimpse(asset->bytes, &info, &glimpse, &cause)) {
        return error_set(error, cause.code == ERROR_BAD_VALUE ? ERROR_BAD_ASSET : cause.code, "",
                         "'%s' cannot be used: %s", asset->name, cause.message);
    }
    cJSON *reply = asset->call->reply;
    json_put_text(reply, "name", asset->name);
    json_put(reply, "bytes", json_integer((int64_t)g_bytes_get_size(asset->bytes)));
    json_put_text(reply, "type", media_type(info.kind));
    if (info.kind == MEDIA_FONT) {
        cJSON_AddStringToObject(reply, "family", info.family);
    } else {
        json_put(reply, "width", json_integer(info.width));
        json_put(reply, "height", json_integer(info.height));
        g_autofree char *words = picture_review(asset->bytes, glimpse, &INK_AUTO);
        if (words) {
            error_set(&cause, ERROR_BAD_ASSET, "", "'%s' %s", asset->name, words);
            warning_put(reply, &cause);
        }
    }
    return true;
}

static bool commit(void *data, Error *error) {
    const AssetJob *asset = data;
    if (asset->draft) {
        return draft_commit(asset->draft, &asset_collection, asset->name, error);
    }
    return store_write(asset->call->control->desc.store, &asset_collection, asset->name,
                       g_bytes_get_data(asset->bytes, NULL), g_bytes_get_size(asset->bytes), error);
}

static bool then_commit(Call *call, void *asset) {
    static const JobType job = {LANE_GENERAL, commit, NULL, NULL};
    return call_defer(call, &job, asset);
}

static bool examine_draft(void *data, Error *error) {
    AssetJob *asset = data;
    asset->bytes = draft_bytes(asset->draft, error);
    return asset->bytes && examine(asset, error);
}

static bool put_file(Call *call, const char *name, Draft *draft) {
    static const JobType job = {LANE_UPLOADS, examine_draft, then_commit, asset_job_free};
    return call_defer(call, &job, asset_job_new(call, name, draft));
}

static GBytes *get_file(const Fetch *fetch, const char **type, Error *error) {
    Asset asset;
    if (!asset_open(fetch->vocabulary->store, NULL, fetch->name, &asset, error)) {
        return NULL;
    }
    MediaKind kind;
    *type = media_sniff(asset.bytes, &kind) ? media_type(kind) : "application/octet-stream";
    return asset.bytes;
}

const FileKind asset_files = {&asset_collection, put_file, .get = get_file};

static const AssetFields *fields_of(const Call *call) {
    return request_own(&call->request);
}

static bool examine_base64(void *data, Error *error) {
    AssetJob *asset = data;
    const char *text = fields_of(asset->call)->data;
    if (text[strspn(text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "+/=\r\n")]) {
        return error_set(error, ERROR_BAD_VALUE, "data", "'data' must be base64 and nothing else");
    }
    size_t length = 0;
    guchar *decoded = g_base64_decode(text, &length);
    asset->bytes = g_bytes_new_take(decoded, length);
    return examine(asset, error) || error_within(error, "data");
}

static bool run_save(Call *call) {
    static const JobType job = {LANE_UPLOADS, examine_base64, then_commit, asset_job_free};
    return call_defer(call, &job, asset_job_new(call, fields_of(call)->name, NULL));
}

static bool examine_stored(void *data, Error *error) {
    AssetJob *asset = data;
    const Asset *stored = reader_asset(&asset->call->reader, asset->name, error);
    asset->bytes = stored ? g_bytes_ref(stored->bytes) : NULL;
    return (stored && examine(asset, error)) || error_within(error, "name");
}

static bool run_get(Call *call) {
    static const JobType job = {LANE_UPLOADS, examine_stored, NULL, asset_job_free};
    return call_defer(call, &job, asset_job_new(call, fields_of(call)->name, NULL));
}

static bool draw_inks(void *data, Error *error) {
    Call *call = data;
    const Image *image = reader_image(&call->reader, fields_of(call)->name, error);
    g_autoptr(Bitmap) bitmap = image ? media_preview(image->bytes, INK_SIDE, error) : NULL;
    if (!bitmap) {
        error->code = image && error->code == ERROR_BAD_VALUE ? ERROR_BAD_ASSET : error->code;
        return error_within(error, "name");
    }
    cJSON *inks = cJSON_AddObjectToObject(call->reply, "inks");
    for (ImageInk kind = 0; kind < IMAGE_INK_COUNT; kind++) {
        g_autoptr(Ink) ink = ink_find(bitmap, (InkChoice){kind, .threshold = INK_AUTO.threshold});
        g_autofree char *address = ink ? ink_preview(ink) : NULL;
        json_put(inks, shape_types[SHAPE_IMAGE].options[IMAGE_INK].choices[kind],
                 address ? cJSON_CreateString(address) : cJSON_CreateNull());
    }
    return true;
}

static bool run_inks(Call *call) {
    static const JobType job = {LANE_UPLOADS, draw_inks, NULL, NULL};
    return call_defer(call, &job, call);
}

static bool run_list(Call *call) {
    return call_list(call, &asset_collection);
}

static bool run_delete(Call *call) {
    return call_delete(call, &asset_collection, fields_of(call)->name);
}

/* clang-format off */
#define NAME {.name = "name", .type = &field_file, .offset = OWN(AssetFields, name), \
              .required = true, .help = "The asset's name, such as `logo.png`."}
#define WHAT_IT_IS "`name`, `bytes` and the media `type`; a picture's `width`, `height` and any " \
                   "`warnings`, or a font's `family`."

static const CommandType rows[] = {
    {
        .name = "asset.save", .reply = WHAT_IT_IS, .run = run_save,
        .help = "Stores a PNG, JPEG, WebP, SVG or font that fits a message. `PUT /assets/NAME` takes "
                "larger ones.",
        .fields = {
            NAME,
            {.name = "data", .type = &field_text, .offset = OWN(AssetFields, data),
             .required = true, .help = "The file, in base64."},
        },
    },
    {
        .name = "asset.get", .reply = WHAT_IT_IS, .run = run_get, .fields = {NAME},
        .help = "Tells what a stored asset is. `GET /assets/NAME` gives its bytes.",
    },
    {
        .name = "asset.inks", .run = run_inks, .fields = {NAME},
        .help = "Shows what of a stored picture would burn with each `ink` of an `image`.",
        .reply = "`inks`, with a small PNG as a `data:` URL for each, or `null` if nothing would burn.",
    },
    {
        .name = "asset.list", .help = "Lists the stored assets.", .run = run_list,
        .reply = "`assets`, each with `name`, `bytes` and `modified` (Unix seconds).",
    },
    {
        .name = "asset.delete", .reply = "nothing but `ok`.", .run = run_delete, .fields = {NAME},
        .help = "Deletes a stored asset. What already shows it goes on until the next start.",
    },
};
/* clang-format on */

const CommandTable asset_commands = COMMAND_TABLE(rows);
