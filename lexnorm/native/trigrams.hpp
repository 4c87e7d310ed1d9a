// A back-off trigram model over numbered words. Weights are whole steps of a logarithm.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <vector>

// The n-grams of one order: for each context, the words that follow it, in rising order.
class Followers {
 public:
  // A key is a context's number and then 16 bits of a word. `gaps` holds the differences between
  // the keys, a row for each byte. The last key only ends the list.
  Followers(const uint8_t* gaps, size_t bytes, size_t keys, size_t contexts)
      : starts_(contexts + 1), words_(keys ? keys - 1 : 0) {
    uint64_t key = 0;
    for (size_t row = 0; row < words_.size(); ++row) {
      for (size_t byte = 0; byte < bytes; ++byte) key += uint64_t(gaps[byte * keys + row]) << 8 * byte;
      if (key >> 16 >= contexts) throw std::invalid_argument("an n-gram lacks its context");
      ++starts_[(key >> 16) + 1];
      words_[row] = uint16_t(key);
    }
    for (size_t context = 0; context < contexts; ++context) starts_[context + 1] += starts_[context];
  }

  // The n-gram's row, or -1.
  int64_t find(size_t context, uint16_t word) const {
    size_t row = starts_[context], count = starts_[context + 1] - row;
    if (!count) return -1;
    for (; count > 1; count -= count / 2) {
      __builtin_prefetch(&words_[row + count / 4]);
      __builtin_prefetch(&words_[row + count / 2 + count / 4]);
      row += words_[row + count / 2] <= word ? count / 2 : 0;
    }
    return words_[row] == word ? int64_t(row) : -1;
  }

  size_t size() const { return words_.size(); }

 private:
  std::vector<uint32_t> starts_;
  std::vector<uint16_t> words_;
};

struct TrigramModel {
  using Weights = std::vector<uint8_t>;
  // The last word read, and the row of the bigram that it ended, or -1.
  struct State {
    uint16_t word;
    int64_t pair;
  };

  // The weight of `word` after the state, which moves on.
  int read(State& state, int64_t word) const {
    const State before = state;
    state = after(before.word, word);
    int weight = 0;
    if (before.pair >= 0) {
      if (const int64_t row = triples.find(before.pair, state.word); row >= 0) return trigrams[row];
      weight = bigram_backoffs[before.pair];
    }
    if (state.pair >= 0) return weight + bigrams[state.pair];
    return weight + unigram_backoffs[before.word] + unigrams[word];
  }

  State after(int64_t first, int64_t second) const {
    const uint32_t key = uint32_t(checked(first)) << 16 | checked(second);
    Recent& seen = recent[key * 0x9E3779B1 >> (32 - kRecentBits)];  // Fibonacci hashing
    if (seen.key != key || seen.row == kNever) seen = {key, int32_t(pairs.find(first, second))};
    return {uint16_t(second), seen.row};
  }

  uint16_t checked(int64_t word) const {
    if (uint64_t(word) >= unigrams.size()) throw std::out_of_range("no word has this number");
    return uint16_t(word);
  }

  Followers pairs, triples;
  Weights unigrams, unigram_backoffs, bigrams, bigram_backoffs, trigrams;

  // Bigrams recur, and a common word has thousands of followers to search. The GIL guards this.
  static constexpr int kRecentBits = 15, kNever = -2;
  struct Recent {
    uint32_t key;
    int32_t row;
  };
  mutable std::vector<Recent> recent = std::vector<Recent>(1 << kRecentBits, {0, kNever});
};
