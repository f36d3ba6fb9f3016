#include "kit/timing/hardware.hpp"

#include <map>

#include "tests/support/catch.hpp"

using namespace lanefit::kit;

TEST_CASE("on Apple Silicon the caches are the performance cores'") {
  std::map<std::string, std::size_t> values{{"hw.l1dcachesize", 64 << 10},
                                            {"hw.l2cachesize", 4 << 20}};
  const auto sysctl = [&](const std::string& name) { return values[name]; };
  CHECK(performance_core_caches(sysctl).empty());

  values["hw.perflevel0.l1dcachesize"] = 128 << 10;
  values["hw.perflevel0.l2cachesize"] = 12 << 20;
  values["hw.perflevel0.cpusperl2"] = 4;
  const std::vector<Cache> caches = performance_core_caches(sysctl);
  REQUIRE(describe_caches(caches) == "L1 128 KiB, L2 12 MiB");
  CHECK(caches[1].shared_by == 4);
}
