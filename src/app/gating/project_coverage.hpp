#pragma once

#include "app/application.hpp"
#include "app/gating/policy_limits.hpp"

namespace proofgate::app {

// A receipt vouches for the projects that it ran, and for no other.

struct ShippedFolder {
  // Of a local repository.
  fs::path top;
  std::string commit;
  fs::path folder;
  // A package holds its own project. Any other shipment holds those below its folder too.
  bool is_package = false;
};

class ProjectCoverage {
 public:
  ProjectCoverage(const Application& application, const ShippedFolder& shipped, const base::Deadline& deadline);

  // Takes the commit's ordinary reports, the newest first, and what makes a verify command of some options.
  Objections objections(const std::vector<evidence::Report>& reports,
                        const std::function<std::string(const std::string&)>& verify_command) const;
  // Whether it passed in each project that ships and can be run.
  bool is_covered_by(const evidence::Report& report) const;

 private:
  struct Shipped {
    runner::KnownProject project;
    bool is_verifiable;
  };

  std::vector<Shipped> shipped_;
};

// For a shipment whose repository we cannot see.
Objections objections_to_a_part(const evidence::Report& pass);

}  // namespace proofgate::app
