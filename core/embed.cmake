# Run with cmake -P: writes OUTPUT, a source file whose allAssets() holds the bytes of FILES.
set(entries "")
foreach(path IN LISTS FILES)
  get_filename_component(name "${path}" NAME)
  file(READ "${path}" hex HEX)
  string(LENGTH "${hex}" digits)
  math(EXPR size "${digits} / 2")
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND entries "      {\"${name}\", {\"${escaped}\", ${size}}},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"core/base/assets.hpp\"

std::span<const locus::Asset> locus::allAssets() {
  static constexpr Asset files[] = {
${entries}  };
  return files;
}
")
