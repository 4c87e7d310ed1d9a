#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "python_text.hpp"

#include "dictionary_search.hpp"
#include "forest.hpp"
#include "open_search.hpp"
#include "trigrams.hpp"
#include "word_index.hpp"

namespace py = pybind11;
template <class Number>
using Array = py::array_t<Number, py::array::c_style | py::array::forcecast>;

namespace {

void require(bool valid, const char* fault) {
  if (!valid) throw std::invalid_argument(fault);
}

template <class Number>
std::vector<Number> copied(const Array<Number>& array) {
  return {array.data(), array.data() + array.size()};
}

template <class Number>
Array<Number> as_array(const std::vector<Number>& numbers) {
  return Array<Number>(numbers.size(), numbers.data());
}

Trees make_trees(const std::vector<std::tuple<float, int32_t, int32_t, int32_t>>& table,
                 const std::vector<double>& values, const std::vector<int32_t>& roots,
                 py::object /* depths */, size_t features, size_t outputs) {
  std::vector<Trees::Node> nodes;
  for (auto [threshold, column, left, right] : table)
    nodes.push_back({threshold, column, {left, right}});
  return Trees(nodes, values, roots, features, outputs);
}

Trees trees_of_arrays(const Array<float>& thresholds, const Array<int32_t>& links,
                      const Array<double>& values, const Array<int32_t>& roots, size_t features,
                      size_t outputs) {
  require(links.size() == 3 * thresholds.size(), "each node needs a column and two children");
  std::vector<Trees::Node> nodes;
  for (const int32_t* link = links.data(); nodes.size() < size_t(thresholds.size()); link += 3)
    nodes.push_back({thresholds.data()[nodes.size()], link[0], {link[1], link[2]}});
  return Trees(nodes, copied(values), copied(roots), features, outputs);
}

py::array_t<double> predict(const Trees& trees, const Array<float>& rows) {
  if (rows.ndim() != 2 || size_t(rows.shape(1)) != trees.features)
    throw std::invalid_argument("expected rows of " + std::to_string(trees.features) + " features");
  py::array_t<double> scores({size_t(rows.shape(0)), trees.outputs});
  std::fill_n(scores.mutable_data(), scores.size(), 0.0);
  trees.predict(rows.data(), rows.shape(0), scores.mutable_data());
  return scores;
}

// Other words than the token, without their marks, each with its log probability.
template <class Search>
py::list other_words(Search& search, const Text& marked, const Text& token, size_t top) {
  py::list found;
  for (const auto& [text, cost] : search.search(marked, top + 1)) {
    if (text.size() < 3 || found.size() == top) continue;
    const Text word = text.substr(1, text.size() - 2);
    if (word != token && word.front() != U' ' && word.back() != U' ' && word.find(U"  ") == word.npos)
      found.append(py::make_tuple(word, -cost));
  }
  return found;
}

// A search keeps its working state in the object; holding the GIL keeps threads apart.
template <class Search, class... Arguments>
void bind_search(py::module_& module, const char* name) {
  py::class_<Search>(module, name)
      .def(py::init([](const std::vector<Text>& words, Arguments... arguments,
                       std::vector<typename Search::Rule> rules, float unseen_cost,
                       float repeat_cost, size_t beam, float margin) {
        return new Search(typename Search::Words(words, arguments...), std::move(rules),
                          unseen_cost, repeat_cost, beam, margin);
      }))
      .def("search", &Search::search)
      .def("other_words", &other_words<Search>);
}

// Appended words have a number, but are not found.
void append(WordIndex& list, const py::iterable& words) {
  for (py::handle word : words) with_utf8(word, [&](std::string_view bytes) { list.add(bytes); });
}

WordIndex listed(const py::iterable& words) {
  WordIndex list;
  append(list, words);
  return list;
}

WordIndex index_of_words(const py::iterable& words) {
  WordIndex index = listed(words);
  index.finish();
  return index;
}

WordIndex index_of_parts(std::string_view text, char separator) {
  WordIndex index;
  for (size_t start = 0, end = 0; end < text.size(); start = end + 1) {
    end = std::min(text.find(separator, start), text.size());
    index.add(text.substr(start, end - start));
  }
  index.finish();
  return index;
}

// As Python's `float`. A line end must follow the text.
double number_of(std::string_view text) {
  // Up to 15 digits and a power of ten are exact as doubles, so their quotient is rounded rightly.
  if (!text.empty() && text.size() <= 15 && text.back() >= '0') {
    double digits = 0, scale = 1;
    bool after_point = false;
    size_t at = text[0] == '-';
    for (; at < text.size(); ++at) {
      if (text[at] == '.' && !after_point) after_point = true;
      else if (text[at] < '0' || text[at] > '9') break;
      else digits = 10 * digits + (text[at] - '0'), scale *= after_point ? 10 : 1;
    }
    if (at == text.size()) return (text[0] == '-' ? -digits : digits) / scale;
  }
  char* end;
  const double number = PyOS_string_to_double(text.data(), &end, nullptr);
  if (PyErr_Occurred()) throw py::error_already_set();
  require(end == text.data() + text.size(), "a table's line does not end with a number");
  return number;
}

// Lines of a word, a tab and a number. The word may hold tabs too.
std::pair<WordIndex, Array<double>> read_table(const py::bytes& content) {
  WordIndex index;
  std::vector<double> numbers;
  for (std::string_view rest = content; !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    const size_t tab = line.rfind('\t');
    require(tab != line.npos && line.size() < rest.size(), "a table's line lacks its tab or end");
    numbers.push_back(number_of(line.substr(tab + 1)));
    index.add(line.substr(0, tab));
    rest.remove_prefix(line.size() + 1);
  }
  index.finish();
  return {std::move(index), as_array(numbers)};
}

int64_t row_of(const WordIndex& index, py::handle word) {
  return with_utf8(word, [&](std::string_view bytes) { return index.find(bytes); });
}

Array<int64_t> rows_of(const WordIndex& index, const py::iterable& words) {
  return as_array(index.find_all(listed(words)));
}

// Each row of `parts` numbers words of `list`. Gives the row of those words when joined.
Array<int64_t> rows_of_joined(const WordIndex& index, const WordIndex& list,
                              const Array<int64_t>& parts, std::string_view joiner) {
  require(parts.ndim() == 2, "expected a row of numbers for each text");
  WordIndex texts;
  std::string text;
  for (const int64_t* part = parts.data(); texts.size() < size_t(parts.shape(0)); text.clear()) {
    for (py::ssize_t place = 0; place < parts.shape(1); ++place, ++part) {
      require(uint64_t(*part) < list.size(), "no word has this number");
      if (place) text += joiner;
      text += list.word(*part);
    }
    texts.add(text);
  }
  return as_array(index.find_all(texts));
}

// The different objects, and for each item its place among them.
std::pair<py::list, Array<int64_t>> distinct(const py::list& items) {
  size_t count = 1;
  while (count < 2 * items.size()) count *= 2;
  std::vector<int32_t> slots(count, -1);
  std::vector<PyObject*> objects;
  std::vector<int64_t> places;
  for (py::handle item : items) {
    size_t at = uint64_t(uintptr_t(item.ptr())) * 0x9E3779B97F4A7C15 >> 32;  // Fibonacci hashing
    while (slots[at &= count - 1] >= 0 && objects[slots[at]] != item.ptr()) ++at;
    if (slots[at] < 0) slots[at] = objects.size(), objects.push_back(item.ptr());
    places.push_back(slots[at]);
  }
  py::list found;
  for (PyObject* object : objects) found.append(py::handle(object));
  return {found, as_array(places)};
}

py::list words_of(const WordIndex& index) {
  py::list words(index.size());
  for (size_t row = 0; row < index.size(); ++row) words[row] = from_utf8(index.word(row));
  return words;
}

TrigramModel make_trigram_model(const py::object& arrays) {
  auto weights = [&](const char* name) { return copied(arrays[name].cast<Array<uint8_t>>()); };
  auto followers = [&](const char* name, size_t contexts) {
    const auto gaps = arrays[name].cast<Array<uint8_t>>();
    require(gaps.ndim() == 2 && gaps.shape(0) < 8, "the keys of the n-grams have the wrong shape");
    return Followers(gaps.data(), gaps.shape(0), gaps.shape(1), contexts);
  };
  TrigramModel::Weights unigrams = weights("unigrams"), bigrams = weights("bigrams");
  const size_t words = unigrams.size(), pairs = bigrams.size();
  TrigramModel model{followers("bigram_keys", words), followers("trigram_keys", pairs),
                     std::move(unigrams),             weights("unigram_backoffs"),
                     std::move(bigrams),              weights("bigram_backoffs"),
                     weights("trigrams")};
  require(words <= 1 << 16 && model.unigram_backoffs.size() == words &&
              model.pairs.size() <= pairs && model.bigram_backoffs.size() == pairs &&
              model.triples.size() <= model.trigrams.size(),
          "the n-grams and their weights differ in number");
  return model;
}

Array<int64_t> in_sequence(const TrigramModel& model, const Array<int64_t>& words) {
  std::vector<int64_t> weights(words.size());
  if (weights.empty()) return as_array(weights);
  TrigramModel::State state{model.checked(words.data()[words.size() - 1]), -1};
  for (size_t at = 0; at < weights.size(); ++at) weights[at] = model.read(state, words.data()[at]);
  return as_array(weights);
}

// For each text: what its words gain by the two before, what the two after gain, and its words alone.
Array<int64_t> fits(const TrigramModel& model, const Array<int64_t>& words,
                    const Array<int64_t>& places, int64_t boundary) {
  require(places.ndim() == 2 && places.shape(1) == 6, "expected six places for each text");
  Array<int64_t> found({places.shape(0), py::ssize_t(3)});
  auto word_at = [&](int64_t at, bool inside = true) {
    require(!inside || uint64_t(at) < uint64_t(words.size()), "a place lies outside the words");
    return inside ? words.data()[at] : boundary;
  };
  for (py::ssize_t text = 0; text < places.shape(0); ++text) {
    const int64_t* row = places.data() + 6 * text;
    const int64_t first = row[0], start = row[1], end = row[2], last = row[3];
    auto state = model.after(word_at(start - 2, start - 2 >= first), word_at(start - 1, start > first));
    int64_t* sums = found.mutable_data() + 3 * text;
    auto gain = [&](int64_t word) {
      const int weight = model.read(state, word);
      return weight - model.unigrams[word];
    };
    sums[0] = sums[1] = sums[2] = 0;
    for (int64_t at = row[4]; at < row[5]; ++at) {
      sums[0] += gain(word_at(at));
      sums[2] += model.unigrams[word_at(at)];
    }
    for (int64_t at = end; at < end + 2; ++at) sums[1] += gain(word_at(at, at < last));
  }
  return found;
}

template <class Change>
py::list changed(const py::iterable& texts, Change change) {
  py::list results;
  for (py::handle each : texts) {
    Text text = each.cast<Text>();
    change(text);
    results.append(text);
  }
  return results;
}

// Runs are cut to one letter, after those in `dropped` have gone from all but the first place.
py::list squeezed(const py::iterable& texts, const Text& dropped) {
  return changed(texts, [&](Text& text) {
    auto is_dropped = [&](char32_t letter) { return dropped.find(letter) != dropped.npos; };
    const auto end = std::remove_if(text.begin() + !text.empty(), text.end(), is_dropped);
    text.erase(std::unique(text.begin(), end), text.end());
  });
}

py::list with_sorted_letters(const py::iterable& texts) {
  return changed(texts, [](Text& text) { std::sort(text.begin(), text.end()); });
}

}  // namespace

PYBIND11_MODULE(_native, module) {
  py::class_<Trees>(module, "Trees")
      .def(py::init(&make_trees))
      .def_static("of_arrays", &trees_of_arrays)
      .def("predict", &predict);
  bind_search<DictionarySearch, std::vector<float>>(module, "DictionarySearch");
  bind_search<OpenSearch, size_t, float>(module, "OpenSearch");
  py::class_<WordIndex>(module, "WordIndex")
      .def(py::init(&index_of_words))
      .def_static("of_parts", &index_of_parts)
      .def_static("of_table", &read_table)
      .def("__len__", &WordIndex::size)
      .def("row", &row_of)
      .def("rows", &rows_of)
      .def("append", &append)
      .def("rows_of_joined", &rows_of_joined)
      .def("words", &words_of)
      .def(py::pickle(&words_of, [](const py::list& words) { return index_of_words(words); }));
  py::class_<TrigramModel>(module, "TrigramModel")
      .def(py::init(&make_trigram_model))
      .def("in_sequence", &in_sequence)
      .def("fits", &fits);
  module.def("distinct", &distinct);
  module.def("squeezed", &squeezed);
  module.def("with_sorted_letters", &with_sorted_letters);
}
