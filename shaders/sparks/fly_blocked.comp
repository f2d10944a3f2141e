// fly.comp for a stage with obstacles, so that one without pays nothing for them.
#define BLOCKED
#define SHORT_OF_REGISTERS
#include "sparks/fly.comp"
