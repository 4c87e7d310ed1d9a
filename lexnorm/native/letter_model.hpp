// Any string as a word, at the cost that a Witten-Bell letter n-gram model gives it.
#pragma once

#include <cmath>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "trie.hpp"

class LetterModel {
 public:
  // A prefix met during one search. The same prefix is always the same state.
  using State = uint32_t;

  LetterModel(const std::vector<Text>& words, size_t order, float weight)
      : weight_(weight), contexts_(1) {
    for (const Text& word : words)
      for (size_t first = 0; first < word.size(); ++first) {
        uint32_t at = 0;
        for (size_t end = first; end < std::min(word.size(), first + order); ++end) {
          auto [link, added] = links_.try_emplace(key(at, word[end]), contexts_.size());
          if (added) {
            ++contexts_[at].distinct;
            contexts_.push_back({0, 0, 0, at, word[end], 0, 0});
          }
          ++contexts_[at].total;
          at = link->second;
          ++contexts_[at].count;
        }
      }
    std::vector<bool> done(contexts_.size());
    for (uint32_t at = 1; at < contexts_.size(); ++at) finish(at, done);
  }

  State start() {
    prefixes_.assign(1, {0, 0, 0, 0});
    known_.clear();
    return 0;
  }

  bool advance(State& state, char32_t letter, float& cost) {
    auto [entry, added] = known_.try_emplace(key(state, letter), prefixes_.size());
    if (added) {
      uint32_t context = prefixes_[state].context;
      const float step = -weight_ * std::log(follow(context, letter));
      prefixes_.push_back({state, letter, context, step});
    }
    state = entry->second;
    cost += prefixes_[state].step_cost;
    return true;
  }

  Text text(State state) const {
    Text reversed;
    for (; state; state = prefixes_[state].parent) reversed.push_back(prefixes_[state].letter);
    return Text(reversed.rbegin(), reversed.rend());
  }

 private:
  struct Context {
    uint32_t count, total, distinct, parent;
    char32_t letter;
    uint32_t shorter;  // the same without its first letter
    float probability;
  };
  struct Prefix {
    State parent;
    char32_t letter;
    uint32_t context;
    float step_cost;
  };

  static uint64_t key(uint32_t state, char32_t letter) { return uint64_t(state) << 32 | letter; }

  void finish(uint32_t at, std::vector<bool>& done) {
    if (done[at]) return;
    Context& context = contexts_[at];
    const Context& parent = contexts_[context.parent];
    float lower = kUnseenLetter;
    if (context.parent) {
      finish(context.parent, done);
      context.shorter = links_.at(key(parent.shorter, context.letter));
      finish(context.shorter, done);
      lower = contexts_[context.shorter].probability;
    }
    context.probability = (context.count + parent.distinct * lower) / (parent.total + parent.distinct);
    done[at] = true;
  }

  float follow(uint32_t& at, char32_t letter) const {
    for (float backoff = 1;; at = contexts_[at].shorter) {
      if (auto link = links_.find(key(at, letter)); link != links_.end()) {
        at = link->second;
        return backoff * contexts_[at].probability;
      }
      const Context& context = contexts_[at];
      if (context.total) backoff *= float(context.distinct) / (context.total + context.distinct);
      if (!at) return backoff * kUnseenLetter;
    }
  }

  static constexpr float kUnseenLetter = 1e-3;
  const float weight_;
  std::vector<Context> contexts_;
  std::unordered_map<uint64_t, uint32_t> links_, known_;
  std::vector<Prefix> prefixes_;
};
