add_executable(unit_lights test_lights.c)
target_link_libraries(unit_lights PRIVATE hearth_venue unit_rig)
target_include_directories(unit_lights PRIVATE ../unit)
add_test(NAME unit.lights COMMAND unit_lights)

hearth_pytests(test_lights_ola.py)

# DMX has fixed ports, multicast and broadcast, so it gets a network of its own.
set(launcher unshare --map-root-user --net)
hearth_pytest(outputs.lights_ola test_lights_ola.py)
