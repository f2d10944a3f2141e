pkg_check_modules(MEDIA REQUIRED IMPORTED_TARGET GLOBAL
                  gio-2.0 libpng libjpeg libwebp libwebpdemux lcms2 librsvg-2.0 libxml-2.0
                  pangocairo pangoft2 harfbuzz fontconfig freetype2)
hearth_library(hearth_media)
target_link_libraries(hearth_media PUBLIC hearth_core PkgConfig::MEDIA)
target_compile_options(hearth_media PRIVATE -fno-math-errno)
