#pragma once

#include "hooks/transcripts/transcript.hpp"

// The files behind slash commands and skills, and how far their text is the user's word.
namespace proofgate::hooks {

// Each of the names, in the folder and in every one above it.
std::vector<fs::path> folders_above(const fs::path& folder, std::initializer_list<const char*> names);

// Every file below the folders that could define the command.
std::vector<fs::path> command_files(const std::vector<fs::path>& folders, std::string_view name);

// Of a command that the user ran by name. It grants if its file is known, and is either outside the project or as git
// has it. What the file pulls in from a program or another file can only forbid.
std::vector<app::Message> messages_of(const Expansion& expansion, const fs::path& folder,
                                      const base::Deadline& deadline);

}  // namespace proofgate::hooks
