#pragma once

#include <dlfcn.h>

#include <span>

namespace lanefit::checker {

// Loads the modules in order, so that each can call those before it, and
// returns the last. Null if one fails, and then dlerror() says why.
inline void* load_modules(std::span<char*> paths) {
  void* module = nullptr;
  for (const char* path : paths) {
    module = dlopen(path, RTLD_NOW | RTLD_GLOBAL);
    if (module == nullptr) break;
  }
  return module;
}

}  // namespace lanefit::checker
