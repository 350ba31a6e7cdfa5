// Suggests one of very many names without looking at them all. A slip leaves a name's start or its end as it was, so
// the name that was meant sorts near it, read forwards or backwards.
#pragma once

#include <cstdint>

#include "base/suggest.h"

namespace tabard {

class NearNames {
 public:
  NearNames() = default;
  explicit NearNames(std::vector<std::string> names);

  const std::vector<std::string>& all() const { return names_; }
  // Shows it those that could be meant, in their own order; of a short list, all.
  void offer(std::string_view written, Suggestion& suggestion) const;

 private:
  using Order = std::vector<std::pair<std::string, std::uint32_t>>;

  std::vector<std::string> names_;
  Order forwards_, backwards_;
};

}  // namespace tabard
