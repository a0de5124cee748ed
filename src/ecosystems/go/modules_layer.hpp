#pragma once

#include "ecosystems/go/workspace.hpp"
#include "supply/layer.hpp"
#include "supply/tool.hpp"

namespace proofgate::ecosystems::go {

// What every `go` in a sandbox gets, beside the skill's variables.
base::Environment go_variables();
// With the downloaded modules, read-only, if there are any.
void add_go(const supply::Tool& tool, const supply::Layer* modules, sandbox::Layout& layout);

void write_manifests(const Workspace& workspace, supply::LayerDraft& draft);

// Throws LOCKFILE_MISMATCH if this is Go's complaint that go.mod, go.sum and `vendor` do not agree.
void refuse_if_untidy(std::string_view complaint);

// The module cache, downloaded by a `go` that sees the manifests alone.
supply::Layer provide_modules(const Workspace& workspace, const supply::Tool& tool, const supply::Context& context);

// What a receipt says of them. Without a layer they are vendored.
evidence::Dependencies describe_modules(const Workspace& workspace, const supply::Layer* layer);

}  // namespace proofgate::ecosystems::go
