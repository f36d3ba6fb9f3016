// The functions of utf8proc that the SVG renderer calls. utf8proc is not
// packaged for WebAssembly, where the C library knows Unicode well enough.

#include <utf8proc.h>

#include <algorithm>
#include <clocale>
#include <cstdlib>
#include <cwchar>

namespace {

[[maybe_unused]] const char* const locale =
    std::setlocale(LC_CTYPE, "C.UTF-8");

}  // namespace

utf8proc_ssize_t utf8proc_iterate(const utf8proc_uint8_t* text,
                                  utf8proc_ssize_t size,
                                  utf8proc_int32_t* c) {
  wchar_t wide = 0;
  const int bytes =
      std::mbtowc(&wide, reinterpret_cast<const char*>(text), size);
  *c = wide;
  return bytes == 0 ? 1 : bytes;  // 0 stands for the null character
}

utf8proc_ssize_t utf8proc_encode_char(utf8proc_int32_t c,
                                      utf8proc_uint8_t* bytes) {
  return std::max(std::wctomb(reinterpret_cast<char*>(bytes), c), 0);
}

int utf8proc_charwidth(utf8proc_int32_t c) {
  return std::max(wcwidth(c), 0);
}

// Distinguishes only control characters from the rest.
utf8proc_category_t utf8proc_category(utf8proc_int32_t c) {
  return c < 0x20 || (0x7F <= c && c < 0xA0) ? UTF8PROC_CATEGORY_CC
                                             : UTF8PROC_CATEGORY_CN;
}
