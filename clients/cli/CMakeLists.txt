file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(hearthctl ${sources})
target_link_libraries(hearthctl PRIVATE hearth_bundle PkgConfig::CJSON PkgConfig::GIO PkgConfig::LWS
                                        PkgConfig::OPENSSL)
