#include "results/junit_reader.hpp"

#include <expat.h>

#include <exception>

#include "base/shared_library.hpp"
#include "base/text.hpp"

namespace proofgate::results {
namespace {

struct Expat {
  Expat() {
    const base::SharedLibrary library("libexpat.so.1", "libexpat1");
    library.bind(create, "XML_ParserCreate");
    library.bind(destroy, "XML_ParserFree");
    library.bind(set_user_data, "XML_SetUserData");
    library.bind(on_elements, "XML_SetElementHandler");
    library.bind(on_text, "XML_SetCharacterDataHandler");
    library.bind(on_doctype, "XML_SetStartDoctypeDeclHandler");
    library.bind(parse, "XML_Parse");
    library.bind(stop, "XML_StopParser");
    library.bind(error_code, "XML_GetErrorCode");
    library.bind(error_text, "XML_ErrorString");
    library.bind(line_number, "XML_GetCurrentLineNumber");
  }

  decltype(&XML_ParserCreate) create{};
  decltype(&XML_ParserFree) destroy{};
  decltype(&XML_SetUserData) set_user_data{};
  decltype(&XML_SetElementHandler) on_elements{};
  decltype(&XML_SetCharacterDataHandler) on_text{};
  decltype(&XML_SetStartDoctypeDeclHandler) on_doctype{};
  decltype(&XML_Parse) parse{};
  decltype(&XML_StopParser) stop{};
  decltype(&XML_GetErrorCode) error_code{};
  decltype(&XML_ErrorString) error_text{};
  // Later headers deprecate it for a function that older libraries lack.
  XML_Size (*line_number)(XML_Parser){};
};

const Expat& expat() {
  static const Expat loaded;
  return loaded;
}

std::string_view xml_attribute(const char** attributes, std::string_view name) {
  for (; *attributes != nullptr; attributes += 2) {
    if (attributes[0] == name) return attributes[1];
  }
  return {};
}

// Follows the elements, and makes a result of each testcase.
class JunitDocument {
 public:
  explicit JunitDocument(Sink sink) : sink_(std::move(sink)) {}

  void start(std::string_view element, const char** attributes) {
    if (++depth_ > k_max_nesting) throw UnreadableReport("its elements are nested too deeply");
    if (depth_ == 1 && element != "testsuites" && element != "testsuite")
      throw UnreadableReport("its root is neither testsuites nor testsuite");
    if (test_) {
      start_inside_test(element, attributes);
    } else if (element == "testsuite") {
      const std::string_view file = xml_attribute(attributes, "file");
      suites_.push_back({std::string(xml_attribute(attributes, "name")),
                         file.empty() && !suites_.empty() ? suites_.back().file : std::string(file)});
    } else if (element == "testcase") {
      start_test(attributes);
    }
  }

  void add_text(std::string_view text) {
    if (is_in_failure_) append_to_message(details_, text);
  }

  void end(std::string_view element) {
    is_in_failure_ = false;
    if (test_ && depth_ == test_depth_) {
      end_test();
    } else if (!test_ && element == "testsuite") {
      suites_.pop_back();
    }
    --depth_;
  }

 private:
  struct Suite {
    std::string name;
    std::string file;
  };

  // Writers repeat the file, the suite or the whole name as the class, so a part that says nothing new is left out.
  std::string full_name(std::string_view class_name, std::string_view own, std::string_view file) const {
    std::string name;
    const auto add = [&](std::string_view part) {
      if (part != file && part != own) append_to_name(name, part);
    };
    for (const Suite& suite : suites_) add(suite.name);
    // Bun's class is the suites again, the innermost first, and its older releases escape the signs between them twice.
    const std::string_view innermost = base::cut(base::cut(class_name, " > ").first, " &gt; ").first;
    const auto is_its_suite = [&](const Suite& suite) { return suite.name == class_name || suite.name == innermost; };
    if (std::ranges::none_of(suites_, is_its_suite)) add(class_name);
    append_to_name(name, own);
    return name;
  }

  void start_test(const char** attributes) {
    std::string_view file = xml_attribute(attributes, "file");
    if (file.empty() && !suites_.empty()) file = suites_.back().file;
    const double seconds = base::parse_number<double>(xml_attribute(attributes, "time")).value_or(-1);
    const std::string_view status = xml_attribute(attributes, "status");
    test_ = {.name = full_name(xml_attribute(attributes, "classname"), xml_attribute(attributes, "name"), file),
             .file = std::string(file),
             .outcome = status == "notrun" || status == "disabled" ? Outcome::skipped : Outcome::passed,
             .duration_ms = whole_milliseconds(seconds * 1000)};
    test_depth_ = depth_;
    is_todo_ = false;
    details_.clear();
  }

  // Surefire's flakyFailure and rerunFailure tell of earlier attempts, and decide nothing.
  void start_inside_test(std::string_view element, const char** attributes) {
    if (element == "skipped") {
      is_todo_ = xml_attribute(attributes, "type") == "todo";
      if (test_->outcome == Outcome::passed) test_->outcome = Outcome::skipped;
    } else if (element == "failure" || element == "error") {
      test_->outcome = Outcome::failed;
      is_in_failure_ = true;
      if (test_->message.empty()) append_to_message(test_->message, xml_attribute(attributes, "message"));
    }
  }

  void end_test() {
    TestResult result = std::exchange(test_, std::nullopt).value();
    const std::string_view details = base::trim(details_);
    if (details.contains(result.message)) result.message.clear();
    result.message = std::string(base::trim(fmt::format("{}\n{}", result.message, details)));
    if (is_todo_) result = {result.name, result.file, Outcome::skipped, result.duration_ms};
    sink_(std::move(result));
  }

  Sink sink_;
  std::size_t depth_ = 0;
  std::vector<Suite> suites_;
  std::optional<TestResult> test_;
  std::size_t test_depth_ = 0;
  bool is_todo_ = false;
  bool is_in_failure_ = false;
  std::string details_;
};

class JunitReader final : public ReportReader {
 public:
  explicit JunitReader(Sink sink) : document_(std::move(sink)), parser_(expat().create(nullptr), expat().destroy) {
    if (!parser_) throw std::bad_alloc();
    expat().set_user_data(parser_.get(), this);
    expat().on_elements(
        parser_.get(),
        [](void* self, const char* name, const char** attributes) {
          handle(self, [&](JunitDocument& document) { document.start(name, attributes); });
        },
        [](void* self, const char* name) { handle(self, [&](JunitDocument& document) { document.end(name); }); });
    expat().on_text(parser_.get(), [](void* self, const char* text, int length) {
      handle(self, [&](JunitDocument& document) { document.add_text({text, static_cast<std::size_t>(length)}); });
    });
    expat().on_doctype(parser_.get(), [](void* self, const char*, const char*, const char*, int) {
      handle(self, [](JunitDocument&) { throw UnreadableReport("it has a document type"); });
    });
  }

  void feed(std::string_view bytes) override {
    // expat keeps a tag or a comment whole until it ends.
    constexpr std::size_t k_max_token_bytes = 4 << 20;
    constexpr std::size_t k_piece_bytes = 64 << 10;
    for (std::size_t at = 0; at < bytes.size(); at += k_piece_bytes) {
      const std::string_view piece = bytes.substr(at, k_piece_bytes);
      bytes_since_event_ += piece.size();
      if (bytes_since_event_ > k_max_token_bytes) throw UnreadableReport("one of its tags has more than 4 MiB");
      parse(piece, false);
    }
  }

  void finish() override { parse("", true); }

 private:
  // No exception may pass through expat's frames.
  template <typename Event>
  static void handle(void* self, const Event& event) noexcept {
    auto& reader = *static_cast<JunitReader*>(self);
    if (reader.failure_) return;
    reader.bytes_since_event_ = 0;
    try {
      event(reader.document_);
    } catch (...) {
      reader.failure_ = std::current_exception();
      expat().stop(reader.parser_.get(), XML_FALSE);
    }
  }

  void parse(std::string_view bytes, bool is_last) {
    const auto status = expat().parse(parser_.get(), bytes.data(), static_cast<int>(bytes.size()), is_last ? 1 : 0);
    if (failure_) std::rethrow_exception(failure_);
    if (status == XML_STATUS_OK) return;
    throw UnreadableReport(fmt::format("line {} is not XML: {}", expat().line_number(parser_.get()),
                                       expat().error_text(expat().error_code(parser_.get()))));
  }

  JunitDocument document_;
  std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser_;
  std::exception_ptr failure_;
  std::size_t bytes_since_event_ = 0;
};

}  // namespace

std::unique_ptr<ReportReader> make_junit_reader(Sink sink) { return std::make_unique<JunitReader>(std::move(sink)); }

}  // namespace proofgate::results
