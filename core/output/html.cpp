#include "core/output/html.hpp"

#include "core/base/assets.hpp"
#include "core/base/choice.hpp"
#include "core/base/read_file.hpp"
#include "core/base/text.hpp"
#include "core/base/unicode.hpp"
#include "core/output/still.hpp"
#include "core/picture/export_source.hpp"
#include "core/picture/image_format.hpp"
#include "core/picture/picture_json.hpp"
#include "core/scene/file/scene_writer.hpp"

namespace locus {

namespace {

constexpr std::size_t mostModuleBytes = std::size_t{16} << 20U;

/// Fills the slots of app/page/page.html in order, so that a slot's name in a user's text stays
/// text.
class PageWriter {
public:
  PageWriter(OutputFile& out, const Metadata& metadata, const Picture& still) : out_(&out) {
    const std::string title =
        escapeMarkup(metadata.title.empty() ? "locus collision lab" : metadata.title);
    fill("@TITLE@", title);
    fill("@SETTINGS@", escapeMarkup(metadata.settings));
    fill("/*@STYLE@*/", asset("page.css"));
    write(asset("icons.css"));
    fill("@HEADING@", title);
    fill("@STILL@", base64(encodeStill(ImageFormat::Png, still, {})));
  }

  void write(std::string_view text) {
    out_->write(text);
    size_ += text.size();
  }

  void fill(std::string_view slot, std::string_view text) {
    write(rest_.substr(0, rest_.find(slot)));
    rest_.remove_prefix(rest_.find(slot) + slot.size());
    write(text);
  }

  /// Returns the page's size in bytes.
  std::size_t finish(std::string_view module) {
    fill("@MODULE@", module);
    fill("/*@SCRIPT@*/", asset("page.js"));
    write(rest_);
    return size_;
  }

private:
  OutputFile* out_;
  std::string_view rest_ = asset("page.html");
  std::size_t size_ = 0;
};

}  // namespace

void writeLivePage(OutputFile& out, std::string_view module, std::span<const Scene> scenes,
                   const Picture& still, const Metadata& metadata) {
  std::vector<std::string> textsAndNames;
  for (Scene scene : scenes) {
    scene.settings = withoutAnswers(scene.settings);
    append(textsAndNames,
           {writeScene(scene), printable(std::filesystem::path(scene.name).filename().string())});
  }
  PageWriter page(out, metadata, still);
  page.fill("@DATA@", textOf({{"themes", themesJson()}, {"scenes", textsAndNames}}));
  page.finish(module);
}

std::size_t writeReplayPage(OutputFile& out, const Animation& animation, const Settings& settings) {
  const Film& film = animation.film;
  PageWriter page(out, animation.metadata, film.frame(film.opensAt).picture);
  page.fill(
      "@DATA@",
      textOf(
          {{"themes", themesJson()},
           {"replay",
            {{"theme", settings.theme.given ? nameOf(*settings.theme) : "auto"},
             {"fps", animation.fps},
             {"opensAt", film.opensAt},
             {"words",
              {{"play", tr("Play")},
               {"pause", tr("Pause")},
               {"slider", tr("{quantity}, by frame", film.control)},
               {"notice", tr("This page is a replay, so its settings cannot be changed.")}}}}}}));
  // The frames follow, one on each line, so that they need not all be in memory.
  PictureEncoder encoder;
  for (std::size_t i = 0; i < film.length; ++i) {
    const FilmFrame frame = film.frame(i);
    page.write("\n" + textOf({{"description", frame.readout},
                              {"picture", encoder.encode(frame.picture)}}));
    animation.progress(static_cast<double>(i) / static_cast<double>(film.length));
  }

  return page.finish("");
}

std::optional<std::string> findLabModule() {
  std::error_code error;
  const std::filesystem::path folder =
      std::filesystem::read_symlink("/proc/self/exe", error).parent_path();
  if (error) return std::nullopt;
  for (const std::filesystem::path& path :
       {folder / "locus-lab.js", folder / LOCUS_DATA_FROM_PROGRAM / "locus-lab.js"}) {
    if (std::filesystem::is_regular_file(path, error)) return readFile(path, mostModuleBytes);
  }
  return std::nullopt;
}

}  // namespace locus
