find_package(Eigen3 3.3 REQUIRED NO_MODULE)
find_package(Freetype REQUIRED)
find_package(OpenMP REQUIRED)
find_package(tomlplusplus 3 REQUIRED)
# By its headers: Debian's CMake target for xsimd links a library that does not exist.
find_path(XSIMD_INCLUDE_DIR xsimd/xsimd.hpp REQUIRED)
pkg_check_modules(cairo REQUIRED IMPORTED_TARGET cairo>=1.16 cairo-ft cairo-svg cairo-pdf)
pkg_check_modules(pango REQUIRED IMPORTED_TARGET pangocairo>=1.44)
pkg_check_modules(cgif REQUIRED IMPORTED_TARGET cgif)
pkg_check_modules(packed REQUIRED IMPORTED_TARGET libzip)
find_file(LOCUS_FONT DejaVuSans.ttf REQUIRED DOC "The font that is built into the program"
          PATHS /usr/share/fonts /usr/local/share/fonts
          PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF truetype)

find_program(LOCUS_ESBUILD esbuild REQUIRED DOC "Turns the page's TypeScript modules into one script")
set(page "${PROJECT_SOURCE_DIR}/app/page")
file(GLOB modules CONFIGURE_DEPENDS "${page}/script/*.ts")
add_custom_command(OUTPUT page.js DEPENDS ${modules} VERBATIM
  COMMAND "${LOCUS_ESBUILD}" "${page}/script/main.ts" --bundle --minify --target=es2019
          --log-level=warning --outfile=page.js)

file(GLOB assets CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/shaders/*" scene/built_in/*.toml languages/*.po)
list(APPEND assets "${LOCUS_FONT}" "${page}/page.html" "${page}/page.css" "${page}/icons.css" "${CMAKE_CURRENT_BINARY_DIR}/page.js")
add_custom_command(OUTPUT embedded.cpp DEPENDS embed.cmake ${assets} VERBATIM
  COMMAND "${CMAKE_COMMAND}" "-DFILES=${assets}" -DOUTPUT=embedded.cpp
          -P "${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake")
set_source_files_properties("${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp"
                            PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS
     base/*.cpp math/*.cpp physics/*.cpp shot/*.cpp tracks/*.cpp video/*.cpp scene/*.cpp tables/*.cpp picture/*.cpp)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
  set(wide -O3)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # The first two interleave the registers in flight. The warnings misfire inside GCC's intrinsics.
    list(APPEND wide -fschedule-insns -fsched-pressure -Wno-uninitialized -Wno-maybe-uninitialized)
  endif()
  set_property(SOURCE physics/pair/kernel_avx2.cpp PROPERTY COMPILE_OPTIONS -mavx2 -mtune=haswell ${wide})
  set_property(SOURCE physics/pair/kernel_avx512.cpp
               PROPERTY COMPILE_OPTIONS -mavx512f -mtune=skylake-avx512 ${wide})
else()
  list(FILTER sources EXCLUDE REGEX "kernel_avx[0-9]+\\.cpp$")
endif()
file(GLOB kernels physics/pair/kernel*.cpp)
set_source_files_properties(${kernels} PROPERTIES SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
if(LOCUS_SANITIZE)
  # Instrumenting the flattened vector code takes many minutes; Trajectory runs the same templates.
  set_property(SOURCE ${kernels} APPEND PROPERTY COMPILE_OPTIONS -fno-sanitize=all
               -Wno-unused-command-line-argument)
  # stb's JPEG writer shifts bits out of a signed number on purpose.
  set_property(SOURCE base/jpeg.cpp PROPERTY COMPILE_OPTIONS -fno-sanitize=shift)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # Boost.Odeint copies a stepper whose scratch arrays have not been written yet.
  file(GLOB theories shot/theory_*.cpp)
  set_source_files_properties(${theories} PROPERTIES
                              COMPILE_OPTIONS "-Wno-uninitialized;-Wno-maybe-uninitialized")
endif()
add_library(locus_core STATIC ${sources} "${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp")
target_link_libraries(locus_core PUBLIC fmt::fmt nlohmann_json::nlohmann_json
                      PRIVATE Boost::headers Eigen3::Eigen Freetype::Freetype OpenMP::OpenMP_CXX
                              PkgConfig::packed PkgConfig::pango tomlplusplus::tomlplusplus)
target_include_directories(locus_core SYSTEM PRIVATE "${XSIMD_INCLUDE_DIR}")

file(GLOB sources CONFIGURE_DEPENDS output/*.cpp)
add_library(locus_output STATIC ${sources})
target_link_libraries(locus_output PUBLIC locus_core
                      PRIVATE Boost::headers PkgConfig::cairo PkgConfig::cgif PkgConfig::pango)
file(RELATIVE_PATH data "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_DATADIR}/locus")
set_source_files_properties(output/html.cpp PROPERTIES COMPILE_DEFINITIONS LOCUS_DATA_FROM_PROGRAM="${data}")
