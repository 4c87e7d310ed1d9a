// What one written stretch may have meant, as a tree of letters with the cheapest branches first.
#pragma once

#include <algorithm>
#include <cmath>
#include <string_view>
#include <vector>

struct RuleTrie {
  char32_t letter = 0;
  float cost = INFINITY;  // of the rule that ends here
  float best = INFINITY;  // of the cheapest rule here or below
  std::vector<RuleTrie> children;

  void add(std::u32string_view meant, float rule_cost) {
    best = std::min(best, rule_cost);
    if (meant.empty()) {
      cost = std::min(cost, rule_cost);
      return;
    }
    auto child = std::find_if(children.begin(), children.end(),
                              [&](const RuleTrie& each) { return each.letter == meant[0]; });
    if (child == children.end()) child = children.insert(child, {meant[0], INFINITY, INFINITY, {}});
    child->add(meant.substr(1), rule_cost);
  }

  void sort() {
    std::stable_sort(children.begin(), children.end(),
                     [](const RuleTrie& a, const RuleTrie& b) { return a.best < b.best; });
    for (RuleTrie& child : children) child.sort();
  }
};
