# Run with cmake -P: writes OUTPUT, a source file whose allAssets() holds the bytes of FILES.
set(entries "")
foreach(path IN LISTS FILES)
  get_filename_component(name "${path}" NAME)
  file(READ "${path}" hex HEX)
  string(LENGTH "${hex}" digits)
  math(EXPR size "${digits} / 2")
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND entries "      {\"${name}\", {\"${escaped}\", ${size}}},\n")
  if(name MATCHES "(.*)\\.po$")
    # A PO file states its rule for plurals as an expression of C.
    set(language "${CMAKE_MATCH_1}")
    file(READ "${path}" header LIMIT 2000)
    string(REGEX MATCH " plural=([^;]*)" rule "${header}")
    string(APPEND plurals "  if (language == \"${language}\") return ${CMAKE_MATCH_1};\n")
  endif()
endforeach()
file(WRITE "${OUTPUT}" "#include \"core/base/assets.hpp\"

std::span<const locus::Asset> locus::allAssets() {
  static constexpr Asset files[] = {
${entries}  };
  return files;
}

std::size_t locus::pluralForm(std::string_view language, std::size_t n) {
${plurals}  return 0;
}
")
