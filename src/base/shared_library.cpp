#include "base/shared_library.hpp"

#include <dlfcn.h>

#include "base/error.hpp"

namespace proofgate::base {

SharedLibrary::SharedLibrary(const char* file, std::string package)
    : handle_(dlopen(file, RTLD_NOW | RTLD_LOCAL)), package_(std::move(package)) {
  if (handle_ == nullptr) {
    throw Error(fmt::format("cannot load {} ({}); install the package {}", file, dlerror(), package_));
  }
}

void* SharedLibrary::address_of(const char* name) const {
  void* address = dlsym(handle_, name);
  if (address == nullptr) throw Error(fmt::format("{} lacks {}; install a later version", package_, name));
  return address;
}

}  // namespace proofgate::base
