#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "edit_search.hpp"
#include "forest.hpp"
#include "letter_model.hpp"

namespace py = pybind11;
using Rows = py::array_t<float, py::array::c_style | py::array::forcecast>;

namespace {

Trees make_trees(const std::vector<std::tuple<float, int32_t, int32_t, int32_t>>& table,
                 std::vector<double> values, std::vector<int32_t> roots,
                 std::vector<int32_t> depths, size_t features, size_t outputs) {
  std::vector<Trees::Node> nodes;
  for (auto [threshold, column, left, right] : table)
    nodes.push_back({threshold, column, {left, right}});
  return Trees(nodes, values, roots, depths, features, outputs);
}

py::array_t<double> predict(const Trees& trees, const Rows& rows) {
  if (rows.ndim() != 2 || size_t(rows.shape(1)) != trees.features)
    throw std::invalid_argument("expected rows of " + std::to_string(trees.features) + " features");
  py::array_t<double> scores({size_t(rows.shape(0)), trees.outputs});
  std::fill_n(scores.mutable_data(), scores.size(), 0.0);
  trees.predict(rows.data(), rows.shape(0), scores.mutable_data());
  return scores;
}

// A search keeps its working state in the object; holding the GIL keeps threads apart.
template <class Words, class... Arguments>
void bind_search(py::module_& module, const char* name) {
  using Search = EditSearch<Words>;
  py::class_<Search>(module, name)
      .def(py::init([](const std::vector<Text>& words, Arguments... arguments,
                       const std::vector<typename Search::Rule>& rules, float unseen_cost,
                       float repeat_cost, size_t beam, float margin) {
        return new Search(Words(words, arguments...), rules, unseen_cost, repeat_cost, beam, margin);
      }))
      .def("search", &Search::search);
}

}  // namespace

PYBIND11_MODULE(_native, module) {
  py::class_<Trees>(module, "Trees").def(py::init(&make_trees)).def("predict", &predict);
  bind_search<WordTrie, std::vector<float>>(module, "DictionarySearch");
  bind_search<LetterModel, size_t, float>(module, "OpenSearch");
}
