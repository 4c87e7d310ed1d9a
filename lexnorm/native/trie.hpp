// A word list as a tree of letters, with costs pushed toward the root. It spells one word or two.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <string>
#include <vector>

using Text = std::u32string;
constexpr char32_t kStart = 2, kEnd = 3;  // the boundary marks

class WordTrie {
 public:
  // The low half is a node. After a space, the high half is the node that ended the first word.
  using State = uint64_t;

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
        nodes_.push_back({0, 0, Index(at), best, 0});
        letters_.push_back(letter);
        ranges.push_back({first, end, depth + 1});
        first = end;
      }
      nodes_[at].last_child = nodes_.size();
    }
  }

  State start() { return 0; }

  // Moves on by one letter and adds its cost; false if no word continues so.
  bool advance(State& state, char32_t letter, float& cost) const {
    if (letter == U' ') return begin_second_word(state, cost);
    const Node& node = nodes_[Index(state)];
    if (!(node.letter_bits & bit(letter))) return false;
    for (Index child = node.first_child; child < node.last_child; ++child)
      if (letters_[child] == letter) {
        cost += nodes_[child].best - node.best;
        state = moved(state, child);
        return true;
      }
    return false;
  }

  // Visits the letters worth trying where no rule says what was meant.
  template <class Visit>
  void guess(State state, float cost, Visit visit) const {
    const Node& node = nodes_[Index(state)];
    for (Index child = node.first_child; child < node.last_child; ++child)
      visit(letters_[child], moved(state, child), cost + nodes_[child].best - node.best);
  }

  Text text(State state) const {
    Text last = path(Index(state));
    if (!(state >> 32)) return last;
    Text first = path(state >> 32);
    first.back() = U' ';
    return first + last.substr(1);
  }

 private:
  using Index = uint32_t;
  struct Node {
    Index first_child, last_child, parent;
    float best;  // the cost of the cheapest word below
    uint64_t letter_bits;
  };

  static State moved(State state, Index node) { return state >> 32 << 32 | node; }

  bool begin_second_word(State& state, float& cost) const {
    if (state >> 32 || !advance(state, kEnd, cost)) return false;
    state <<= 32;
    return advance(state, kStart, cost);
  }

  Text path(Index node) const {
    Text reversed;
    for (; node; node = nodes_[node].parent) reversed.push_back(letters_[node]);
    return Text(reversed.rbegin(), reversed.rend());
  }

  static uint64_t bit(char32_t letter) { return uint64_t(1) << (letter & 63); }

  std::vector<Node> nodes_;
  Text letters_;
};
