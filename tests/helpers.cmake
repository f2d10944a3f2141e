# hearth_python(NAME ARGS...) is a test that runs Python in the current folder, after any command
# in `launcher`.
function(hearth_python name)
  add_test(NAME ${name} COMMAND ${launcher} /usr/bin/python3 -B ${ARGN}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(
    ${name} PROPERTIES ENVIRONMENT
                       "HEARTH_BUILD=${PROJECT_BINARY_DIR};PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/program:${PROJECT_SOURCE_DIR}/tests/signals:${PROJECT_SOURCE_DIR}/tests/venue")
endfunction()

# hearth_pytest(NAME FILE...)
function(hearth_pytest name)
  hearth_python(${name} -m pytest -q -p no:cacheprovider ${ARGN})
endfunction()

# hearth_pytests([FILE...]) makes a test FOLDER.TOPIC of each test_TOPIC.py but those named.
function(hearth_pytests)
  get_filename_component(folder ${CMAKE_CURRENT_SOURCE_DIR} NAME)
  file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.py)
  foreach(file ${files})
    if(NOT file IN_LIST ARGN)
      string(REGEX REPLACE "^test_(${folder}_)?(.*)\\.py$" "\\2" topic ${file})
      hearth_pytest(${folder}.${topic} ${file})
    endif()
  endforeach()
endfunction()

# hearth_precompile(TARGETS HEADER...) parses system headers once for each target in the list. Only
# a sanitized build does, so that gcc and clang-tidy still find an include that is missing.
function(hearth_precompile targets)
  if(HEARTH_SANITIZE)
    foreach(target ${targets})
      target_precompile_headers(${target} PRIVATE <glib.h> <math.h> ${ARGN})
    endforeach()
  endif()
endfunction()

hearth_precompile("hearth_core;hearth_control;hearth_protocol;hearth_show;hearth_store")
hearth_precompile("hearth_bench;hearth_burn;hearth_effects;hearth_output;hearth_render;hearth_sdf"
                  <cglm/struct.h>)
hearth_precompile(hearth_net <libwebsockets.h>)
hearth_precompile(hearth_venue <gio/gio.h>)
