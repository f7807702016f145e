# The live lab's module: the core and the viewer, compiled to WebAssembly with Emscripten.
# app/page/page.cmake runs this as a build of its own.
cmake_minimum_required(VERSION 3.22)
project(locus_lab LANGUAGES CXX)
get_filename_component(root "${PROJECT_SOURCE_DIR}/../../.." ABSOLUTE)

# Only the libraries' own folders: the rest of the system's headers are for another C library.
set(headers "${PROJECT_BINARY_DIR}/include")
file(MAKE_DIRECTORY "${headers}")
foreach(library boost fmt toml++ nlohmann stb eigen3/Eigen eigen3/unsupported range meta concepts std)
  find_path(home_of_${library} ${library} PATHS /usr/include /usr/local/include
            NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  get_filename_component(name ${library} NAME)
  file(CREATE_LINK "${home_of_${library}}/${library}" "${headers}/${name}" SYMBOLIC)
endforeach()

file(GLOB scenes CONFIGURE_DEPENDS "${root}/core/scene/built_in/*.toml" "${root}/core/languages/*.po")
add_custom_command(OUTPUT embedded.cpp DEPENDS ${scenes} VERBATIM
  COMMAND "${CMAKE_COMMAND}" "-DFILES=${scenes}" -DOUTPUT=embedded.cpp -P "${root}/core/embed.cmake")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${root}/core/*.cpp" "${root}/app/viewer/*.cpp" "${root}/app/page/*.cpp")
list(FILTER sources EXCLUDE REGEX "/(core/output|app/viewer/window)/[^/]*$|(kernel_avx[0-9]+|font_freetype|archive_libzip)\\.cpp$")
include_directories("${root}")
include_directories(SYSTEM "${headers}")
add_compile_definitions(FMT_HEADER_ONLY BOOST_DISABLE_ASSERTS EIGEN_NO_DEBUG)
add_compile_options(-std=c++20 -ffp-contract=off -fno-math-errno -fwasm-exceptions
  -finline-functions  # Debian's Emscripten turns inlining off, which makes the lab several times slower.
  -include "${PROJECT_SOURCE_DIR}/standard_ranges.hpp"
  # toml++ asserts, or with NDEBUG assumes, things that a mistyped file makes false.
  "-DTOML_ASSERT(condition)=")

# The inner loops are compiled for speed, and the rest for size.
set(hot_paths "/core/(physics|video)/|/core/shot/(encounters/soft_contact|theory)")
set(hot ${sources})
list(FILTER hot INCLUDE REGEX "${hot_paths}")
list(FILTER sources EXCLUDE REGEX "${hot_paths}")
add_library(inner_loops OBJECT ${hot})
target_compile_options(inner_loops PRIVATE -O2 -msimd128)
add_executable(locus-lab ${sources} "${PROJECT_BINARY_DIR}/embedded.cpp" $<TARGET_OBJECTS:inner_loops>)
target_compile_options(locus-lab PRIVATE -Os)
target_link_options(locus-lab PRIVATE -Os -fwasm-exceptions --no-entry -sMODULARIZE -sEXPORT_NAME=loadLab
  -sALLOW_MEMORY_GROWTH -sFILESYSTEM=0 -sENVIRONMENT=worker -sEXPORTED_RUNTIME_METHODS=HEAPU8)

include("${root}/core/unity.cmake")
compile_by_folder(inner_loops "${root}")
compile_by_folder(locus-lab "${root}")

# One script: the module, compressed to a third so that the page is small; Emscripten's loader; and the
# worker, with the packages that it takes from npm and their licences.
file(GLOB scripts CONFIGURE_DEPENDS "${root}/app/page/worker/*.ts")
add_custom_command(OUTPUT packed.js DEPENDS locus-lab ${scripts} "${root}/package-lock.json" pack.sh VERBATIM
  COMMAND "${PROJECT_SOURCE_DIR}/pack.sh" "${root}")
add_custom_target(packed ALL DEPENDS packed.js)
