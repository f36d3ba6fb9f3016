#include "kit/timing/hardware.hpp"

#include <benchmark/benchmark.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/utsname.h>
#include <unistd.h>

#ifdef __APPLE__
#include <sys/sysctl.h>
#endif

#include <algorithm>

#include "kit/program/files.hpp"
#include "kit/text/text.hpp"

namespace lanefit::kit {
namespace {

std::string cpu_name() {
#ifdef __APPLE__
  char brand[256];
  std::size_t size = sizeof brand;
  if (!sysctlbyname("machdep.cpu.brand_string", brand, &size, nullptr, 0)) {
    return brand;
  }
#endif
  for (const std::string& line :
       split_lines(read_file("/proc/cpuinfo").value_or(""))) {
    const std::size_t colon = line.find(": ");
    if (line.starts_with("model name") && colon != std::string::npos) {
      return line.substr(colon + 2);
    }
  }
  utsname system{};
  uname(&system);
  return system.machine;
}

std::size_t sysctl_number([[maybe_unused]] const std::string& name) {
  std::size_t value = 0;  // little-endian, so a 32-bit answer fits as well
#ifdef __APPLE__
  std::size_t size = sizeof value;
  sysctlbyname(name.c_str(), &value, &size, nullptr, 0);
#endif
  return value;
}

// On Apple Silicon the first call prints errors about the clock rate, which
// no timing here depends on (google/benchmark#1310).
const benchmark::CPUInfo& cpu_info_in_silence() {
  const int errors = dup(STDERR_FILENO);
  const int nowhere = open("/dev/null", O_WRONLY);
  dup2(nowhere, STDERR_FILENO);
  const auto& info = benchmark::CPUInfo::Get();
  dup2(errors, STDERR_FILENO);
  close(nowhere);
  close(errors);
  return info;
}

Hardware inspect() {
  const auto& info = cpu_info_in_silence();
  Hardware found{.cpu = cpu_name(),
                 .cores = std::max(info.num_cpus, 1),
                 .hertz = info.cycles_per_second,
                 .caches = performance_core_caches(sysctl_number)};
  // On such a Mac, Google Benchmark describes the efficiency cores.
  if (!found.caches.empty()) return found;
  for (const auto& cache : info.caches) {
    if (cache.type == "Instruction" || cache.size <= 0) continue;
    found.caches.push_back({.level = cache.level,
                            .bytes = static_cast<std::size_t>(cache.size),
                            .shared_by = cache.num_sharing});
  }
  std::sort(found.caches.begin(), found.caches.end(),
            [](const Cache& a, const Cache& b) { return a.level < b.level; });
  return found;
}

}  // namespace

const Hardware& hardware() {
  static const Hardware found = inspect();
  return found;
}

std::vector<Cache> performance_core_caches(
    const std::function<std::size_t(const std::string&)>& sysctl) {
  const auto read = [&](const std::string& name) {
    return sysctl("hw.perflevel0." + name);
  };
  const auto cores = [&](const std::string& name) {
    return static_cast<int>(read(name));
  };
  std::vector<Cache> caches{{1, read("l1dcachesize"), 0},
                            {2, read("l2cachesize"), cores("cpusperl2")},
                            {3, read("l3cachesize"), cores("cpusperl3")}};
  std::erase_if(caches, [](const Cache& cache) { return cache.bytes == 0; });
  return caches;
}

std::string describe_caches(const std::vector<Cache>& caches) {
  std::string text;
  for (const Cache& cache : caches) {
    const double kib = static_cast<double>(cache.bytes) / 1024;
    text += fmt::format("{}L{} {:g} {}", text.empty() ? "" : ", ",
                        cache.level, kib < 1024 ? kib : kib / 1024,
                        kib < 1024 ? "KiB" : "MiB");
  }
  return text.empty() ? "unknown" : text;
}

}  // namespace lanefit::kit
