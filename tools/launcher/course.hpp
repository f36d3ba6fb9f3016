// Finds, lists and runs the lessons. An int is an exit status.
#pragma once

#include <string>
#include <string_view>

#include "kit/page/catalogue.hpp"
#include "tools/launcher/programs.hpp"

namespace lanefit::launcher {

// Takes "4", "04", "need_for_speed" or "04_need_for_speed". Otherwise it
// throws, and the message ends with `other_choices`.
const kit::CatalogueEntry& find_lesson(const std::string& name_or_number,
                                       std::string_view other_choices = "");

// Builds the lesson, and returns its command line.
Arguments prepare_lesson_command(const kit::CatalogueEntry& entry,
                                 const Arguments& arguments);

// A failed check does not stop the course, but it sets the exit status.
int run_course(const kit::CatalogueEntry& first, const Arguments& arguments);

// Offers to resume at the saved lesson; a non-interactive run starts at 01.
int resume_course(const Arguments& arguments);

int list_lessons(const Arguments& arguments);
int reset_progress(const Arguments& arguments);

}  // namespace lanefit::launcher
