#include <map>

#include <zip.h>

#include "core/base/limits.hpp"
#include "core/tracks/read/track.hpp"
#include "tests/support/given.hpp"
#include "tests/support/workspace.hpp"

namespace locus::test {
namespace {

struct Packing {
  zip_int32_t method = ZIP_CM_DEFLATE;
  std::size_t otherEntries = 0;
};

std::string storedRecording(const std::string& name) {
  return contents(LOCUS_SOURCE_DIR "/tests/tracks/recordings/" + name);
}

std::string zipOf(const std::map<std::string, std::string>& entries, Packing packing = {}) {
  const Workspace folder;
  zip_t* zip = zip_open((folder.path() / "a.zip").c_str(), ZIP_CREATE, nullptr);
  for (std::size_t i = 0; i < packing.otherEntries; ++i)
    zip_dir_add(zip, std::to_string(i).c_str(), 0);
  for (const auto& [name, text] : entries) {
    const zip_int64_t index =
        zip_file_add(zip, name.c_str(), zip_source_buffer(zip, text.data(), text.size(), 0), 0);
    zip_set_file_compression(zip, static_cast<zip_uint64_t>(index), packing.method, 1);
  }
  EXPECT_EQ(zip_close(zip), 0);
  return folder.read("a.zip");
}

/// A Tracker archive that holds `project`.
std::string zipped(const std::string& project, Packing packing = {}) {
  return zipOf({{"a.trk", project}}, packing);
}

/// A sheet of an .ods file with one row of numbers, at 62.5 s.
std::string sheetOf(const std::string& name, const std::string& headings) {
  std::string top;
  std::string row = "<table-cell time-value='PT00H01M02.5S'/>";
  for (const char heading : headings) {
    top += fmt::format("<table-cell><p>{}</p></table-cell>", heading);
    if (heading != 't') row += "<table-cell value='1'/>";
  }
  return fmt::format("<table name='{}'><table-row>{}</table-row><table-row>{}</table-row></table>",
                     name, top, row);
}

/// The place of the first point mass's last mark, which is (3, 2) in project.trk.
Vec2 lastMarkIn(const std::string& bytes) {
  return readTracks(bytes, "f", {}).tracks.at(0).marks.back().position;
}

TEST(Archives, AProjectIsReadHoweverItWasPacked) {
  const std::string project = storedRecording("project.trk");
  for (const std::string& bytes :
       {zipped(project), zipped(project, {.method = ZIP_CM_STORE}),
        zipped(project, {.otherEntries = 3}), storedRecording("project-zip64.trz")})
    EXPECT_LT(length(lastMarkIn(bytes) - Vec2{3, 2}), 1e-12);
}

TEST(Archives, SheetsOfOneTrackEachAreOneRun) {
  const std::string sheets =
      sheetOf("red", "txy") + sheetOf("pair", "txyxy") + sheetOf("blue", "txy");
  const Recording file = readTracks(zipOf({{"content.xml", "<a>" + sheets + "</a>"}}), "f", {});
  std::vector<std::string> found;
  for (const Track& track : file.tracks) {
    found.push_back(fmt::format("{}/{}", track.name, track.run));
    EXPECT_EQ(track.marks.at(0).time, 62.5);
  }
  EXPECT_THAT(found, ElementsAre("red/0", "blue/0", "1/1", "2/1"));
}

TEST(Archives, ExcelStoresTimesInDays) {
  const std::string bytes =
      zipOf({{"xl/workbook.xml", "<sheet name='a' id='1'/>"},
             {"xl/_rels/workbook.xml.rels", "<Relationship Id='1' Target='a.xml'/>"},
             {"xl/styles.xml",
              "<styleSheet><numFmt numFmtId='164' formatCode='mm:ss.000'/><cellXfs><xf "
              "numFmtId='0'/><xf numFmtId='164'/></cellXfs></styleSheet>"},
             {"xl/a.xml", "<row><c s='1'><v>0.5</v></c><c><v>1</v></c><c><v>2</v></c></row>"}});
  EXPECT_EQ(readTracks(bytes, "f", {}).tracks.at(0).marks.at(0).time, 12 * 3600);
}

TEST(Archives, ADamagedByteIsRefusedOrChangesNothing) {
  for (const zip_int32_t method : {ZIP_CM_DEFLATE, ZIP_CM_STORE}) {
    const std::string whole = zipped(storedRecording("project.trk"), {.method = method});
    std::size_t refused = 0;
    for (std::size_t i = 0; i < whole.size(); ++i) {
      std::string bytes = whole;
      bytes[i] = static_cast<char>(~bytes[i]);
      try {
        EXPECT_LT(length(lastMarkIn(bytes) - Vec2{3, 2}), 1e-12) << i;
      } catch (const Error&) {
        ++refused;
      }
    }
    EXPECT_GT(refused, whole.size() / 2);
  }
}

TEST(Archives, WhatPassesALimitIsRefused) {
  std::string nested = "<object>";
  for (int i = 0; i < 100'000; ++i) nested += "<a b='/>'><!-- </a> -->";
  for (const auto& [bytes, cause] : std::vector<std::array<std::string, 2>>{
           {zipped(std::string(limits::unpackedBytes + 1, ' ')), "limit of 64 MiB"},
           {zipped("", {.otherEntries = limits::archiveEntries}), "or 10000 entries"},
           {"<object>" + std::string(limits::xmlTags, '<'), "tags of XML"},
           {nested, "nested 200 deep"}}) {
    EXPECT_THAT(refusal([&, &file = bytes] { lastMarkIn(file); }), HasSubstr(cause));
  }
}

TEST(Archives, DamagedXmlIsNamedByItsLine) {
  EXPECT_THAT(refusal([] { lastMarkIn("<object>\n<a>\n<b c>\n</object>"); }),
              HasSubstr("f:3: the XML is damaged"));
}

}  // namespace
}  // namespace locus::test
