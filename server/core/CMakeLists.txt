hearth_library(hearth_core)
target_include_directories(hearth_core PUBLIC ${PROJECT_SOURCE_DIR}/server)
target_link_libraries(hearth_core PUBLIC PkgConfig::GLIB m)
