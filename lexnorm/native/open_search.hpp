// The search of dictionary_search.hpp among all strings. Equal costs are common here, and the order
// of the steps settles them, so a saved model's answers depend on that order.
#pragma once

#include <algorithm>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "letter_model.hpp"
#include "rule_trie.hpp"

// All costs are negative natural logarithms.
class OpenSearch {
 public:
  using Words = LetterModel;
  using Rule = std::tuple<Text, Text, float>;  // meant, written, cost

  OpenSearch(Words words, const std::vector<Rule>& rules, float unseen_cost, float repeat_cost,
             size_t beam, float margin)
      : words_(std::move(words)), unseen_cost_(unseen_cost), repeat_cost_(repeat_cost),
        beam_(beam), margin_(margin) {
    for (const auto& [meant, written, cost] : rules) {
      readings_[written].add(meant, cost);
      longest_ = std::max(longest_, written.size());
    }
    for (auto& entry : readings_) entry.second.sort();
  }

  // `token` comes with its boundary marks, and so do the words returned.
  std::vector<std::pair<Text, float>> search(const Text& token, size_t top) {
    stacks_.resize(token.size() + 1);
    for (Stack& stack : stacks_) stack.items.clear(), stack.limit = INFINITY;
    width_ = std::max(beam_, top);
    push(0, words_.start(), 0);
    for (size_t at = 0; at < token.size(); ++at) {
      prune(at, beam_);
      if (at) restore_dropped_letters(at);
      for (size_t length = 1; length <= std::min(longest_, token.size() - at); ++length)
        apply(token.substr(at, length), at, at + length, 0, stacks_[at].items.size());
      apply_defaults(token, at);
    }
    prune(token.size(), top);
    std::vector<std::pair<Text, float>> found;
    for (const auto& [cost, state] : stacks_.back().items)
      found.emplace_back(words_.text(state), cost);
    return found;
  }

 private:
  using State = Words::State;
  using Item = std::pair<float, State>;
  // The hypotheses that have read the token up to one position.
  struct Stack {
    std::vector<Item> items;
    float limit = INFINITY;
  };

  void push(size_t at, State state, float cost) {
    Stack& stack = stacks_[at];
    if (cost > stack.limit) return;
    stack.items.emplace_back(cost, state);
    stack.limit = std::min(stack.limit, cost + margin_);
  }

  void prune(size_t at, size_t size) {
    Stack& stack = stacks_[at];
    std::vector<Item>& items = stack.items;
    auto too_dear = [&](const Item& item) { return item.first > stack.limit; };
    items.erase(std::remove_if(items.begin(), items.end(), too_dear), items.end());
    std::sort(items.begin(), items.end());
    auto kept = items.begin();
    for (auto item = items.begin(); item != items.end() && size_t(kept - items.begin()) < size; ++item)
      if (std::none_of(items.begin(), kept, [&](auto& other) { return other.second == item->second; }))
        *kept++ = *item;
    items.erase(kept, items.end());
    if (size && items.size() == size) stack.limit = items.back().first;
  }

  void apply(const Text& written, size_t from, size_t to, size_t first, size_t last) {
    const auto readings = readings_.find(written);
    if (readings == readings_.end()) return;
    for (size_t index = first; index < last; ++index) {
      const auto [so_far, origin] = stacks_[from].items[index];
      follow(readings->second, origin, so_far, to);
      // A full stack knows its limit, which spares most of the later hypotheses their work.
      if (from != to && stacks_[to].items.size() > 2 * width_) prune(to, width_);
    }
  }

  void follow(const RuleTrie& rules, State origin, float so_far, size_t to) {
    if (rules.cost < INFINITY) push(to, origin, so_far + rules.cost);
    for (const RuleTrie& rule : rules.children) {
      if (so_far + rule.best > stacks_[to].limit) break;
      State state = origin;
      float cost = so_far;
      if (words_.advance(state, rule.letter, cost) && cost + rule.best <= stacks_[to].limit)
        follow(rule, state, cost, to);
    }
  }

  void restore_dropped_letters(size_t at) {
    size_t first = 0;
    for (int round = 0; round < kDropsInARow; ++round) {
      const size_t last = stacks_[at].items.size();
      apply(Text(), at, at, first, last);
      first = last;
    }
    prune(at, beam_);
  }

  void step(State state, char32_t letter, float cost, size_t to) {
    if (words_.advance(state, letter, cost)) push(to, state, cost);
  }

  // What needs no rule: copying a letter, drawing it out, and, at a price, swapping two
  // or any other slip.
  void apply_defaults(const Text& token, size_t at) {
    const bool is_mark = at == 0 || at + 1 == token.size();
    const bool has_rule = readings_.count(token.substr(at, 1));
    const bool drawn_out = !is_mark && at > 1 && token[at] == token[at - 1] &&
                           (token[at] == token[at - 2] || token[at] == token[at + 1]);
    const bool may_swap = !is_mark && at + 2 < token.size() && token[at] != token[at + 1];
    for (const auto& [so_far, state] : stacks_[at].items) {
      State swapped = state;
      float cost = so_far + kSwapShare * unseen_cost_;
      if (may_swap && words_.advance(swapped, token[at + 1], cost))
        step(swapped, token[at], cost, at + 2);
      if (is_mark || !has_rule) step(state, token[at], so_far, at + 1);
      if (!is_mark) push(at + 1, state, so_far + (drawn_out ? repeat_cost_ : unseen_cost_));
    }
  }

  static constexpr int kDropsInARow = 2;
  static constexpr float kSwapShare = 0.8;
  Words words_;
  const float unseen_cost_, repeat_cost_;
  const size_t beam_;
  const float margin_;
  size_t longest_ = 1, width_ = 0;
  std::unordered_map<Text, RuleTrie> readings_;
  std::vector<Stack> stacks_;
};
