// Gradient-boosted trees, evaluated without branches.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <stdexcept>
#include <vector>

class Trees {
 public:
  // A leaf is a node whose children are itself, so every row can take the same number of steps.
  struct Node {
    float threshold;
    int32_t column;
    int32_t child[2];
  };

  Trees(std::vector<Node> nodes, std::vector<double> values, std::vector<int32_t> roots,
        std::vector<int32_t> depths, size_t features, size_t outputs)
      : features(features), outputs(outputs), nodes_(std::move(nodes)), values_(std::move(values)),
        roots_(std::move(roots)), depths_(std::move(depths)) {
    auto is_node = [&](int32_t index) { return size_t(index) < nodes_.size(); };
    bool valid = outputs > 0 && values_.size() == nodes_.size() &&
                 roots_.size() == depths_.size() &&
                 std::all_of(roots_.begin(), roots_.end(), is_node);
    for (const Node& node : nodes_)
      valid = valid && is_node(node.child[0]) && is_node(node.child[1]) &&
              size_t(node.column) < 2 * features;
    if (!valid) throw std::invalid_argument("the trees refer to nodes or features that they lack");
  }

  void predict(const float* rows, size_t count, double* scores) const {
    const size_t width = 2 * features;
    std::vector<float> block(kBlock * width);
    for (size_t first = 0; first < count; first += kBlock) {
      const size_t size = std::min(kBlock, count - first);
      fill(rows + first * features, size, block.data());
      for (size_t tree = 0; tree < roots_.size(); ++tree)
        for (size_t start = 0; start < size; start += kLanes) {
          int32_t at[kLanes];
          walk(tree, block.data() + start * width, at);
          for (size_t lane = 0; lane < std::min(kLanes, size - start); ++lane)
            scores[(first + start + lane) * outputs + tree % outputs] += values_[at[lane]];
        }
    }
  }

  const size_t features, outputs;

 private:
  static constexpr size_t kLanes = 8, kBlock = 32;

  // Each feature gets two columns: one where a missing value is lowest, one where it is highest.
  void fill(const float* rows, size_t size, float* block) const {
    for (size_t cell = 0; cell < size * features; ++cell) {
      const bool missing = std::isnan(rows[cell]);
      block[2 * cell] = missing ? -INFINITY : rows[cell];
      block[2 * cell + 1] = missing ? INFINITY : rows[cell];
    }
  }

  // Several rows walk at once, to hide the wait for each one's next node.
  void walk(size_t tree, const float* rows, int32_t* at) const {
    std::fill_n(at, kLanes, roots_[tree]);
    for (int32_t step = 0; step < depths_[tree]; ++step)
      for (size_t lane = 0; lane < kLanes; ++lane) {
        const Node& node = nodes_[at[lane]];
        at[lane] = node.child[rows[lane * 2 * features + node.column] > node.threshold];
      }
  }

  std::vector<Node> nodes_;
  std::vector<double> values_;
  std::vector<int32_t> roots_, depths_;
};
