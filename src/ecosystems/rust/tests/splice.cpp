#include "ecosystems/rust/tests/splice.hpp"

#include <map>

#include "base/text.hpp"
#include "ecosystems/rust/skill.hpp"
#include "ecosystems/rust/tests/items.hpp"

namespace proofgate::ecosystems::rust {
namespace {

std::map<std::string_view, const Item*> items_by_name(const Item& parent) {
  std::map<std::string_view, const Item*> named;
  for (const Item& item : parent.items) named[item.name] = &item;
  return named;
}

// A helper that one commit has only for its tests may be part of the other's product.
bool is_replaced(const Item& own, const Item* others) {
  if (others == nullptr) return own.is_test;
  return others->is_test && (own.is_test || RE2::PartialMatch(others->text, skill().test_case));
}

// Writes the new text from the start of the source to its end.
class Splicer {
 public:
  explicit Splicer(std::string_view source) : rest_(source) {}

  std::string finish() { return text_.append(rest_); }

  void splice_body(const Item& own, const Item& other) {
    const auto own_items = items_by_name(own);
    const auto other_items = items_by_name(other);
    std::string first;
    std::string last;
    for (const Item& item : other.items) {
      if (!item.is_test || own_items.contains(item.name)) continue;
      // A macro is known only below its definition.
      const bool gives_macros = item.name.starts_with("macro_rules") || base::contains(item.tokens, "macro_use");
      (gives_macros && !own.items.empty() ? first : last).append("\n").append(item.text).append("\n");
    }
    splice_docs(own.inner_docs, other.inner_docs, "//!");
    if (!first.empty()) replace(own.items.front().text.substr(0, 0), first);
    for (const Item& item : own.items) {
      const auto named = other_items.find(item.name);
      splice_item(item, named == other_items.end() ? nullptr : named->second);
    }
    replace(own.body.substr(own.body.size()), last);
  }

 private:
  void replace(std::string_view old, std::string_view replacement) {
    text_.append(rest_.begin(), old.begin()).append(replacement);
    rest_ = {old.end(), rest_.end()};
  }

  // A lint may ask for documentation, so some is left.
  void splice_docs(std::string_view own, std::string_view others, std::string_view marker) {
    const auto examples = doc_examples(others);
    if (doc_examples(own) == examples) return;
    replace(own, fmt::format("{}{}", examples.empty() ? fmt::format("{} Documented.", marker) : std::string(others),
                             own.ends_with("*/") || own.empty() ? "\n" : ""));
  }

  void splice_item(const Item& own, const Item* others) {
    static const Item absent;
    if (is_replaced(own, others)) return replace(own.text, others == nullptr ? "" : others->text);
    if (own.is_test) return;
    const Item& other = others == nullptr || others->is_test ? absent : *others;
    splice_docs(own.docs, other.docs, "///");
    if (own.has_body) splice_body(own, other);
  }

  std::string_view rest_;
  std::string text_;
};

}  // namespace

std::string with_tests_of(std::string_view source, std::string_view other) {
  Splicer splicer(source);
  splicer.splice_body(read_items(source), read_items(other));
  return splicer.finish();
}

}  // namespace proofgate::ecosystems::rust
