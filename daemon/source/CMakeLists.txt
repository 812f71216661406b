pkg_check_modules(TREE_SITTER REQUIRED IMPORTED_TARGET tree-sitter)
include(grammar.cmake)
winnow_layer(source USES model LIBRARIES winnow_java_grammar PkgConfig::TREE_SITTER Threads::Threads)
