#include "core/base/text.hpp"
#include "tests/support/given.hpp"
#include "tests/support/workspace.hpp"

namespace locus::test {
namespace {

TEST(Install, GivesOneProgramWithItsManualCompletionAndLicences) {
  const Workspace shell;
  const std::string files = shell("cmake --install " + shellWord(LOCUS_BUILD_DIR) +
                                  " --prefix \"$PWD\" >/dev/null; find . -type f");
  EXPECT_THAT(files, AllOf(HasSubstr("doc/locus/LICENSE"), HasSubstr("licences/dejavu.txt"),
                           Not(HasSubstr(".hpp"))));
  EXPECT_EQ(shell("ls bin; bin/locus export bounce -o a.png"), "locus\n");
  if (std::filesystem::exists(LOCUS_BUILD_DIR "/locus-lab.js")) {
    EXPECT_EQ(shell("bin/locus export -o a.html 2>&1"), "");
  }
  EXPECT_THAT(shell.read("share/man/man1/locus.1"), HasSubstr("\\-\\-target\\-mass"));
  EXPECT_EQ(shell(R"(source share/bash-completion/completions/locus
    offer() { COMP_WORDS=(locus "$@") COMP_CWORD=$#; _locus || true; echo "${COMPREPLY[*]}"; }
    offer ver; offer verify --tol; offer sweep --contact h; offer run cra)"),
            "verify\n--tolerance\nhertz\ncradle\n");
}

}  // namespace
}  // namespace locus::test
