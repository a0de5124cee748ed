#pragma once

#include <initializer_list>
#include <string>

namespace proofgate::base {

// A library that is loaded while the program runs, and stays loaded.
class SharedLibrary {
 public:
  // `package` is what the user is told to install.
  SharedLibrary(const char* file, std::string package) : SharedLibrary({file}, std::move(package)) {}
  // The first of the files that loads.
  SharedLibrary(std::initializer_list<const char*> files, std::string package);

  template <typename Function>
  void bind(Function& function, const char* name) const {
    function = reinterpret_cast<Function>(address_of(name));
  }

 private:
  void* address_of(const char* name) const;

  void* handle_ = nullptr;
  std::string package_;
};

}  // namespace proofgate::base
