#pragma once

#include "app/viewer/lab.hpp"
#include "core/scene/settings/setting_text.hpp"

namespace locus {

/// A lab with one picture and a few controls of its own, and nothing to save.
class SimpleLab : public Lab {
public:
  [[nodiscard]] bool isSimple() const final { return true; }
  [[nodiscard]] Subject subject() const final { return Subject::Sweep; }
  [[nodiscard]] std::string status() const final { return std::string(nameOf(screen())); }
  void writeCsv(TextSink& /*out*/) const final {}
  [[nodiscard]] std::optional<std::string> command() const final { return std::nullopt; }
  [[nodiscard]] std::string provenance() const final { return "locus view" + asFlags(settings()); }

protected:
  using Lab::Lab;
};

}  // namespace locus
