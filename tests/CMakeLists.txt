find_package(GTest REQUIRED)
include(GoogleTest)
pkg_check_modules(libzip REQUIRED IMPORTED_TARGET libzip)

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp)
add_library(locus_test_support STATIC ${sources})
target_link_libraries(locus_test_support PUBLIC locus_cli GTest::gmock GTest::gtest
                      nlohmann_json::nlohmann_json PkgConfig::libzip)
target_compile_definitions(locus_test_support PUBLIC
  LOCUS_SOURCE_DIR="${PROJECT_SOURCE_DIR}" LOCUS_BUILD_DIR="${PROJECT_BINARY_DIR}"
  LOCUS_SANITIZE=$<BOOL:${LOCUS_SANITIZE}>)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp)
if(NOT LOCUS_VIEWER)
  list(FILTER sources EXCLUDE REGEX "/window_test\\.cpp$")
endif()
add_executable(locus_tests ${sources})
target_link_libraries(locus_tests PRIVATE locus_test_support locus_page GTest::gtest_main)
target_precompile_headers(locus_tests PRIVATE <gmock/gmock.h> <gtest/gtest.h>)
add_dependencies(locus_tests locus manual)
# The work is in the libraries; optimising the assertions around it would only slow the build.
target_compile_options(locus_test_support PUBLIC -O0)
set(seconds 600)
if(LOCUS_SANITIZE)
  set(seconds 1800)  # The fits run over twenty times slower with the sanitizers' checks.
endif()
gtest_discover_tests(locus_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT ${seconds})

if(TARGET web)
  foreach(browser chromium firefox-esr)
    find_program(LOCUS_${browser} ${browser} PATHS /usr/bin NO_DEFAULT_PATH)
    if(LOCUS_${browser})
      add_test(NAME Page.${browser} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/page/run.sh" "${PROJECT_BINARY_DIR}" lab.test)
      set_tests_properties(Page.${browser} PROPERTIES ENVIRONMENT BROWSER=${browser} TIMEOUT 600 COST 100)
    endif()
  endforeach()
endif()

# Every build compiles the fuzz targets, so that they are kept in step; only Clang can link them.
foreach(reader flags scenes tracks)
  add_library(locus_fuzzed_${reader} OBJECT fuzz/${reader}.cpp)
  target_link_libraries(locus_fuzzed_${reader} PUBLIC locus_cli)
  if(LOCUS_SANITIZE AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    add_executable(locus_fuzz_${reader})
    target_link_libraries(locus_fuzz_${reader} PRIVATE locus_fuzzed_${reader} -fsanitize=fuzzer)
    add_test(NAME Fuzz.${reader} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/fuzz/run.sh"
             "${PROJECT_BINARY_DIR}" ${reader} -seed=1 -runs=15000)
  endif()
endforeach()
if(TARGET locus_fuzz_flags)
  # Coverage guides the fuzzers through the readers, and would only slow the physics.
  file(WRITE "${PROJECT_BINARY_DIR}/fuzzed.txt"
       "src:*core?base*\nsrc:*core?scene*\nsrc:*core?tracks?read*\nsrc:*app?cli*\nfun:*\n")
  foreach(target locus_core locus_cli)
    target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link
                           "-fsanitize-coverage-allowlist=${PROJECT_BINARY_DIR}/fuzzed.txt")
  endforeach()
endif()

pkg_check_modules(box2d REQUIRED IMPORTED_TARGET box2d)
file(GLOB sources CONFIGURE_DEPENDS bench/*.cpp)
list(FILTER sources EXCLUDE REGEX "/frame\\.cpp$")
add_executable(locus_bench ${sources} support/scenes.cpp)
target_link_libraries(locus_bench PRIVATE locus_core PkgConfig::box2d)
target_compile_definitions(locus_bench PRIVATE LOCUS_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
set_source_files_properties(bench/plain_loop.cpp PROPERTIES COMPILE_OPTIONS -O2)
if(LOCUS_VIEWER)
  add_executable(locus_frame_bench bench/frame.cpp)
  target_link_libraries(locus_frame_bench PRIVATE locus_window)
endif()
