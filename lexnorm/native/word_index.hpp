// Finds a word's row in a list, in a fifth of the memory of a Python dict.
#pragma once

#include <cstdint>
#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

class WordIndex {
 public:
  void add(std::string_view word) {
    if (bytes_.size() + word.size() >= kFree) throw std::length_error("too many words");
    bytes_ += word;
    starts_.push_back(bytes_.size());
  }

  // After the last `add`. Of equal words, the last is found.
  void finish() {
    bytes_.shrink_to_fit();
    starts_.shrink_to_fit();
    size_t count = 1;
    while (2 * count <= 3 * size()) count *= 2;
    slots_.assign(count, {kFree, 0});
    for (uint32_t row = 0; row < size(); ++row) {
      const uint32_t hash = hash_of(word(row));
      slots_[slot_of(word(row), hash)] = {row, hash};
    }
  }

  // -1 for a word that is not listed.
  int64_t find(std::string_view wanted) const {
    const uint32_t row = slots_[slot_of(wanted, hash_of(wanted))].row;
    return row == kFree ? -1 : int64_t(row);
  }

  std::string_view word(size_t row) const {
    return {bytes_.data() + starts_[row], starts_[row + 1] - starts_[row]};
  }

  size_t size() const { return starts_.size() - 1; }

 private:
  static constexpr uint32_t kFree = UINT32_MAX;
  struct Slot {
    uint32_t row, hash;
  };

  static uint32_t hash_of(std::string_view word) { return std::hash<std::string_view>()(word); }

  size_t slot_of(std::string_view wanted, uint32_t hash) const {
    for (size_t at = hash;; ++at) {
      at &= slots_.size() - 1;
      const Slot& slot = slots_[at];
      if (slot.row == kFree || (slot.hash == hash && word(slot.row) == wanted)) return at;
    }
  }

  std::string bytes_;
  std::vector<uint32_t> starts_{0};
  std::vector<Slot> slots_;
};
