hearth_library(hearth_sdf)
target_link_libraries(hearth_sdf PUBLIC hearth_media PRIVATE PkgConfig::PIXBUF)
# For the headers in shaders/.
target_include_directories(hearth_sdf PUBLIC ${PROJECT_SOURCE_DIR})
# Nothing reads errno after arithmetic, and without it a square root is one instruction.
target_compile_options(hearth_sdf PUBLIC -fno-math-errno)
# Only cglm's inline functions are used, so its library is not linked.
target_include_directories(hearth_sdf SYSTEM PUBLIC ${CGLM_INCLUDE_DIRS})
