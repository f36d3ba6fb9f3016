#include "tools/book/symbols.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "kit/program/process.hpp"
#include "kit/text/text.hpp"
#include "tools/book/markdown.hpp"
#include "tools/book/sources.hpp"

namespace lanefit::book {
namespace {

// Drops unnamed and per-target namespaces. A kernel then counts as the first
// overload of its dispatch stub, so their name links to the kernel.
std::string normalize_scope(std::string_view scope) {
  return replace_matches(fmt::format("::{}::", scope),
                         R"(::(__anon\w+|HWY_NAMESPACE|)(?=::))",
                         [](const Match&) { return ""; });
}

}  // namespace

// macOS and Emacs have other programs called ctags.
std::string find_ctags() {
  for (const char* program : {"ctags-universal", "ctags"}) {
    const kit::ProcessResult version = kit::run_process(
        {program, "--version"},
        {.out = kit::Stream::capture, .err = kit::Stream::discard});
    if (version.output.starts_with("Universal Ctags")) return program;
  }
  throw std::runtime_error(
      "the book needs Universal Ctags, which is not on the PATH; install it "
      "with \"apt-get install universal-ctags\" or "
      "\"brew install universal-ctags\"");
}

void SymbolIndex::add_file(const std::string& path, const Site& site) {
  const std::string_view source = get_embedded_files().at(path);
  const auto [status, tags] =
      kit::run_process({ctags_, "--quiet", "--options=NONE", "--sort=no",
                        "--kinds-C++=cfglmnpstvxz", "-x",
                        "--_xformat=%K,%n,%{scopeKind},%{scope},%N",
                        site.stage_file("source.cpp", source)},
                       {.out = kit::Stream::capture});
  if (status != 0) throw std::runtime_error("ctags failed on " + path);

  File& file = files_[path];
  for (const Match& directive :
       find_matches(source, R"(\nusing namespace (.*);)")) {
    file.used_namespaces.insert(normalize_scope(directive[1]));
  }
  file.symbols[0] = {.path = path, .scope = "::"};
  for (const Match& tag :
       find_matches(tags, R"((\w+),(\d+),(\w*),(.*?),(.*))")) {
    const std::string_view kind = tag[1];
    const std::string name(tag[5]);
    const bool is_definition = kind != "prototype" && kind != "externvar";
    const Symbol symbol{path,
                        std::stoul(std::string(tag[2])),
                        is_definition ? name : "",
                        normalize_scope(tag[4]),
                        tag[4].find("__anon") != std::string_view::npos,
                        kind == "function"};
    if (kind == "namespace") {
      file.symbols[symbol.line] = {
          path, symbol.line, "",
          normalize_scope(fmt::format("{}::{}", tag[4], name))};
    } else if (!tag[3].empty() && tag[3] != "namespace") {
      file.symbols.rbegin()->second.locals.insert(name);
    } else {
      file.symbols[symbol.line] = symbol;
      if (path.ends_with(".hpp")) header_names_.insert(symbol.scope + name);
      if (is_definition) definitions_[name].push_back(symbol);
    }
  }
}

// Prefers the referrer's own file, then the innermost namespace, then the
// first overload.
const SymbolIndex::Symbol* SymbolIndex::resolve_name(
    const Symbol& referrer, const std::string& qualifier,
    const std::string& name) const {
  if (!definitions_.contains(name)) return nullptr;
  if (qualifier.empty() && referrer.locals.contains(name)) return nullptr;
  const auto get_rank = [&](const Symbol& symbol) {
    return std::pair(symbol.path == referrer.path, symbol.scope.size());
  };
  const Symbol* best = nullptr;
  for (const Symbol& symbol : definitions_.at(name)) {
    if (!symbol.scope.ends_with("::" + qualifier)) continue;
    const std::string outer =
        symbol.scope.substr(0, symbol.scope.size() - qualifier.size());
    bool is_in_scope = referrer.scope.starts_with(outer);
    for (const std::string& used : files_.at(referrer.path).used_namespaces) {
      is_in_scope |= outer.ends_with(used);
    }
    const bool is_declared =
        symbol.path == referrer.path ||
        (!symbol.is_internal && header_names_.contains(symbol.scope + name));
    if (is_in_scope && is_declared &&
        (best == nullptr || get_rank(symbol) > get_rank(*best))) {
      best = &symbol;
    }
  }
  return best;
}

std::string SymbolIndex::format_links(const std::string& path) const {
  // Groups: an included path; a qualifier, a name and a following operator.
  // Comments, literals and members match only so that they are skipped.
  constexpr const char* token_pattern =
      R"re(#include "(.*)"|^#.*|//.*|"(?:\\.|[^"])*"|'\\?.'|(?:\.|->|::)\w+|)re"
      R"(((?:\w+::)*)(\w+)( [-+*/&=<>])?)";
  std::string links;
  std::size_t line = 0;
  for (const std::string& text :
       kit::split_lines(get_embedded_files().at(path))) {
    const Symbol& referrer =
        std::prev(files_.at(path).symbols.upper_bound(++line))->second;
    const auto add_link = [&](std::string_view token,
                              const std::string& url) {
      links += fmt::format("{},{},{},{} ", line, token.data() - text.data(),
                           token.size(), url);
    };
    for (const Match& token : find_matches(text, token_pattern)) {
      for (const char* directory : {"", "kernels/", "kernels/include/"}) {
        const std::string header = directory + std::string(token[1]);
        if (files_.contains(header)) {
          add_link(token[1], get_source_url(header));
        }
      }
      const std::string qualifier(token[2]);
      const std::string name(token[3]);
      if (line == referrer.line && name == referrer.defined_name &&
          !name.empty() && qualifier.empty()) {
        add_link(token[3], "");
      } else if (const Symbol* target =
                     resolve_name(referrer, qualifier, name)) {
        // An operand is a local variable that ctags missed, not a function.
        if (target->is_function && !token[4].empty()) continue;
        add_link(token[3], get_source_url(target->path, target->line));
      }
    }
  }
  return links;
}

}  // namespace lanefit::book
