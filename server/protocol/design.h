/* Reads and checks a whole scene, as it is stored. Any thread. */
#pragma once

#include "core/command.h"
#include "protocol/reader.h"

/* As one batch that puts out what there is and lights the design, both over `duration`. */
bool design_read(Reader *reader, const cJSON *json, Time duration, Command *batch, Error *error);
