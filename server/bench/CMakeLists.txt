hearth_library(hearth_bench)
target_link_libraries(hearth_bench PUBLIC hearth_offline hearth_output PkgConfig::CJSON
                                   PRIVATE hearth_effects hearth_display)
