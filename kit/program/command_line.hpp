// Options for every program of the course. CLI11 does the parsing, and is
// slow to compile, so only command_line.cpp includes it.
//
//   CommandLine options("lanefit check", "Checks your exercises.");
//   std::string name;
//   options.add_string("NAME", name, "The exercise to check");
//   return options.run(argc, argv, [&] { return check_exercise(name); });
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace lanefit::kit {

// A name such as "--target" declares an option, and one such as "FILE" a
// positional argument. Each variable holds its default and must outlive
// `run`.
class CommandLine {
 public:
  CommandLine(const std::string& program, const std::string& description);
  ~CommandLine();

  void add_flag(const std::string& name, bool& value,
                const std::string& help);
  void add_string(const std::string& name, std::string& value,
                  const std::string& help);
  void add_choice(const std::string& name, std::string& value,
                  const std::vector<std::string>& choices,
                  const std::string& help);
  // An option that may be repeated, or all remaining positional arguments.
  void add_list(const std::string& name, std::vector<std::string>& values,
                const std::string& help);
  // The same, where "a,b" also counts as two values.
  void add_comma_list(const std::string& name,
                      std::vector<std::string>& values,
                      const std::string& help);
  // An option that takes every value up to the next option.
  void add_variadic(const std::string& name, const std::string& placeholder,
                    std::vector<std::string>& values,
                    const std::string& help);
  // A finite number above zero.
  void add_positive(const std::string& name, double& value,
                    const std::string& help);
  // A number from `minimum` to `maximum`.
  void add_number(const std::string& name, double& value, double minimum,
                  double maximum, const std::string& help);
  // An integer from `minimum` to `maximum`; 1e6 counts as one.
  void add_count(const std::string& name, std::size_t& value,
                 std::size_t minimum, std::size_t maximum,
                 const std::string& help);
  // Any other value. `parse` throws std::invalid_argument to reject it.
  void add_option(const std::string& name, const std::string& placeholder,
                  const std::function<void(const std::string&)>& parse,
                  const std::string& help);

  // Stops parsing at the first positional argument, and keeps it and all that
  // follows, to forward to another program.
  void collect_remaining(std::vector<std::string>& arguments);

  void set_footer(const std::string& text);      // ends the --help page
  bool is_given(const std::string& name) const;  // once `run` has parsed

  // Parses, then returns what `body` returns. --help gives 0. Bad usage, or
  // an exception from `body`, gives one line on standard error and 2.
  int run(int argc, const char* const* argv,
          const std::function<int()>& body);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// `text` as an integer from `minimum` to `maximum`, or std::invalid_argument.
std::size_t parse_count(const std::string& text, std::size_t minimum,
                        std::size_t maximum);

}  // namespace lanefit::kit
