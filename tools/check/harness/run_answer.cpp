// run-answer DIRECTORY FUNCTION TARGET MODULE...
//
// Loads a learner's compiled file and calls it on each input in DIRECTORY,
// under AddressSanitizer. Each reply is saved at once, so after a crash the
// checker knows which input caused it.

#include <cxxabi.h>
#include <fcntl.h>
#include <sanitizer/common_interface_defs.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <fstream>

#include "lanefit/machine.hpp"
#include "tools/check/harness/call.hpp"
#include "tools/check/harness/limits.hpp"
#include "tools/check/harness/load.hpp"

namespace lanefit::checker {
namespace {

int open_log(const char* name) {
  return open(name, O_WRONLY | O_CREAT | O_TRUNC, 0644);
}

size_t get_log_offset(int log) {
  return static_cast<size_t>(lseek(log, 0, SEEK_CUR));
}

// Extracts and demangles the symbol at the end of a dlerror() message.
std::string parse_missing_symbol(const std::string& message) {
  if (message.find("symbol") == std::string::npos) return message;
  std::string symbol = message.substr(message.rfind(' ') + 1);
  if (symbol.starts_with("'_")) {  // as macOS writes it
    symbol = symbol.substr(2, symbol.size() - 3);
  }
  const char* demangled =
      abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr);
  return demangled != nullptr ? demangled : symbol;
}

int run_inputs(std::span<char*> modules, const char* function,
               int error_log) {
  void* module = load_modules(modules);
  if (module == nullptr) {
    dprintf(error_log, "%s", parse_missing_symbol(dlerror()).c_str());
    return not_loaded_status;
  }
  void* address = dlsym(module, function);
  if (address == nullptr) {
    return not_defined_status;
  }
  std::ifstream input_stream(inputs_file, std::ios::binary);
  Inputs inputs;
  transfer_value(input_stream, inputs);
  std::ofstream replies(replies_file, std::ios::binary);
  for (const Input& input : inputs) {
    Reply reply{.values = call_function(address, function, input),
                .output_offset = get_log_offset(STDOUT_FILENO),
                .error_offset = get_log_offset(error_log)};
    transfer_value(replies, reply);
    replies.flush();
  }
  return 0;
}

int run_with_logs(std::span<char*> modules, const char* function) {
  const int output_log = open_log(output_log_file);
  dup2(output_log, STDOUT_FILENO);
  dup2(output_log, STDERR_FILENO);
  std::setvbuf(stdout, nullptr, _IONBF, 0);  // a crash must lose no output
  const int error_log = open_log(error_log_file);
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the sanitizer's own convention
  void* const descriptor = reinterpret_cast<void*>(std::intptr_t{error_log});
  __sanitizer_set_report_fd(descriptor);
  set_resource_limits(max_cpu_seconds);
  try {
    return run_inputs(modules, function, error_log);
  } catch (const std::exception& error) {
    dprintf(error_log, "%s", error.what());
  } catch (...) {
    dprintf(error_log, "not a std::exception");
  }
  return threw_status;
}

}  // namespace
}  // namespace lanefit::checker

int main(int argc, char** argv) {
  if (argc < 5 || chdir(argv[1]) != 0) {
    std::fputs("usage: run-answer DIRECTORY FUNCTION TARGET MODULE...\n",
               stderr);
    return 2;
  }
  lanefit::set_simd_target(argv[3]);
  std::_Exit(
      lanefit::checker::run_with_logs({argv + 4, argv + argc}, argv[2]));
}
