#include "json/equal.h"

#include <glib.h>

static int compare_keys(const void *left, const void *right) {
    return g_strcmp0((*(const cJSON *const *)left)->string, (*(const cJSON *const *)right)->string);
}

/* The sort is stable, so items, and members with one key, keep their order. */
static GPtrArray *sorted_children(const cJSON *json) {
    GPtrArray *children = g_ptr_array_new();
    for (cJSON *child = json->child; child; child = child->next) {
        g_ptr_array_add(children, child);
    }
    g_ptr_array_sort(children, compare_keys);
    return children;
}

/* NOLINTNEXTLINE(misc-no-recursion): the parser limits the depth */
bool json_equal(const cJSON *a, const cJSON *b) {
    if (!a || !b) {
        return false;
    }
    if (!a->child || !b->child) {
        /* cJSON finds infinity unlike itself too, and 1e999 is read as that. */
        return (cJSON_IsNumber(a) && cJSON_IsNumber(b) && a->valuedouble == b->valuedouble) ||
               cJSON_Compare(a, b, true);
    }
    g_autoptr(GPtrArray) left = sorted_children(a);
    g_autoptr(GPtrArray) right = sorted_children(b);
    bool equal = left->len == right->len;
    for (guint i = 0; equal && i < left->len; i++) {
        equal = compare_keys(&left->pdata[i], &right->pdata[i]) == 0 &&
                json_equal(left->pdata[i], right->pdata[i]);
    }
    return equal;
}
