#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/child.hpp"
#include "sandbox/cgroup.hpp"
#include "sandbox/layout.hpp"

namespace proofgate::sandbox {

// The mounts and the network that a sandbox's jobs share. Only our descriptors keep them alive, so they vanish
// with this process however it ends. In them, /tmp is the scratch file system:
//   mounts/N   the layout's Nth mount
//   root       the jobs' root folder: empty, or an overlay on the work source
//   root/work  a folder in that; or the work source itself
class Namespaces {
 public:
  Namespaces(const Layout& layout, const Limits& limits);

  // The scratch file system, as this process reaches it.
  fs::path scratch() const { return scratch_.path(); }
  // Bound to port 53 of the jobs' loopback.
  int resolver_socket() const { return resolver_.get(); }
  // Listens there on k_gateway_port, if the layout asks for that.
  int gateway_socket() const { return gateway_.get(); }

  // Starts a program there, without privileges, as the first process of a process namespace: when it ends or is
  // killed, nothing that it started is left. It is killed when the calling thread ends.
  pid_t spawn(const std::vector<std::string>& arguments, std::vector<int> descriptors, const Cgroup* cgroup) const;

 private:
  Limits limits_;
  base::Fd user_;
  base::Fd mounts_;
  base::Fd network_;
  base::Fd scratch_;
  base::Fd resolver_;
  base::Fd gateway_;
};

}  // namespace proofgate::sandbox
