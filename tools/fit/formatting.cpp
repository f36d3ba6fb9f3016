#include "tools/fit/formatting.hpp"

#include <algorithm>

#include "kit/text/text.hpp"
#include "tools/fit/table/message.hpp"

namespace lanefit::workflow {

using namespace kit;

std::string format_name(std::string_view text) {
  return escape_markup(table::quote_text(text));
}

std::string format_label(std::string_view text) {
  return escape_markup(truncate_text(make_printable(text), 120));
}

void write_warnings(Document& page, Warnings warnings) {
  std::transform(warnings.begin(), warnings.end(), warnings.begin(),
                 escape_markup);
  if (!warnings.empty()) page.bullets(warnings);
}

}  // namespace lanefit::workflow
