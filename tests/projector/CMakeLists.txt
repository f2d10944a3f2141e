add_executable(projector_policy test_policy.c)
target_link_libraries(projector_policy PRIVATE hearth_app PkgConfig::CMOCKA)
add_test(NAME projector.policy COMMAND projector_policy)

add_library(faulty_gpu MODULE faulty_gpu.c)
target_link_libraries(faulty_gpu PRIVATE ${CMAKE_DL_LIBS} -Wl,--no-as-needed -l:libEGL.so.1)
target_compile_definitions(faulty_gpu PRIVATE _GNU_SOURCE)
set_target_properties(faulty_gpu PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

hearth_pytests()

add_executable(projector_months test_months.c)
target_link_libraries(projector_months PRIVATE render_fixture)
target_link_options(projector_months PRIVATE LINKER:--wrap=noise_drift)
add_test(NAME projector.months COMMAND projector_months)

add_executable(projector_loop test_loop.c)
target_link_libraries(projector_loop PRIVATE render_fixture hearth_output)
target_link_options(projector_loop PRIVATE LINKER:--wrap=governor_update,--wrap=sinks_finish)
add_test(NAME projector.loop COMMAND projector_loop)
