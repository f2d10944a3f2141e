add_executable(stills stills.c)
target_link_libraries(stills PRIVATE hearth_offline hearth_effects hearth_display)

add_library(render_fixture STATIC fixture.c look.c picture.c)
target_link_libraries(render_fixture PUBLIC hearth_offline hearth_effects hearth_display
                                          PkgConfig::CMOCKA)
hearth_embed(render_fixture tests/render/*.comp tests/render/probe.h)
hearth_precompile(render_fixture <cglm/struct.h>)

add_custom_target(render)
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.c)
if(HEARTH_SANITIZE)
  # It replaces malloc(), as the sanitizers do, so it runs in the plain build alone.
  list(REMOVE_ITEM sources test_allocation.c)
endif()
foreach(source ${sources})
  string(REGEX REPLACE "^test_(.*)\\.c$" "\\1" topic ${source})
  add_executable(render_${topic} ${source})
  target_link_libraries(render_${topic} PRIVATE render_fixture)
  if(HEARTH_SANITIZE)
    target_precompile_headers(render_${topic} REUSE_FROM render_fixture)
  endif()
  add_test(NAME render.${topic} COMMAND render_${topic})
  set_tests_properties(render.${topic} PROPERTIES TIMEOUT 900)
  add_dependencies(render render_${topic})
  # tests/run gives a patient test only the time that others leave. These few watch the clock.
  if(NOT topic MATCHES "^(background|baking|bench|morph|sdf_cache)$")
    set_tests_properties(render.${topic} PROPERTIES LABELS patient TIMEOUT 1800)
  endif()
endforeach()
# The longest start first, so that none is left to run alone.
set_tests_properties(render.blaze render.blaze_depth render.blaze_film render.blaze_smoke
                     render.fluid render.registry PROPERTIES COST 50)

target_compile_definitions(render_bench PRIVATE HEARTH_PROGRAM="$<TARGET_FILE:hearth>")
add_dependencies(render_bench hearth)
