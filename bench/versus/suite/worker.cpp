#include "suite/worker.hpp"

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <system_error>

#include "kit/checker/exercise.hpp"
#include "kit/timing/python.hpp"
#include "workers/channel.hpp"

namespace lanefit::bench {
namespace {

constexpr int illegal_instruction = 128 + SIGILL;

std::vector<int> create_socket_pair() {
  std::vector<int> sockets(2);
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, sockets.data()) != 0) {
    throw std::system_error(errno, std::generic_category(), "socketpair");
  }
  // If the worker inherited the suite's end, it would never read end-of-file.
  fcntl(sockets[0], F_SETFD, FD_CLOEXEC);
  return sockets;
}

std::vector<std::string> make_environment(const Task& task) {
  std::vector<std::string> settings = kit::thread_limits(task.threads);
  // Idle threads would spin for a tenth of a second or more, during the next
  // worker's sample. These still keep them awake for about 3 ms.
  settings.insert(settings.end(),
                  {"OPENBLAS_THREAD_TIMEOUT=23", "KMP_BLOCKTIME=3",
                   "POLARS_MAX_THREADS=" + std::to_string(task.threads)});
  return settings;
}

}  // namespace

FileDescriptor::~FileDescriptor() {
  close(number_);
}

FileDescriptor create_temporary_file() {
  const std::string directory = std::filesystem::temp_directory_path();
  std::string path = directory + "/lanefit-bench-XXXXXX";
  const int file = mkstemp(path.data());
  if (file < 0) {
    throw std::system_error(errno, std::generic_category(),
                            "creating a temporary file in " + directory);
  }
  unlink(path.c_str());
  return FileDescriptor(file);
}

std::string get_last_line(const std::string& text) {
  const std::string lines = text.substr(0, text.find_last_not_of('\n') + 1);
  return lines.substr(lines.rfind('\n') + 1);
}

std::string describe_failure(const kit::ProcessResult& result) {
  if (result.status == illegal_instruction) {
    return "it was compiled for another CPU";
  }
  const int signal = result.status - 128;
  if (signal == SIGPROF || signal == SIGALRM) {
    return "it never finished, and was stopped; look for an infinite loop";
  }
  if (signal > 0 && signal < NSIG) {
    return std::string("it crashed: ") + strsignal(signal);
  }
  if (result.status == exercise::todo_status) {
    return "it is not written yet: it still calls todo()";
  }
  if (!result.output.empty()) return get_last_line(result.output);
  if (result.status == kit::spawn_failure_status)
    return "it is not installed";
  return "it ended with status " + std::to_string(result.status);
}

Worker::Worker(const std::vector<std::string>& program, const Task& task)
    : Worker(create_socket_pair()) {
  // A direct child would inherit this process's peak memory in ru_maxrss. A
  // shell's child inherits only the shell's.
  std::vector<std::string> command{"/bin/sh", "-c", "\"$@\"; exit $?", "sh"};
  command.insert(command.end(), program.begin(), program.end());
  command.push_back(std::to_string(worker_socket_.number()));
  for (const std::string& argument : serialize_task(task)) {
    command.push_back(argument);
  }
  const kit::ProcessOptions options{.out = kit::Stream::capture,
                                    .err = kit::Stream::capture,
                                    .environment = make_environment(task)};
  process_ = std::async(std::launch::async, [this, command, options] {
    kit::ProcessResult result{.status = 1};
    try {
      result = kit::run_process(command, options);
    } catch (const std::exception& error) {
      result.output = error.what();
    }
    shutdown(worker_socket_.number(), SHUT_WR);  // unblocks `receive_reply`
    return result;
  });
}

Worker::~Worker() {
  shutdown(suite_socket_.number(), SHUT_RDWR);
}

std::vector<double> Worker::receive_reply() {
  if (auto message = receive_message(suite_socket_.number())) {
    return std::move(*message);
  }
  const kit::ProcessResult result = process_.get();
  if (result.status == illegal_instruction ||
      result.status == no_such_kernel) {
    throw UnsupportedError(describe_failure(result));
  }
  throw std::runtime_error(describe_failure(result));
}

kit::TimeSample Worker::time_calls(std::int64_t count) {
  send_message(suite_socket_.number(),
               std::array{static_cast<double>(count)});
  const std::vector<double> reply = receive_reply();
  return {reply.at(0), reply.at(1)};
}

}  // namespace lanefit::bench
