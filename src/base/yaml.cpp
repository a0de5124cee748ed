#include "base/yaml.hpp"

#include <yaml.h>

#include <map>

#include "base/encoding.hpp"
#include "base/text.hpp"

namespace proofgate::base {
namespace {

std::string_view yaml_text(const yaml_char_t* text) {
  return text == nullptr ? "" : reinterpret_cast<const char*>(text);
}

// Builds JSON from libyaml's events, so that depth and aliases are bounded before they cost anything.
class YamlReader {
 public:
  explicit YamlReader(std::string_view text) {
    yaml_parser_initialize(&parser_);
    yaml_parser_set_input_string(&parser_, unsigned_bytes(text.empty() ? "" : text), text.size());
  }
  YamlReader(const YamlReader&) = delete;
  YamlReader& operator=(const YamlReader&) = delete;
  ~YamlReader() {
    yaml_event_delete(&event_);
    yaml_parser_delete(&parser_);
  }

  Json last_document() {
    Json document;
    while (advance() != YAML_STREAM_END_EVENT) {
      if (event_.type != YAML_DOCUMENT_START_EVENT) continue;
      advance();
      document = node(0);
    }
    return document;
  }

 private:
  [[noreturn]] static void fail(const yaml_mark_t& place, std::string_view problem) {
    throw JsonError(fmt::format("line {}: {}", place.line + 1, problem));
  }

  yaml_event_type_t advance() {
    yaml_event_delete(&event_);
    if (yaml_parser_parse(&parser_, &event_) == 0) {
      fail(parser_.problem_mark, parser_.problem == nullptr ? "not YAML" : parser_.problem);
    }
    return event_.type;
  }

  std::string_view scalar_text() const {
    return {reinterpret_cast<const char*>(event_.data.scalar.value), event_.data.scalar.length};
  }

  Json scalar() const {
    const std::string_view text = scalar_text();
    if (event_.data.scalar.style != YAML_PLAIN_SCALAR_STYLE) return text;
    if (text.empty() || text == "~" || text == "null") return nullptr;
    if (const std::string word = ascii_lower(text.substr(0, 6)); word == "true" || word == "false") {
      return word == "true";
    }
    const auto number = parse_number<std::int32_t>(text);
    return number ? Json(*number) : Json(text);
  }

  Json sequence(std::size_t depth) {
    Json items = Json::array();
    while (advance() != YAML_SEQUENCE_END_EVENT) items.push_back(node(depth + 1));
    return items;
  }

  Json mapping(std::size_t depth) {
    Json object = Json::object();
    while (advance() != YAML_MAPPING_END_EVENT) {
      if (event_.type != YAML_SCALAR_EVENT) fail(event_.start_mark, "a key is not text");
      const std::string key(scalar_text());
      if (object.contains(key)) fail(event_.start_mark, fmt::format("the key {} is repeated", key));
      advance();
      object[key] = node(depth + 1);
    }
    return object;
  }

  // Anchored values are kept as text, whose length is what a copy costs.
  void spend(const std::string& copy) {
    copied_bytes_ += copy.size();
    if (copied_bytes_ > 1'000'000) fail(event_.start_mark, "anchors and aliases expand to more than 1 MB");
  }

  Json alias() {
    const auto anchor = anchors_.find(yaml_text(event_.data.alias.anchor));
    if (anchor == anchors_.end()) fail(event_.start_mark, "an alias has no anchor");
    spend(anchor->second);
    return parse_json(anchor->second);
  }

  Json node(std::size_t depth) {
    if (depth > k_max_json_depth) fail(event_.start_mark, "nested too deeply");
    if (event_.type == YAML_ALIAS_EVENT) return alias();
    // Every kind of node starts with its anchor.
    const std::string anchor(yaml_text(event_.data.scalar.anchor));
    Json value;
    if (event_.type == YAML_SCALAR_EVENT) {
      value = scalar();
    } else {
      value = event_.type == YAML_SEQUENCE_START_EVENT ? sequence(depth) : mapping(depth);
    }
    if (!anchor.empty()) spend(anchors_[anchor] = dump_json(value));
    return value;
  }

  yaml_parser_t parser_{};
  yaml_event_t event_{};
  std::map<std::string, std::string, std::less<>> anchors_;
  std::size_t copied_bytes_ = 0;
};

}  // namespace

Json parse_yaml(std::string_view text) { return YamlReader(text).last_document(); }

}  // namespace proofgate::base
