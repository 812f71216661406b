pkg_check_modules(ZIP REQUIRED IMPORTED_TARGET libzip)
pkg_check_modules(ZLIB REQUIRED IMPORTED_TARGET zlib)
winnow_layer(classfile USES model LIBRARIES PkgConfig::ZIP PkgConfig::ZLIB)
