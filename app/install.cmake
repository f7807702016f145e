# What `cmake --install` and the .deb hold. The core's headers are internal, and are not installed.
install(TARGETS locus)
if(TARGET web)
  install(FILES "${PROJECT_BINARY_DIR}/locus-lab.js" DESTINATION "${CMAKE_INSTALL_DATADIR}/locus" OPTIONAL)
endif()
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/locus.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/locus.bash" RENAME locus
        DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
install(FILES "${PROJECT_SOURCE_DIR}/README.md" "${PROJECT_SOURCE_DIR}/CHANGELOG.md"
              "${PROJECT_SOURCE_DIR}/LICENSE" TYPE DOC)
install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" RENAME copyright TYPE DOC)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/docs" TYPE DOC)

# install_licence(NAME PACKAGE): the licence of something that is compiled into the program, taken
# from the system package that it came from. -DLOCUS_LICENCE_<NAME>=FILE points at another.
function(install_licence name package)
  find_file(LOCUS_LICENCE_${name} NAMES copyright LICENSE LICENSE.txt NO_DEFAULT_PATH
            PATHS /usr/share/doc /usr/share/licenses PATH_SUFFIXES ${package} ${ARGN})
  if(LOCUS_LICENCE_${name})
    file(REAL_PATH "${LOCUS_LICENCE_${name}}" path)
    install(FILES "${path}" RENAME "${name}.txt" DESTINATION "${CMAKE_INSTALL_DOCDIR}/licences")
  else()
    message(WARNING "The licence of ${name} was not found, and must go with any copy of locus that "
                    "you pass on; set LOCUS_LICENCE_${name} to its file.")
  endif()
endfunction()
install_licence(dejavu fonts-dejavu-core ttf-dejavu dejavu-sans-fonts)
install_licence(eigen libeigen3-dev eigen eigen3)
install_licence(nlohmann-json nlohmann-json3-dev nlohmann-json json-devel)
install_licence(xsimd libxsimd-dev xsimd xsimd-devel)
install_licence(stb libstb-dev stb stb-devel)
install_licence(fmt libfmt-dev fmt)
install_licence(tomlplusplus libtomlplusplus-dev tomlplusplus)

if(TARGET web)
  install_licence(emscripten emscripten)
  install(FILES "${PROJECT_SOURCE_DIR}/node_modules/fflate/LICENSE" RENAME fflate.txt
          DESTINATION "${CMAKE_INSTALL_DOCDIR}/licences")
endif()
if(LOCUS_VIEWER)
  install_licence(imgui libimgui-dev imgui)
  install(FILES locus.desktop DESTINATION "${CMAKE_INSTALL_DATADIR}/applications")
  install(FILES locus.svg DESTINATION "${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps")
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The locus authors")
set(CPACK_PACKAGE_DESCRIPTION
    "Sweeps the offset at which one ball hits another, animates and exports the loci,\nverifies the 90-degree rule, and measures real collisions.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ffmpeg, fonts-wqy-microhei")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS lammps)
include(CPack)
