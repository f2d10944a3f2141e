add_library(signals_rig STATIC music.c room.c)
target_link_libraries(signals_rig PUBLIC hearth_signals)
target_include_directories(signals_rig PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ../unit)
target_compile_options(signals_rig PRIVATE -O2)

foreach(topic keyer modulation sound timecode)
  add_executable(unit_${topic} test_${topic}.c)
  target_link_libraries(unit_${topic} PRIVATE signals_rig unit_rig PkgConfig::LTC)
  add_test(NAME unit.${topic} COMMAND unit_${topic})
endforeach()
target_link_libraries(unit_modulation PRIVATE hearth_effects)

hearth_pytests()
