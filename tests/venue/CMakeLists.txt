foreach(topic osc tuio dmx patch mqtt)
  add_executable(venue_${topic} test_${topic}.c messages.c)
  target_link_libraries(venue_${topic} PRIVATE hearth_venue hearth_effects unit_rig PkgConfig::LIBLO)
  add_test(NAME venue.${topic}_bytes COMMAND venue_${topic})
endforeach()

target_compile_definitions(venue_patch PRIVATE PROMISES_DIR="${PROJECT_SOURCE_DIR}/tests/promises"
                                               DOCS_DIR="${PROJECT_SOURCE_DIR}/docs")

hearth_pytests(test_dmx.py)

# DMX has fixed ports, multicast and broadcast, so it gets a network of its own.
set(launcher unshare --map-root-user --net)
hearth_pytest(venue.dmx test_dmx.py)
