#pragma once

/// What the readers need of a zip library. The program uses libzip. The page uses app/page/readers,
/// because system packages hold libzip only as machine code.
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <variant>

namespace locus {

enum class ZipFault : std::uint8_t { Damaged, TooLarge };

class Zip {
public:
  Zip() = default;
  Zip(const Zip&) = delete;
  Zip& operator=(const Zip&) = delete;
  Zip(Zip&&) = delete;
  Zip& operator=(Zip&&) = delete;
  virtual ~Zip() = default;

  [[nodiscard]] virtual std::size_t entryCount() const = 0;
  [[nodiscard]] virtual std::string nameOf(std::size_t entry) const = 0;
  /// Never unpacks much more than `mostBytes`, whatever size the archive states.
  virtual std::variant<std::string, ZipFault> read(std::size_t entry, std::size_t mostBytes) = 0;
};

/// Null if the list of entries cannot be read. `bytes` must outlive the result.
std::unique_ptr<Zip> openZip(std::string_view bytes);

}  // namespace locus
