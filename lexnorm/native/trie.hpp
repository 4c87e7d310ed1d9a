// A word list as a tree of letters, with costs pushed toward the root.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <string>
#include <vector>

using Text = std::u32string;

class WordTrie {
 public:
  using State = uint32_t;

  // `words` come with their boundary marks, so none is the beginning of another.
  WordTrie(const std::vector<Text>& words, const std::vector<float>& costs) {
    std::vector<uint32_t> order(words.size());
    std::iota(order.begin(), order.end(), 0);
    std::sort(order.begin(), order.end(), [&](auto a, auto b) { return words[a] < words[b]; });
    struct Range { size_t first, last, depth; };
    std::vector<Range> ranges{{0, words.size(), 0}};
    nodes_.push_back({0, 0, 0, 0, 0});
    letters_.push_back(0);
    // Breadth first, so that a node's children lie side by side.
    for (size_t at = 0; at < nodes_.size(); ++at) {
      auto [first, last, depth] = ranges[at];
      nodes_[at].first_child = nodes_.size();
      while (first < last && words[order[first]].size() <= depth) ++first;
      while (first < last) {
        const char32_t letter = words[order[first]][depth];
        size_t end = first;
        float best = INFINITY;
        for (; end < last && words[order[end]][depth] == letter; ++end)
          best = std::min(best, costs[order[end]]);
        nodes_[at].letter_bits |= bit(letter);
        nodes_.push_back({0, 0, State(at), best, 0});
        letters_.push_back(letter);
        ranges.push_back({first, end, depth + 1});
        first = end;
      }
      nodes_[at].last_child = nodes_.size();
    }
  }

  State start() { return 0; }

  // Moves on by one letter and adds its cost; false if no word continues so.
  bool advance(State& state, char32_t letter, float& cost) {
    const Node& node = nodes_[state];
    if (!(node.letter_bits & bit(letter))) return false;
    for (State child = node.first_child; child < node.last_child; ++child)
      if (letters_[child] == letter) {
        cost += nodes_[child].best - node.best;
        state = child;
        return true;
      }
    return false;
  }

  // Visits the letters worth trying where no rule says what was meant.
  template <class Visit>
  void guess(State state, float cost, Visit visit) const {
    const Node& node = nodes_[state];
    for (State child = node.first_child; child < node.last_child; ++child)
      visit(letters_[child], child, cost + nodes_[child].best - node.best);
  }

  Text text(State state) const {
    Text reversed;
    for (; state; state = nodes_[state].parent) reversed.push_back(letters_[state]);
    return Text(reversed.rbegin(), reversed.rend());
  }

 private:
  struct Node {
    State first_child, last_child, parent;
    float best;  // the cost of the cheapest word below
    uint64_t letter_bits;
  };

  static uint64_t bit(char32_t letter) { return uint64_t(1) << (letter & 63); }

  std::vector<Node> nodes_;
  Text letters_;
};
