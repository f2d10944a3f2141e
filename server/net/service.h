/* libwebsockets' own event loop, without the cost of its idle clients. Control thread. */
#pragma once

#include "net/sleepers.h"

#include <libwebsockets.h>

/* One round of lws_service(), which waits through `sleepers`. */
void service_once(struct lws_context *context, Sleepers *sleepers);
