/* The code on the output, when the machine gets another address. */
#include "rig.h"

#include "control/access/access.h"
#include "control/access/qr.h"
#include "fake_catalog.h"

static const char *page = "http://192.0.2.1:8451/";
static QrCode posted;

static char *address_now(void *user G_GNUC_UNUSED) {
    return g_strdup(page);
}

static void post(void *self G_GNUC_UNUSED, const QrCode *code) {
    posted = *code;
}

static void assert_posted(void) {
    QrCode expected = {0};
    qr_to_modules(page, &expected);
    assert_memory_equal(posted.dark, expected.dark, sizeof expected.dark);
}

static void the_code_follows_the_address_within_ten_seconds(void **state G_GNUC_UNUSED) {
    const Output output = {.post = post};
    g_autoptr(Rig) rig = rig_new(&fake_catalog, &output);
    control_set_page_address(rig->control, address_now, NULL);
    accepted(rig, "{'cmd':'join.show','role':'operator','lifetime':60}");
    assert_posted();
    page = "http://198.51.100.7:8451/";
    pass(rig, 10);
    assert_posted();
    assert_json(accepted(rig, "{'cmd':'join.get'}"), "operator.url", "'http://198.51.100.7:8451/'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_code_follows_the_address_within_ten_seconds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
