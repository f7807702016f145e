# Most of a file's compile time goes on templates that its neighbours use too. With LOCUS_UNITY, the files
# under each folder such as core/picture are compiled as one, which makes a full build much quicker. Their
# private names must therefore differ. CMake leaves out any file that has options of its own.
function(compile_by_folder target root)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    if(NOT IS_ABSOLUTE "${source}")
      continue()
    endif()
    file(RELATIVE_PATH path "${root}" "${source}")
    # The recordings' code is so large that it is compiled in parts.
    if(path MATCHES "^(core/tracks/[a-z]+|(core|app|tests)/[a-z]+)/")
      string(REPLACE / _ group "${CMAKE_MATCH_1}")
      set_source_files_properties("${source}" TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()
