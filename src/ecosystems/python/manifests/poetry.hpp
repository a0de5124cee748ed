#pragma once

#include "ecosystems/python/manifests/package.hpp"

// Poetry and Pipenv write dependencies as tables from names to constraints.

namespace proofgate::ecosystems::python {

// Adds what [tool.poetry] declares. False if that names no package and no dependency.
bool read_poetry_tables(Package& package);
void read_pipfile(const Json& pipfile, const Origin& origin, Package& package);

// Takes the `path`, `git` or `url` of a dependency's table, which uv's sources have too.
void read_source_table(const Json& table, const Origin& origin, Requirement& requirement);

}  // namespace proofgate::ecosystems::python
