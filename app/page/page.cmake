# The page's state needs no browser, so it is also built and tested natively.
file(GLOB sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_LIST_DIR}/*.cpp")
add_library(locus_page STATIC ${sources})
target_link_libraries(locus_page PUBLIC locus_viewer)

# The target `web` builds locus-lab.js, which `locus export` looks for beside itself.
find_program(LOCUS_EMCMAKE emcmake)
if(LOCUS_WEB AND LOCUS_EMCMAKE AND EXISTS "${PROJECT_SOURCE_DIR}/node_modules/mediabunny")
  set(folder "${PROJECT_BINARY_DIR}/wasm")
  # Debian's Emscripten finds its Node modules only with Debian's own Node.
  set(run "${CMAKE_COMMAND}" -E env NODE_PATH=/usr/share/nodejs)
  add_custom_target(web ALL VERBATIM
    COMMAND ${run} "${LOCUS_EMCMAKE}" "${CMAKE_COMMAND}" -S "${CMAKE_CURRENT_LIST_DIR}/wasm" -B "${folder}"
            -G "${CMAKE_GENERATOR}" --log-level=WARNING
    COMMAND ${run} "${CMAKE_COMMAND}" --build "${folder}"
    COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${folder}/packed.js"
            "${PROJECT_BINARY_DIR}/locus-lab.js")
elseif(LOCUS_WEB)
  message(STATUS "Emscripten or the packages of 'npm ci' were not found, so exported pages will be replays and not the live lab.")
endif()
