// The protocol between the suite and a worker: length-prefixed arrays of
// doubles over a socket. serve.py implements it too.
//
//   worker: the answer of its first call
//   worker: that call's elapsed and processor seconds, and the bytes of
//           memory that it took
//   suite:  a number of calls
//   worker: their elapsed and processor seconds
//
// The last two repeat until the suite closes the socket.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "lanefit/matrix.hpp"

namespace lanefit::bench {

// The exit status of a worker that was given a job it does not know.
inline constexpr int no_such_kernel = 3;

// Throws std::system_error.
void write_bytes(int descriptor, std::span<const std::byte> bytes);

// False if the input ends first.
bool read_doubles(int descriptor, std::span<double> values);

void send_message(int socket, Values message);

// Empty once the other end is closed.
std::optional<std::vector<double>> receive_message(int socket);

}  // namespace lanefit::bench
