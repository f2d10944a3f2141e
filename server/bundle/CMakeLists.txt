pkg_check_modules(ARCHIVE REQUIRED IMPORTED_TARGET libarchive)
hearth_library(hearth_bundle)
target_link_libraries(hearth_bundle PUBLIC hearth_store PRIVATE PkgConfig::ARCHIVE)
