# The viewer's state needs no window, so it is built and tested everywhere.
file(GLOB sources CONFIGURE_DEPENDS viewer/*.cpp)
add_library(locus_viewer STATIC ${sources})
target_link_libraries(locus_viewer PUBLIC locus_core)

include(page/page.cmake)

pkg_check_modules(glib REQUIRED IMPORTED_TARGET glib-2.0>=2.72)
add_library(locus_desktop STATIC autosave_file.cpp terminal.cpp)
target_link_libraries(locus_desktop PUBLIC locus_viewer locus_output PRIVATE PkgConfig::glib)

if(LOCUS_VIEWER)
  find_package(SFML 3 QUIET COMPONENTS Graphics)
  if(SFML_FOUND)
    set(sfml SFML::Graphics)
  else()
    find_package(SFML 2.5 REQUIRED COMPONENTS graphics)
    set(sfml sfml-graphics)
  endif()
  find_package(OpenGL REQUIRED)
  find_package(X11 REQUIRED)
  pkg_check_modules(xkbcommon REQUIRED IMPORTED_TARGET xkbcommon)
  pkg_check_modules(fontconfig REQUIRED IMPORTED_TARGET fontconfig)
  pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
  # Dear ImGui changes its interface from one minor version to the next.
  if(imgui_VERSION VERSION_LESS 1.86 OR imgui_VERSION VERSION_GREATER_EQUAL 1.93)
    message(FATAL_ERROR "The window needs Dear ImGui 1.86 to 1.92, and this system has "
                        "${imgui_VERSION}. With -DLOCUS_VIEWER=OFF everything else still builds.")
  endif()

  file(GLOB sources CONFIGURE_DEPENDS viewer/window/*.cpp)
  list(FILTER sources EXCLUDE REGEX "absent\\.cpp$")
  add_library(locus_window STATIC ${sources})
  # X11's headers define macros such as None.
  set_source_files_properties(viewer/window/display.cpp viewer/window/file_drops.cpp
                              PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_link_libraries(locus_window PUBLIC ${sfml} PkgConfig::imgui OpenGL::GL
                        PRIVATE X11::X11 PkgConfig::fontconfig PkgConfig::glib PkgConfig::xkbcommon ${CMAKE_DL_LIBS})
else()
  add_library(locus_window STATIC viewer/window/absent.cpp)
endif()
target_link_libraries(locus_window PUBLIC locus_desktop)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS cli/*.cpp)
add_library(locus_cli STATIC ${sources})
target_link_libraries(locus_cli PUBLIC locus_window PRIVATE Boost::program_options)

# These spend their time in the core, so optimising them further would only slow the build.
foreach(target locus_viewer locus_page locus_cli)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
endforeach()

add_executable(locus main.cpp)
target_link_libraries(locus PRIVATE locus_cli)

add_executable(locus_manual manual/main.cpp)
target_link_libraries(locus_manual PRIVATE locus_cli)
add_custom_command(OUTPUT locus.1 locus.bash COMMAND locus_manual DEPENDS locus_manual)
add_custom_target(manual ALL DEPENDS locus.1 locus.bash)

include(install.cmake)
