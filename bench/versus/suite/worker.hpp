// The suite's side of workers/channel.hpp.
#pragma once

#include <cstdint>
#include <future>
#include <stdexcept>
#include <string>
#include <vector>

#include "kit/program/process.hpp"
#include "kit/timing/sampler.hpp"
#include "workers/inputs.hpp"

namespace lanefit::bench {

// Owns a file descriptor.
class FileDescriptor {
 public:
  explicit FileDescriptor(int number) : number_(number) {}
  FileDescriptor(const FileDescriptor&) = delete;
  FileDescriptor& operator=(const FileDescriptor&) = delete;
  ~FileDescriptor();

  int number() const { return number_; }

 private:
  int number_;
};

// An unlinked temporary file, which the system removes however this process
// ends.
FileDescriptor create_temporary_file();

std::string get_last_line(const std::string& text);

// Why a process failed, in one line.
std::string describe_failure(const kit::ProcessResult& result);

// The worker was compiled for another CPU, or has no kernel for the job: the
// case is skipped, and does not count as a failure.
struct UnsupportedError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

class Worker {
 public:
  Worker(const std::vector<std::string>& program, const Task& task);
  ~Worker();  // waits for the process to end

  // These throw std::runtime_error, with the cause, if the process has ended.
  std::vector<double> receive_reply();
  kit::TimeSample time_calls(std::int64_t count);

 private:
  explicit Worker(const std::vector<int>& sockets)
      : suite_socket_(sockets[0]), worker_socket_(sockets[1]) {}

  FileDescriptor suite_socket_;
  FileDescriptor worker_socket_;
  std::future<kit::ProcessResult> process_;
};

}  // namespace lanefit::bench
