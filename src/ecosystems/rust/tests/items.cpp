#include "ecosystems/rust/tests/items.hpp"

#include "base/text.hpp"
#include "ecosystems/rust/skill.hpp"
#include "ecosystems/rust/tests/tokens.hpp"

namespace proofgate::ecosystems::rust {
namespace {

constexpr int k_max_module_depth = 32;

std::string_view spanning(std::string_view first, std::string_view last) { return {first.begin(), last.end()}; }

void extend(std::string_view& docs, std::string_view comment) {
  docs = docs.empty() ? comment : spanning(docs, comment);
}

// The attribute has no spaces. Under `any(test, …)` an item is part of the product too.
bool marks_test(const std::string& attribute) {
  static const RE2 only_for_tests(R"(#!?\[cfg\((?:test|all\((?:(?:[^()]|\([^()]*\))*,)?test(?:,.*)?\)),?\)\])",
                                  RE2::Latin1);
  return attribute.contains("test") || attribute.contains("quickcheck")
             ? RE2::FullMatch(attribute, only_for_tests) || RE2::PartialMatch(attribute, skill().test_case)
             : false;
}

class ItemReader {
 public:
  explicit ItemReader(std::string_view source) : tokens_(read_tokens(source)) {}

  std::size_t size() const { return tokens_.size(); }

  void read_body(Item& parent, std::size_t at, std::size_t end, int depth) const {
    parent.has_body = true;
    parent.inner_docs = parent.body.substr(0, 0);
    std::map<std::string, int> uses;
    while (at < end) {
      if (tokens_[at].kind == Token::Kind::inner_doc) {
        // After an item it is an error, which the compiler will report.
        if (parent.items.empty()) extend(parent.inner_docs, tokens_[at].text);
        ++at;
      } else if (text_at(at) == "#" && text_at(at + 1) == "!" && at + 2 < end) {
        const std::size_t after = std::min(tokens_[at + 2].next, end);
        const std::string attribute = joined(at, after);
        parent.is_test = parent.is_test || marks_test(attribute);
        // Of these, only a condition decides what runs.
        if (attribute.starts_with("#![cfg(")) add_tokens(parent, at, after);
        at = after;
      } else {
        Item& item = parent.items.emplace_back();
        at = read_item(item, at, end, depth);
        if (const int number = ++uses[item.name]; number > 1) item.name += fmt::format(" ({})", number);
      }
    }
  }

 private:
  std::string_view text_at(std::size_t at) const { return at < tokens_.size() ? tokens_[at].text : ""; }

  std::string joined(std::size_t begin, std::size_t end, bool parts_words = false) const {
    std::string text;
    for (std::size_t at = begin; at < end; ++at) {
      const bool is_word = tokens_[at].kind == Token::Kind::word;
      if (parts_words && is_word && at > begin && tokens_[at - 1].kind == Token::Kind::word) text += ' ';
      text += tokens_[at].text;
    }
    return text;
  }

  void add_tokens(Item& item, std::size_t begin, std::size_t end) const {
    for (std::size_t at = begin; at < end; ++at) {
      if (tokens_[at].kind < Token::Kind::doc) item.tokens.push_back(tokens_[at].text);
    }
  }

  std::size_t read_attributes(Item& item, std::size_t at, std::size_t end) const {
    item.docs = tokens_[at].text.substr(0, 0);
    while (at < end) {
      if (tokens_[at].kind == Token::Kind::doc) {
        extend(item.docs, tokens_[at++].text);
      } else if (text_at(at) == "#" && at + 1 < end) {
        const std::size_t after = std::min(tokens_[at + 1].next, end);
        item.is_test = item.is_test || marks_test(joined(at, after));
        if (const std::string_view path = text_at(at + 4); text_at(at + 2) == "path" && path.size() > 2)
          item.module_file = path.substr(1, path.size() - 2);
        at = after;
      } else {
        break;
      }
    }
    return at;
  }

  std::size_t skip_qualifiers(std::size_t at, std::size_t end) const {
    constexpr std::array<std::string_view, 6> k_qualifiers{"pub", "(", "unsafe", "async", "default", "extern"};
    while (at < end &&
           (base::contains(k_qualifiers, text_at(at)) || tokens_[at].kind == Token::Kind::literal ||
            (text_at(at) == "const" && (text_at(at + 1) == "fn" || base::contains(k_qualifiers, text_at(at + 1))))))
      at = tokens_[at].next;
    return std::min(at, end);
  }

  std::string name_of(std::size_t keyword, std::size_t last) const {
    constexpr std::array<std::string_view, 7> k_named{"struct", "enum", "union", "trait", "type", "const", "static"};
    const std::string_view kind = text_at(keyword);
    if (kind == "fn") return fmt::format("{}()", text_at(keyword + 1));
    if (kind == "mod") return std::string(text_at(keyword + 1));
    if (base::contains(k_named, kind)) return fmt::format("{} {}", kind, text_at(keyword + 1));
    return joined(keyword, std::min(last, keyword + 40), true);
  }

  std::size_t read_item(Item& item, std::size_t begin, std::size_t end, int depth) const {
    constexpr std::array<std::string_view, 4> k_end_with_semicolon{"use", "const", "static", "type"};
    const std::size_t keyword = skip_qualifiers(read_attributes(item, begin, end), end);
    const std::string_view kind = text_at(keyword);
    const bool ends_with_block = !base::contains(k_end_with_semicolon, kind);
    std::size_t last = keyword;
    while (last < end && text_at(last) != ";" && (text_at(last) != "{" || !ends_with_block)) last = tokens_[last].next;
    const std::size_t after = last < end ? std::min(tokens_[last].next, end) : end;
    item.text = spanning(tokens_[begin].text, tokens_[after - 1].text);
    item.name = name_of(keyword, std::min(last, end));
    item.is_test = item.is_test || (kind == "mod" && item.name == "tests");
    const bool holds_items = (kind == "mod" || kind == "impl" || kind == "trait") && after > last + 1;
    if (kind != "mod" || holds_items) {
      item.module_file.clear();
    } else if (item.module_file.empty()) {
      item.module_file = item.name;
    }
    const bool is_read = holds_items && depth < k_max_module_depth;
    add_tokens(item, begin, is_read ? last : after);
    if (is_read) {
      item.body = {tokens_[last].text.end(), tokens_[after - 1].text.begin()};
      read_body(item, last + 1, after - 1, depth + 1);
    }
    return after;
  }

  std::vector<Token> tokens_;
};

}  // namespace

Item read_items(std::string_view source) {
  Item file{.text = source, .body = base::without_bom(source)};
  const ItemReader reader(file.body);
  reader.read_body(file, 0, reader.size(), 0);
  return file;
}

std::vector<std::string> doc_examples(std::string_view docs) {
  static const RE2 marker(R"(^(?://[/!]|/\*[*!]|\*)\s*)", RE2::Latin1);
  static const RE2 fence(R"((```+|~~~+)\s*(.*))", RE2::Latin1);
  static const RE2 is_rust(
      R"(.*\brust\b.*|(?:(?:ignore[\w-]*|no_run|should_panic|compile_fail|test_harness|standalone_crate|edition\d+|E\d+)[, ]*)*)",
      RE2::Latin1);
  std::vector<std::string> examples;
  if (!docs.contains("```") && !docs.contains("~~~")) return examples;
  std::string opening;
  bool is_example = false;
  for (const std::string_view written : base::lines(docs)) {
    std::string line(written);
    RE2::Replace(&line, marker, "");
    if (std::string language; opening.empty() && RE2::FullMatch(line, fence, &opening, &language)) {
      is_example = RE2::FullMatch(language, is_rust);
      if (is_example) examples.push_back(line + "\n");
    } else if (!opening.empty() && line.starts_with(opening)) {
      opening.clear();
    } else if (!opening.empty() && is_example && !line.empty()) {
      examples.back() += line + "\n";
    }
  }
  return examples;
}

}  // namespace proofgate::ecosystems::rust
