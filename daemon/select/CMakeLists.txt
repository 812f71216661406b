pkg_check_modules(EXPAT REQUIRED IMPORTED_TARGET expat)
pkg_check_modules(GIT2 REQUIRED IMPORTED_TARGET libgit2)
pkg_check_modules(YAML REQUIRED IMPORTED_TARGET yaml-0.1)
pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET libzstd)

winnow_layer(select USES refactor prove graph store
                    LIBRARIES PkgConfig::EXPAT PkgConfig::GIT2 PkgConfig::YAML PkgConfig::ZSTD
                              Threads::Threads m)
