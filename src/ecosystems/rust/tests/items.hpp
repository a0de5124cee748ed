#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace proofgate::ecosystems::rust {

// A declaration in Rust source, such as a function or a module. Its views point into that source.
struct Item {
  // Such as `add()`, `tests`, `struct Point` or `impl Display for Point`. No two in one body share it.
  std::string name;
  // With its attributes and doc comments.
  std::string_view text;
  // From the first doc comment to the last. Where there is none, it is empty and stands where they would.
  std::string_view docs;
  // Without comments, and without the items in its body.
  std::vector<std::string_view> tokens;
  // It exists only for tests.
  bool is_test = false;
  // Of `mod NAME;`: the path that its attribute gives, or else its name.
  std::string module_file;

  // These are of a file, or of a module, a trait or an impl with a body.
  bool has_body = false;
  std::string_view body;
  std::string_view inner_docs;
  std::vector<Item> items;
};

// The whole file, as an item with no name. It takes any text.
Item read_items(std::string_view source);

// The examples in doc comments that rustdoc tests, each with its opening fence.
std::vector<std::string> doc_examples(std::string_view docs);

}  // namespace proofgate::ecosystems::rust
