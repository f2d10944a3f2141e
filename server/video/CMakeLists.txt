pkg_check_modules(GSTREAMER_VIDEO REQUIRED IMPORTED_TARGET GLOBAL gstreamer-video-1.0)
pkg_check_modules(PIPEWIRE REQUIRED IMPORTED_TARGET GLOBAL libpipewire-0.3>=0.3.34)

hearth_library(hearth_video)
target_link_libraries(hearth_video PUBLIC hearth_core
                      PRIVATE hearth_signals PkgConfig::GSTREAMER PkgConfig::GSTREAMER_VIDEO PkgConfig::PIPEWIRE)
set_source_files_properties(pipewire.c raw.c PROPERTIES COMPILE_DEFINITIONS _GNU_SOURCE)
