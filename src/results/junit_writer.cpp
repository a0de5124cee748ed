#include "results/junit_writer.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include "base/text.hpp"

namespace proofgate::results {
namespace {

std::string xml_escaped(std::string_view text) {
  // Printable, and yet no characters of XML.
  static const RE2 noncharacter(R"([\x{FFFE}\x{FFFF}])");
  std::string escaped = base::markup_escaped(base::printable(text), "<>&\"\t");
  if (escaped.contains("\xEF\xBF")) RE2::GlobalReplace(&escaped, noncharacter, "\uFFFD");
  return escaped;
}

std::string count_attributes(const evidence::TestCounts& counts) {
  return fmt::format(R"(tests="{}" failures="{}" errors="0" skipped="{}")", counts.ran() + counts.skipped,
                     counts.failed, counts.skipped);
}

}  // namespace

void JunitWriter::add(const TestResult& result) {
  if (file_ != result.file) {
    end_suite();
    file_ = result.file;
  }
  count(result.outcome, in_suite_);
  text_ += fmt::format(R"(    <testcase name="{}" classname="{}")", xml_escaped(result.name), xml_escaped(result.file));
  if (result.duration_ms) text_ += fmt::format(R"( time="{:.3f}")", static_cast<double>(*result.duration_ms) / 1000);
  if (result.outcome == Outcome::failed) {
    text_ += fmt::format("><failure message=\"{}\">{}</failure></testcase>\n",
                         xml_escaped(base::cut(result.message, "\n").first), xml_escaped(result.message));
  } else {
    text_ += result.outcome == Outcome::skipped ? "><skipped/></testcase>\n" : "/>\n";
  }
}

void JunitWriter::end_suite() {
  if (!file_) return;
  text_.insert(suite_start_, fmt::format("  <testsuite name=\"{0}\" file=\"{0}\" {1}>\n", xml_escaped(*file_),
                                         count_attributes(in_suite_)));
  text_ += "  </testsuite>\n";
  suite_start_ = text_.size();
  total_ += std::exchange(in_suite_, {});
}

std::string JunitWriter::finish(std::string_view title) {
  end_suite();
  text_.insert(0, fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"{}\" {}>\n",
                              xml_escaped(title), count_attributes(total_)));
  return std::move(text_.append("</testsuites>\n"));
}

}  // namespace proofgate::results
