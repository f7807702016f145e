#include "tests/support/given.hpp"
#include "tests/support/workspace.hpp"

namespace locus::test {
namespace {

std::string framesIn(const Workspace& shell, const std::string& file) {
  return shell(
      "ffprobe -v error -count_frames -show_entries stream=width,height,nb_read_frames "
      "-of csv=p=0 file:" +
      file);
}

TEST(Export, StillsRepeatAndCarryTheCommandThatMakesThem) {
  const Workspace shell;
  for (const std::string kind : {"png", "svg", "pdf"}) {
    shell("locus export --mass 2 --step 7 -o a." + kind +
          "; sleep 0.4; locus export --mass 2 --step 7 -o b." + kind);
    EXPECT_TRUE(shell.read("a." + kind) == shell.read("b." + kind)) << kind;
  }
  EXPECT_THAT(shell.read("a.png"), HasSubstr("--mass 2 --target-mass 1"));
  EXPECT_THAT(shell("pdfinfo a.pdf"), AllOf(HasSubstr("--mass 2"), HasSubstr("1970")));
  EXPECT_THAT(shell("pdftotext a.pdf -"), HasSubstr("63.056°"));
  EXPECT_EQ(shell("pdfimages -list a.pdf | wc -l"), "2\n");  // The heading alone.
  EXPECT_THAT(shell.read("a.svg"), Not(HasSubstr("<image")));
  shell("$(sed -n 's|<desc>\\(.*\\)</desc>|\\1|p' a.svg) -o again.svg; cmp a.svg again.svg");
}

TEST(Export, ATitleStaysText) {
  const Workspace shell;
  shell.write("title", R"(</script><b>&"é" $(x) \) %s @FILM@)");
  shell(
      R"sh(for kind in svg pdf html mp4; do locus export --count 2 --title "$(cat title)" -o t.$kind; done)sh");
  EXPECT_THAT(shell.read("t.svg"),
              AllOf(HasSubstr("&lt;b&gt;&amp;&quot;é"), Not(HasSubstr("<b>"))));
  EXPECT_THAT(shell.read("t.html"), Not(HasSubstr("<b>")));
  EXPECT_THAT(shell("pdfinfo t.pdf"), HasSubstr(shell.read("title")));
  EXPECT_THAT(shell("ffprobe t.mp4 2>&1"), HasSubstr(shell.read("title")));
}

TEST(Export, AnimationsHaveAFrameForEachShotOrMoment) {
  const Workspace shell;
  shell(
      "locus export -o sweep.gif; locus export --offset 9 --frames 12 --size 481x271 -o "
      "./-a:b.mp4");
  EXPECT_EQ(framesIn(shell, "sweep.gif"), "1280,720,201\n");
  EXPECT_LT(shell.read("sweep.gif").size(), 3'000'000);
  EXPECT_EQ(framesIn(shell, "-a:b.mp4"), "482,272,12\n");
  EXPECT_EQ(shell("mkdir f; locus export --count 3 -o f/%02d.png; ls -A f"),
            "00.png\n01.png\n02.png\n");
  EXPECT_THAT(shell.run("locus export -o %02d.svg").err, HasSubstr("can only be PNG"));
  shell("locus export gas --duration 0.1 -o gas.html");
  EXPECT_LT(shell.read("gas.html").size(), 3'000'000);
}

TEST(Export, AMissingOrFailingFfmpegLeavesTheOlderFile) {
  const Workspace shell;
  shell.write("a.mp4", "older");
  for (const auto& [fake, message] : std::vector<std::pair<std::string, std::string>>{
           {"", "needs ffmpeg"},
           {"exit 0", "stopped reading"},
           {"/bin/cat >/dev/null", "incomplete"},
           {"echo Unknown encoder libx264; exit 1", "has no libx264"},
           {"/bin/cat >/dev/null; exit 3", "status 3"}}) {
    if (!fake.empty()) shell("printf '#!/bin/sh\\n" + fake + "\\n' >../ffmpeg; chmod +x ../ffmpeg");
    const Result result =
        shell.run("l=$(command -v locus); PATH=.. \"$l\" export --count 3 -o a.mp4");
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, HasSubstr(message));
    EXPECT_THAT(shell.files(), ElementsAre("a.mp4"));
    EXPECT_EQ(shell.read("a.mp4"), "older");
  }
}

TEST(Export, AnMp4IsH264AndARemarkFromFfmpegIsNoFailure) {
  const Workspace shell;
  const Result result = shell.run(
      R"sh(printf '#!/bin/sh\necho no version information >&2\nexec %s "$@"' $(command -v ffmpeg) >ffmpeg
chmod +x ffmpeg; PATH=.:$PATH locus export --count 3 -o a.mp4 && ffprobe -v error -show_entries stream=codec_name a.mp4)sh");
  EXPECT_THAT(result.out, HasSubstr("h264"));
  EXPECT_THAT(result.err, HasSubstr("warning: ffmpeg says: no version"));
}

TEST(Export, ASceneTooLargeToRunLiveIsAReplayAndSaysSo) {
  const Workspace shell;
  shell.write("s.toml",
              "duration = 0.01\nbox = { min = [0, 0], max = [300, 300] }\n[[crowd]]\ncount = "
              "10001\nradius = 0.5");
  EXPECT_THAT(shell.run("locus export s.toml -o s.html").err,
              AllOf(HasSubstr("replay"), HasSubstr("up to 10000 balls")));
  EXPECT_THAT(shell.read("s.html"), HasSubstr("\"replay\":"));
}

}  // namespace
}  // namespace locus::test
