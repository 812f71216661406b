pkg_check_modules(LMDB REQUIRED IMPORTED_TARGET lmdb)
winnow_layer(store USES base LIBRARIES PkgConfig::LMDB Threads::Threads)
