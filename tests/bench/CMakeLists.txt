add_library(bench_tools STATIC specimen.c times.c wire.c)
target_link_libraries(bench_tools PUBLIC PkgConfig::CJSON PkgConfig::GIO)
add_dependencies(bench_tools hearth)

add_executable(bench-protocol baseline.c protocol.c)
target_link_libraries(bench-protocol PRIVATE bench_tools PkgConfig::LWS)
add_executable(bench-preview preview.c)
target_link_libraries(bench-preview PRIVATE bench_tools PkgConfig::JPEG)
add_executable(bench-load load.c)
target_link_libraries(bench-load PRIVATE bench_tools)
add_executable(bench-joins joins.c)
target_link_libraries(bench-joins PRIVATE bench_tools)
add_executable(bench-signals signals.c)
target_link_libraries(bench-signals PRIVATE bench_tools signals_rig hearth_offline hearth_effects
                                            hearth_display)

add_executable(bench-baselines test_baselines.c)
target_link_libraries(bench-baselines PRIVATE render_fixture hearth_bench)
add_test(NAME render.baselines COMMAND bench-baselines)
set_tests_properties(render.baselines PROPERTIES TIMEOUT 900 LABELS patient)

# Only that each still runs: speed is never a test.
add_test(NAME bench-protocol COMMAND bench-protocol --seconds 0.05 --size 160x90 --quality low)
add_test(NAME bench-preview COMMAND bench-preview --seconds 0.02 --size 160x90 --quality low)
add_test(NAME bench-load COMMAND bench-load --seconds 0.02 --size 160x90 --quality low)
add_test(NAME bench-joins COMMAND bench-joins --seconds 0.02 --quality low)
add_test(NAME bench-signals COMMAND bench-signals --pieces 1 --seconds 0.4 --size 160x90 --quality low)
hearth_python(bench-shows shows.py --cues 1000 --rounds 1)
hearth_python(bench-soak soak.py --minutes 0 --any-growth)
hearth_python(bench-wall wall.py --subscribers 3 --rounds 2)
hearth_python(bench-blackout blackout.py --rounds 1 --size 4)
hearth_python(bench-outputs outputs.py --size 160x90 --quality low --fps 10 --seconds 0.1 --rounds 1
              --only "stalled|strips")
