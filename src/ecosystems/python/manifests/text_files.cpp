#include "ecosystems/python/manifests/text_files.hpp"

#include "base/text.hpp"
#include "config/toml_document.hpp"
#include "evidence/reason.hpp"

namespace proofgate::ecosystems::python {

std::string plain_text(std::string_view bytes) {
  std::string text;
  if (const bool is_little_endian = bytes.starts_with("\xff\xfe"); is_little_endian || bytes.starts_with("\xfe\xff")) {
    for (std::size_t at = 2; at + 1 < bytes.size(); at += 2) {
      const char low = bytes[is_little_endian ? at : at + 1];
      const bool is_ascii = bytes[is_little_endian ? at + 1 : at] == 0 && static_cast<unsigned char>(low) < 0x80;
      text.push_back(is_ascii ? low : '?');
    }
  } else {
    text = base::without_bom(bytes);
  }
  std::erase(text, '\r');
  return text;
}

Json read_ini(std::string_view text) {
  Json sections = Json::object();
  Json* section = nullptr;
  std::string* value = nullptr;
  std::size_t key_indent = 0;
  for (const std::string_view whole : base::split(text, '\n')) {
    const std::string_view line = base::trim(whole);
    if (line.empty() || line.starts_with('#') || line.starts_with(';')) continue;
    const std::size_t indent = whole.find_first_not_of(" \t");
    if (value != nullptr && indent > key_indent) {
      value->append("\n").append(line);
    } else if (line.starts_with('[')) {
      section = &(sections[std::string(base::cut(line.substr(1), "]").first)] = Json::object());
      value = nullptr;
    } else if (const std::size_t end = line.find_first_of("=:"); section != nullptr && end != std::string_view::npos) {
      Json& stored = (*section)[base::ascii_lower(base::trim(line.substr(0, end)))] = base::trim(line.substr(end + 1));
      value = stored.get_ptr<std::string*>();
      key_indent = indent;
    }
  }
  return sections;
}

Json read_toml(std::string_view bytes, const std::string& path) {
  try {
    return config::toml_as_json(plain_text(bytes), path);
  } catch (const base::UsageError& mistake) {
    throw evidence::Inconclusive(
        path.ends_with(".lock") ? evidence::Reason::damaged_lockfile : evidence::Reason::no_supported_skill,
        "{} Mend it and commit it.", mistake.what());
  }
}

Json toml_or_null(std::string_view bytes) {
  try {
    return read_toml(bytes, "");
  } catch (const evidence::Inconclusive&) {
    return {};
  }
}

std::string text_on_disk(const fs::path& file) {
  try {
    std::error_code unreadable;
    return is_regular_file(file, unreadable) ? plain_text(base::read_file(file, base::k_mib)) : "";
  } catch (const base::Error&) {
    return "";
  }
}

const Json& value_at(const Json& document, std::string_view dotted_key) {
  const Json* value = &document;
  for (const std::string_view name : base::split(dotted_key, '.')) value = &base::member(*value, name);
  return *value;
}

void TextFiles::load(std::vector<std::string> paths) {
  std::erase_if(paths, [&](const std::string& path) { return !texts_.try_emplace(path).second; });
  for (const auto& [path, bytes] : tree_.read_all(paths)) texts_[path] = plain_text(bytes);
}

const std::string& TextFiles::text(const std::string& path) {
  load({path});
  return texts_.at(path);
}

}  // namespace proofgate::ecosystems::python
