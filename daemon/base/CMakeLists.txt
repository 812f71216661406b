pkg_check_modules(CRYPTO REQUIRED IMPORTED_TARGET libcrypto)
pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET libxxhash)
winnow_layer(base USES proto LIBRARIES PkgConfig::CRYPTO PkgConfig::XXHASH Threads::Threads)
