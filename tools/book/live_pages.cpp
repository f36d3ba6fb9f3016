// What `--live` adds to the book. The modules' source is in live/.

#include <fmt/format.h>

#include <stdexcept>

#include "kit/program/files.hpp"
#include "kit/program/process.hpp"
#include "tools/book/pages.hpp"

namespace lanefit::book {

// Installs the toolchain if necessary.
void build_live_modules() {
  const std::string build_directory = kit::get_executable_directory() + "/..";
  if (!kit::is_build_tree(build_directory)) {
    throw std::invalid_argument(
        "--live compiles the source, which is not installed; run "
        "./learn book --live in the source directory");
  }
  const kit::FileLock lock(build_directory + "/build.lock");
  const kit::ProcessResult result = kit::run_process(
      {"cmake", "--build", build_directory, "--target", "live-modules"},
      {.out = kit::Stream::to_stderr});
  if (result.status != 0) {
    throw std::runtime_error(
        "the live book could not be built; the reason is above");
  }
}

void attach_live_module(Page& lesson, const Site& site) {
  const auto read_module_file = [](const std::string& name) {
    return kit::read_file(kit::get_executable_directory() +
                          "/../live/wasm/modules/" + name)
        .value_or("");
  };
  const std::string module = lesson.name + ".js";
  if (read_module_file(module).empty()) return;
  for (const char* name :
       {module.c_str(), "lanefit-live.js", "lanefit-live.css"}) {
    site.stage_file(name, read_module_file(name));
  }

  // A module may add a section, which follows the lesson's benchmark.
  std::string& text = lesson.markdown;
  const std::size_t heading = text.find("\n## The race\n");
  if (heading != std::string::npos) {
    text.insert(text.find("\n## ", heading + 1) + 1,
                read_module_file(lesson.name + ".md"));
  }
  text += fmt::format(R"(
<link rel="stylesheet" href="lanefit-live.css">
<script src="{}" defer></script>
<script src="lanefit-live.js" defer></script>
)",
                      module);
}

}  // namespace lanefit::book
