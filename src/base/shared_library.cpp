#include "base/shared_library.hpp"

#include <dlfcn.h>

#include "base/error.hpp"

namespace proofgate::base {

SharedLibrary::SharedLibrary(std::initializer_list<const char*> files, std::string package)
    : package_(std::move(package)) {
  std::string first_failure;
  for (const char* file : files) {
    handle_ = dlopen(file, RTLD_NOW | RTLD_LOCAL);
    if (handle_ != nullptr) return;
    if (first_failure.empty()) first_failure = dlerror();
  }
  throw Error(fmt::format("cannot load {} ({}); install the package {}", *files.begin(), first_failure, package_));
}

void* SharedLibrary::address_of(const char* name) const {
  void* address = dlsym(handle_, name);
  if (address == nullptr) throw Error(fmt::format("{} lacks {}; install a later version", package_, name));
  return address;
}

}  // namespace proofgate::base
