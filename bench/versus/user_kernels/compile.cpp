#include "user_kernels/compile.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <regex>
#include <set>
#include <stdexcept>

#include "kit/program/process.hpp"
#include "kit/text/text.hpp"
#include "lanefit/machine.hpp"
#include "lanefit/plain.hpp"
#include "tools/check/builder.hpp"

namespace lanefit::bench {
namespace {

namespace fs = std::filesystem;

// The exercise's gradient returns no cost.
Verifier make_gradient_verifier(const Inputs& in) {
  Answer expected = flatten_result(plain::gradient(in.x, in.y, in.model));
  expected.pop_back();
  return make_tolerance_verifier(expected);
}

// The name under which Highway's scaffolding includes the file again.
std::string find_include_name(const std::string& source) {
  for (const std::string& line : kit::split_lines(source)) {
    static const std::regex setting(
        R"re(^#define +HWY_TARGET_INCLUDE +"([\w.-]+)")re");
    if (std::smatch match; std::regex_search(line, match, setting))
      return match[1];
  }
  return "";
}

std::string compile_module(const checker::ExerciseBuilder& builder,
                           const fs::path& file,
                           const std::string& include_name) {
  const std::string stem = file.stem();
  std::vector<std::string> flags{"-include",
                                 "bench/versus/user_kernels/prelude.hpp"};
  if (!include_name.empty()) {
    // A copy of an exercise still includes it by its old name. That must lead
    // to the copy, or most targets would compile the original.
    const fs::path directory = builder.get_work_directory(stem) + "/alias";
    fs::remove_all(directory);
    fs::create_directories(directory);
    fs::create_symlink(fs::absolute(file), directory / include_name);
    flags.insert(flags.end(), {"-iquote", directory});
  }
  const checker::Module module =
      builder.compile_answer(stem, checker::BuildMode::optimized, flags);
  if (module.compiled) return module.path;
  for (const std::string& line : kit::split_lines(module.messages)) {
    fmt::print(stderr, "{}\n", kit::make_printable(line));
  }
  throw std::invalid_argument(file.string() +
                              " does not compile; the reason is above");
}

UserKernel compile_user_kernel(const fs::path& file, const Job& job) {
  const auto source =
      fs::is_regular_file(file) ? kit::read_file(file) : std::nullopt;
  if (!source || file.extension() != ".cpp") {
    throw std::invalid_argument(fmt::format(
        "\"{}\" is not a .cpp file that can be read", file.string()));
  }
  const checker::ExerciseBuilder builder(fs::absolute(file).parent_path());
  const std::string include_name = find_include_name(*source);
  UserKernel kernel{
      .implementation = {.name = kit::make_printable(file.stem().string())},
      .whole_vectors_only = include_name == "10_simd_dot.cpp"};
  kernel.program = {kit::get_executable_directory() + "/workers/user_kernel",
                    simd_target(),
                    kernel.whole_vectors_only ? "whole" : "any"};
  if (job.name == "gradient") {
    kernel.implementation.reference = make_gradient_verifier;
    // As in the exercises, it may call the user's own dot product.
    const std::string earlier = builder.get_answer_path("12_accumulators");
    if (source->find("simd_dot(") != std::string::npos &&
        fs::exists(earlier)) {
      kernel.program.push_back(compile_module(builder, earlier, ""));
    }
  }
  kernel.program.insert(kernel.program.end(),
                        {compile_module(builder, file, include_name), "--"});
  return kernel;
}

}  // namespace

std::vector<UserKernel> compile_user_kernels(
    const std::vector<std::string>& files,
    const std::vector<const Job*>& jobs) {
  if (files.empty()) return {};
  const Job& job = *jobs.front();
  if (jobs.size() != 1 || (job.name != "dot" && job.name != "gradient")) {
    throw std::invalid_argument(
        "--with takes one job before it, dot or gradient: bench dot --with "
        "FILE");
  }
  if (!kit::is_build_tree(kit::get_executable_directory() + "/..")) {
    throw std::invalid_argument(
        "--with compiles against the source: run ./learn bench in a "
        "checkout");
  }
  std::set<std::string> used_names;
  for (const Implementation& implementation :
       job.implementations(parse_shape("4"))) {
    used_names.insert(implementation.name);
  }
  std::vector<UserKernel> user_kernels;
  for (const std::string& file : files) {
    std::string& name =
        user_kernels.emplace_back(compile_user_kernel(file, job))
            .implementation.name;
    while (!used_names.insert(name).second) {
      name += "_2";
    }
  }
  return user_kernels;
}

}  // namespace lanefit::bench
