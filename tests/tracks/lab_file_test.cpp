// Lab files, reports and marking, as the command gives them. All of these recordings are simulated.

#include <nlohmann/json.hpp>

#include "core/tracks/lab_report.hpp"
#include "tests/support/given.hpp"
#include "tests/support/synthetic.hpp"
#include "tests/support/workspace.hpp"

namespace locus::test {
namespace {

class LabFiles : public testing::Test {
protected:
  LabFiles() {
    for (const int cut : {20, 35, 50})
      shell.write(fmt::format("{}.csv", cut),
                  Synthetic{.cut = 1.0 * cut, .restitution = 0.8}.rows());
    shell("cp " LOCUS_SOURCE_DIR "/tests/tracks/recordings/lab-format-1.toml old.toml");
  }
  [[nodiscard]] nlohmann::json measured(const std::string& words) const {
    return nlohmann::json::parse(shell.run("locus measure --format json " + words).out);
  }

  Workspace shell;
};

TEST_F(LabFiles, GiveTheSameNumbersWithoutTheOriginals) {
  const nlohmann::json direct =
      measured("simulated-coins 20.csv --masses 7,7 --author 'A \"B\"' -o lab.toml");
  shell("rm 20.csv");
  EXPECT_EQ(measured("lab.toml"), direct);
  EXPECT_EQ(measured("- <lab.toml"), direct);
  EXPECT_EQ(direct["shots"][0]["author"], "A \"B\"");
  shell(
      "locus measure lab.toml -o again.toml; cmp lab.toml again.toml; locus fit lab.toml; locus "
      "track lab.toml");
  EXPECT_EQ(measured("lab.toml --mass 1 --target-mass 3")["shots"][1]["quality"], "doubtful");
}

TEST_F(LabFiles, OfFormatOneOpenWhole) {
  const nlohmann::json rows = measured("old.toml --summary")["recordings"];
  ASSERT_EQ(rows.size(), 3);
  // Theory gives 83.67 degrees for the example film, and 80.17 for a cut of 30 at a restitution of
  // 0.8.
  EXPECT_NEAR(rows[0]["separation_deg"].get<double>(), 83.67, 1);
  EXPECT_NEAR(rows[1]["separation_deg"].get<double>(), 80.17, 0.01);
  EXPECT_EQ(rows[1]["left_out"], true);
  EXPECT_EQ(rows[2]["quality"], "redo");
  EXPECT_EQ(shell.run("locus measure old.toml -o report.pdf").status, 2);  // One recording failed.
  EXPECT_THAT(shell("pdftotext report.pdf -; pdfinfo report.pdf; pdfimages -list report.pdf"),
              AllOf(HasSubstr("Two coins"), HasSubstr("A student"), HasSubstr("striker 7.5 g"),
                    HasSubstr("speed (m/s)"), HasSubstr("energy (mJ)"), HasSubstr("unexplained"),
                    HasSubstr("The first try."), HasSubstr("(letter)"), HasSubstr(" rgb ")));
}

TEST_F(LabFiles, ThatAreDamagedAreRefusedByLine) {
  for (const auto& [damage, cause] :
       {std::pair{"sed 's/^format = 1/format = 2/'", "bad.toml:2:10: format: 2 is newer"},
        {"sed '/^\\[end/d'", "cut short"},
        {"head -n 40", "bad.toml:4"},
        {"sed '40s/^/x/'", "bad.toml:40: 'x"},
        {"sed '40s/$/ 1/'", "bad.toml:40: this row"},
        {"sed 's/^strobe = \"..../strobe = \"/'", "strobe: the picture is damaged"},
        {"sed 's/^radius = .*/radius = -1/'", "radius: '-1' is not allowed"}}) {
    const Result result =
        shell.run(fmt::format("{} old.toml >bad.toml; locus measure bad.toml", damage));
    EXPECT_EQ(result.status, 2) << damage;
    EXPECT_THAT(result.err, HasSubstr(cause));
  }
}

TEST_F(LabFiles, WithTheAnswerHiddenOnlyPositionsComeOut) {
  EXPECT_THAT(
      shell("locus measure 20.csv --hide answer --question Why? -o r.pdf; pdftotext r.pdf -"),
      AllOf(testing::StartsWith("t,ball,x,y"), HasSubstr("Why?"), Not(HasSubstr("°")),
            Not(HasSubstr("restitution"))));
}

TEST_F(LabFiles, OfAClassAreMarkedFromAFolderOrAZipFile) {
  shell(R"(
    mkdir -p class/{a_11_assignsubmission_file,b,c,d,e,__MACOSX}; cd class
    cp ../20.csv a_11*/; echo >a_11_assignsubmission_file/essay.pdf; tr , ';' <../20.csv >b/mine.txt
    # One ball each: c's two files pair, and d's and e's must not.
    cut -d, -f1-3 ../35.csv >c/1.csv; cut -d, -f1,4,5 ../35.csv >c/2.csv
    cut -d, -f1-3 ../50.csv >d/1.csv; cut -d, -f1,4,5 ../50.csv >e/2.csv
    echo >__MACOSX/x.csv; echo >f_LATE_12_3456_photo.jpg; locus measure --sample -o g.txt
    cmake -E tar cf h.zip --format=zip ../old.toml; echo >i.zip
    cd ..; cmake -E tar cf class.zip --format=zip class)");
  const nlohmann::json rows = measured("class --summary")["recordings"];
  std::string marks;
  for (const nlohmann::json& row : rows)
    marks += row["author"].get<std::string>() + " " + row["quality"].get<std::string>() + ", ";
  EXPECT_EQ(marks,
            "a good, b good, c good, d redo, e redo, f redo, g good, A student good, A student "
            "good, A student redo, i redo, ");
  EXPECT_EQ(rows[0]["same_as"], "b/mine.txt (b)");
  EXPECT_EQ(rows[2]["same_as"], "");
  for (const std::size_t sample : {6U, 7U})
    EXPECT_THAT(rows[sample]["same_as"].get<std::string>(), HasSubstr("own simulated sample"));
  EXPECT_EQ(measured("class.zip --summary -o class.pdf")["recordings"], rows);
  EXPECT_THAT(shell("pdftotext class.pdf -"), AllOf(HasSubstr("photo"), HasSubstr("The videos")));
}

TEST(LabNumbers, AreRoundedToTheirErrorWithOneExponent) {
  for (const auto& [estimate, text] : {std::pair{Estimate{1.38512e6, 2049}, "(1.385 ± 0.002)e6"},
                                       {{1384, 23}, "1380 ± 20"},
                                       {{0.4824, 0.0096}, "0.48 ± 0.01"},
                                       {{-3.1e-7, 8.2e-7}, "(-3 ± 8)e-7"},
                                       {{-0.001, 0.3}, "0.0 ± 0.3"}})
    EXPECT_EQ(withError(estimate), text);
}

TEST_F(LabFiles, UncertaintiesAgreeWithEachOther) {
  const nlohmann::json shot = measured("old.toml")["shots"][0];
  const auto errorOf = [&](const std::string& when) {
    return shot["total_energy_" + when + "_uncertainty"].get<double>();
  };
  EXPECT_LE(errorOf("change"), errorOf("before") + errorOf("after"));
  EXPECT_THAT(shell.run("locus measure old.toml").out, HasSubstr("energy of motion falls"));
}

}  // namespace
}  // namespace locus::test
