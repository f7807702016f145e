cmake_minimum_required(VERSION 3.22)
project(locus VERSION 1.2.0 LANGUAGES CXX
        DESCRIPTION "Collision lab that shows why equal masses part at 90 degrees")

option(LOCUS_VIEWER "Build the window, which needs SFML, Dear ImGui, X11 and OpenGL" ON)
option(LOCUS_WEB "Build the live lab for exported pages, if Emscripten is installed" ON)
option(LOCUS_TESTS "Build the tests and benchmarks" OFF)
option(LOCUS_SANITIZE "Build with AddressSanitizer and UBSan, and with Clang the fuzzers too" OFF)
option(LOCUS_UNITY "Compile each folder as one file, which makes a full build quicker" OFF)
option(LOCUS_WERROR "Treat warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

include_directories("${PROJECT_SOURCE_DIR}")
add_compile_definitions(LOCUS_VERSION="${PROJECT_VERSION}")
add_compile_options(
  # A fused multiply-add rounds differently, and results must not depend on the processor.
  -ffp-contract=off -fno-math-errno
  -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wnon-virtual-dtor
  # Members left out of an initialiser take their defaults on purpose.
  -Wno-missing-field-initializers
  -Wno-psabi  # Notes on Arm about linking with code from before GCC 10.
  $<$<BOOL:${LOCUS_WERROR}>:-Werror>)

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict -Wno-stringop-overflow -Wno-array-bounds)  # They misfire inside std::string.
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  add_compile_options(-Wno-deprecated-declarations)  # It misfires inside GCC 12's std::stable_sort.
endif()

if(LOCUS_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -D_GLIBCXX_ASSERTIONS)
  add_link_options(${sanitizers})
endif()

include(GNUInstallDirs)
find_package(PkgConfig REQUIRED)
find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS program_options)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

add_subdirectory(core)
add_subdirectory(app)

if(LOCUS_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

include(core/unity.cmake)
foreach(target locus_core locus_output locus_viewer locus_window locus_page locus_cli locus_test_support locus_tests locus_bench)
  if(NOT TARGET ${target})
    continue()
  endif()
  if(LOCUS_UNITY)
    compile_by_folder(${target} "${PROJECT_SOURCE_DIR}")
  elseif(NOT target MATCHES "window|page|support|bench")
    target_precompile_headers(${target} PRIVATE "${PROJECT_SOURCE_DIR}/core/base/precompiled.hpp")
  endif()
endforeach()
