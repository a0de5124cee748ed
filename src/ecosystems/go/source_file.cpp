#include "ecosystems/go/source_file.hpp"

#include <re2/re2.h>

#include "base/text.hpp"

namespace proofgate::ecosystems::go {
namespace {

// Words, strings and brackets, with comments and semicolons left out.
class HeadScanner {
 public:
  explicit HeadScanner(std::string_view code) : rest_(code) {}

  std::string_view rest() const { return rest_; }

  // Empty at the end.
  std::string_view next() {
    skip_blanks();
    if (rest_.empty()) return {};
    if (rest_[0] == '"' || rest_[0] == '`') return take(end_of(rest_.substr(0, 1), 1));
    return take(std::max<std::size_t>(1, rest_.find_first_of(" \t\r\n;()\"`/")));
  }

 private:
  std::size_t end_of(std::string_view closer, std::size_t from) const {
    const std::size_t at = rest_.find(closer, from);
    return at == std::string_view::npos ? rest_.size() : at + closer.size();
  }

  std::string_view take(std::size_t length) {
    const std::string_view taken = rest_.substr(0, length);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  void skip_blanks() {
    take(rest_.find_first_not_of(" \t\r\n;"));
    while (rest_.starts_with("//") || rest_.starts_with("/*")) {
      take(end_of(rest_[1] == '/' ? "\n" : "*/", 2));
      take(rest_.find_first_not_of(" \t\r\n;"));
    }
  }

  std::string_view rest_;
};

bool is_string_token(std::string_view token) { return token.size() > 1 && (token[0] == '"' || token[0] == '`'); }

void read_import_declaration(HeadScanner& scanner, FileHead& head) {
  std::string_view token = scanner.next();
  const bool is_block = token == "(";
  if (is_block) token = scanner.next();
  for (; !token.empty() && token != ")"; token = scanner.next()) {
    const std::string_view name = is_string_token(token) ? "" : std::exchange(token, scanner.next());
    if (!is_string_token(token)) return;
    head.imports.push_back({name, token.substr(1, token.size() - 2)});
    if (!is_block) return;
  }
}

}  // namespace

FileHead read_file_head(std::string_view code) {
  static const RE2 constraint(R"(//(?:go:build|\s*\+build)\s[\w\s!&|(),.]{1,1000})");
  code = base::without_bom(code);
  HeadScanner scanner(code);
  if (scanner.next() != "package" || scanner.next().empty()) return {.rest = code};
  FileHead head{.preamble = code.substr(0, code.size() - scanner.rest().size()), .rest = scanner.rest()};
  for (const std::string_view line : base::lines(head.preamble)) {
    if (line.contains("build") && RE2::FullMatch(line, constraint)) head.constraints.append(line) += '\n';
  }
  while (scanner.next() == "import") {
    read_import_declaration(scanner, head);
    head.rest = scanner.rest();
  }
  return head;
}

std::vector<std::string> test_functions_in(std::string_view code) {
  static const RE2 function(R"(\bfunc\s+((?:Test|Fuzz|Example|Benchmark)[\w\x80-\xff]*)\s*\()", RE2::Latin1);
  std::vector<std::string> names;
  re2::StringPiece rest(code.data(), code.size());
  for (std::string name; RE2::FindAndConsume(&rest, function, &name);) names.push_back(name);
  return names;
}

}  // namespace proofgate::ecosystems::go
