// Python's strings, read in place: a codec for each word would cost more than the work on it.
#pragma once

#include <pybind11/pybind11.h>

#include <string>
#include <string_view>

template <>
struct pybind11::detail::type_caster<std::u32string> {
  PYBIND11_TYPE_CASTER(std::u32string, const_name("str"));

  bool load(handle text, bool) {
    if (!PyUnicode_Check(text.ptr())) return false;
    value.resize(PyUnicode_GetLength(text.ptr()));
    return PyUnicode_AsUCS4(text.ptr(), reinterpret_cast<Py_UCS4*>(value.data()), value.size(), 0);
  }

  static handle cast(const std::u32string& text, return_value_policy, handle) {
    return PyUnicode_FromKindAndData(PyUnicode_4BYTE_KIND, text.data(), text.size());
  }
};

// Calls `use` with the string in UTF-8, where half of a surrogate pair counts as a letter.
template <class Use>
auto with_utf8(pybind11::handle text, Use use) {
  Py_ssize_t size;
  if (const char* bytes = PyUnicode_AsUTF8AndSize(text.ptr(), &size))
    return use(std::string_view(bytes, size));
  PyErr_Clear();
  PyObject* encoded = PyUnicode_AsEncodedString(text.ptr(), "utf-8", "surrogatepass");
  if (!encoded) throw pybind11::error_already_set();
  return use(std::string_view(pybind11::reinterpret_steal<pybind11::bytes>(encoded)));
}

inline pybind11::str from_utf8(std::string_view bytes) {
  PyObject* text = PyUnicode_DecodeUTF8(bytes.data(), bytes.size(), "surrogatepass");
  if (!text) throw pybind11::error_already_set();
  return pybind11::reinterpret_steal<pybind11::str>(text);
}
