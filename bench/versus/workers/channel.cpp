#include "workers/channel.hpp"

#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

namespace lanefit::bench {

void write_bytes(int descriptor, std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor, bytes.data(), bytes.size());
    if (count < 0) {
      throw std::system_error(errno, std::generic_category(), "writing data");
    }
    bytes = bytes.subspan(static_cast<std::size_t>(count));
  }
}

bool read_doubles(int descriptor, std::span<double> values) {
  for (auto bytes = std::as_writable_bytes(values); !bytes.empty();) {
    const ssize_t count = read(descriptor, bytes.data(), bytes.size());
    if (count <= 0) return false;
    bytes = bytes.subspan(static_cast<std::size_t>(count));
  }
  return true;
}

void send_message(int socket, Values message) {
  const std::array length{static_cast<double>(message.size())};
  write_bytes(socket, std::as_bytes(Values(length)));
  write_bytes(socket, std::as_bytes(message));
}

std::optional<std::vector<double>> receive_message(int socket) {
  std::array<double, 1> length{};
  if (!read_doubles(socket, length)) return std::nullopt;
  std::vector<double> message(static_cast<std::size_t>(length[0]));
  if (!read_doubles(socket, message)) return std::nullopt;
  return message;
}

}  // namespace lanefit::bench
