pkg_check_modules(GIT2 REQUIRED IMPORTED_TARGET libgit2)
pkg_check_modules(YAML REQUIRED IMPORTED_TARGET yaml-0.1)

set(earlier_layers "")
foreach(earlier model classfile source change graph store)
  if(TARGET winnow_${earlier})
    list(APPEND earlier_layers ${earlier})
  endif()
endforeach()
winnow_layer(select USES ${earlier_layers}
                    LIBRARIES PkgConfig::GIT2 PkgConfig::YAML Threads::Threads)
