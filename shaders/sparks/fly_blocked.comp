// fly.comp for a stage with obstacles, so that one without pays nothing for them.
#define BLOCKED
#include "sparks/fly.comp"
