find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp)
add_library(locus_test_support STATIC ${sources})
target_link_libraries(locus_test_support PUBLIC locus_cli GTest::gmock GTest::gtest
                      nlohmann_json::nlohmann_json)
target_compile_definitions(locus_test_support PUBLIC
  LOCUS_SOURCE_DIR="${PROJECT_SOURCE_DIR}" LOCUS_BUILD_DIR="${PROJECT_BINARY_DIR}")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp)
if(NOT LOCUS_VIEWER)
  list(FILTER sources EXCLUDE REGEX "/window_test\\.cpp$")
endif()
add_executable(locus_tests ${sources})
target_link_libraries(locus_tests PRIVATE locus_test_support GTest::gtest_main)
add_dependencies(locus_tests locus)
# The work is in the libraries; optimising the assertions around it would only slow the build.
target_compile_options(locus_test_support PUBLIC -O0)
gtest_discover_tests(locus_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 600)

add_executable(locus_bench bench/main.cpp bench/measure.cpp bench/plain_loop.cpp)
target_link_libraries(locus_bench PRIVATE locus_core)
set_source_files_properties(bench/plain_loop.cpp PROPERTIES COMPILE_OPTIONS -O2)
if(LOCUS_VIEWER)
  add_executable(locus_frame_bench bench/frame.cpp)
  target_link_libraries(locus_frame_bench PRIVATE locus_window)
endif()
