// A page at each end of the data is made unreadable. Accessing one raises a
// signal, whose handler unprotects that page, protects the other, and counts.

#include "tools/check/harness/passes.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdint>

namespace lanefit::checker {
namespace {

constexpr std::array fault_signals{SIGSEGV, SIGBUS};  // Linux's and macOS's
const auto page_size = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));

std::array<char*, 2> end_pages;
std::array<struct sigaction, 2> previous_handlers;
volatile std::sig_atomic_t access_count = 0;

char* get_page_start(const void* address) {
  char* byte = const_cast<char*>(static_cast<const char*>(address));
  return byte - reinterpret_cast<std::uintptr_t>(byte) % page_size;
}

void unprotect_only(const char* readable_page) {
  for (char* page : end_pages) {
    mprotect(page, page_size,
             page == readable_page ? PROT_READ | PROT_WRITE : PROT_NONE);
  }
}

void stop_tracing() {
  for (std::size_t k = 0; k < 2; ++k) {
    mprotect(end_pages[k], page_size, PROT_READ | PROT_WRITE);
    sigaction(fault_signals[k], &previous_handlers[k], nullptr);
  }
}

void handle_page_fault(int /*signal*/, siginfo_t* fault, void* /*context*/) {
  const char* page = get_page_start(fault->si_addr);
  // A third access proves a second pass, and signals are slow.
  if ((page == end_pages[0] || page == end_pages[1]) && access_count < 3) {
    access_count = access_count + 1;
    unprotect_only(page);
  } else {
    stop_tracing();  // a real segfault now recurs, and is reported
  }
}

}  // namespace

bool detect_second_pass(Values data, const std::function<void()>& function) {
  end_pages = {get_page_start(&data.front()) + page_size,
               get_page_start(&data.back()) - page_size};
  struct sigaction action {};
  action.sa_sigaction = handle_page_fault;
  action.sa_flags = SA_SIGINFO;
  for (std::size_t k = 0; k < 2; ++k) {
    sigaction(fault_signals[k], &action, &previous_handlers[k]);
  }
  access_count = 0;
  unprotect_only(nullptr);
  function();
  stop_tracing();
  return access_count > 2;
}

}  // namespace lanefit::checker
