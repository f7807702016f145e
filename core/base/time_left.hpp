#pragma once

#include <optional>
#include <string>

namespace locus {

/// Notices that a job will take long, from how fast it has been going lately.
class TimeLeft {
public:
  /// `seconds` is any wall clock, and `fraction` is the part of the job that is done. Returns an
  /// estimate such as "about 3 hours" while the job has more than a few minutes to go.
  const std::optional<std::string>& update(double seconds, double fraction);

private:
  std::optional<double> sampleTime_;
  double sampleFraction_ = 0;
  std::optional<std::string> estimate_;
};

}  // namespace locus
