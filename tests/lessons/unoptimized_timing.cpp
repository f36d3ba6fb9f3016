#include <cstdio>

#include "kit/timing/measure.hpp"

int main() {
  std::printf("%g seconds\n",
              lanefit::kit::time_one([] { return 1; }).seconds);
}
