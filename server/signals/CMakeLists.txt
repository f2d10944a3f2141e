pkg_check_modules(GSTREAMER REQUIRED IMPORTED_TARGET GLOBAL gstreamer-app-1.0>=1.20)
pkg_check_modules(LTC REQUIRED IMPORTED_TARGET GLOBAL ltc)
pkg_check_modules(PULSE REQUIRED IMPORTED_TARGET GLOBAL libpulse-simple)

hearth_library(hearth_signals)
target_link_libraries(hearth_signals PUBLIC hearth_core
                      PRIVATE PkgConfig::GSTREAMER PkgConfig::LTC PkgConfig::PULSE)
# Its loops run over every pixel of every camera's frame.
target_compile_options(hearth_signals PRIVATE -ftree-vectorize -fno-math-errno -fno-trapping-math)
