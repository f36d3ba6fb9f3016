// Links from names and includes to their definitions, which Universal Ctags
// finds. Members and macros are not linked.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "tools/book/site.hpp"

namespace lanefit::book {

// The program's name. Throws if Universal Ctags is not on the PATH.
std::string find_ctags();

class SymbolIndex {
 public:
  void add_file(const std::string& path, const Site& site);

  // "line,column,length,url " for each link, as code.lua expects. Columns are
  // bytes from 0. The URL is empty where the name is being defined.
  std::string format_links(const std::string& path) const;

 private:
  // A declaration at namespace scope.
  struct Symbol {
    std::string path;
    std::size_t line = 0;
    std::string defined_name;  // empty unless it is a definition
    std::string scope;         // such as "::lanefit::plain::"
    bool is_internal = false;  // in an unnamed namespace
    bool is_function = false;
    std::set<std::string> locals;  // its parameters, variables and members
  };
  struct File {
    std::map<std::size_t, Symbol> symbols;  // by line
    std::set<std::string> used_namespaces;
  };

  const Symbol* resolve_name(const Symbol& referrer,
                             const std::string& qualifier,
                             const std::string& name) const;

  std::string ctags_ = find_ctags();
  std::map<std::string, File> files_;
  std::map<std::string, std::vector<Symbol>> definitions_;  // by name
  std::set<std::string> header_names_;                      // with scopes
};

}  // namespace lanefit::book
