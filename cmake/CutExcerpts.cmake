# Run by embed_excerpts. Writes `output`, a C++ table of every region of
# `files` that lies between the comment lines [name] and [/name].

set(entries "")
foreach(file IN LISTS files)
  file(READ ${file} text)
  string(PREPEND text "\n")
  cmake_path(RELATIVE_PATH file BASE_DIRECTORY ${root} OUTPUT_VARIABLE path)
  while(text MATCHES "\n *// \\[([A-Za-z0-9_-]+)\\](\n.*)")
    set(name ${CMAKE_MATCH_1})
    set(text "${CMAKE_MATCH_2}")
    string(FIND "${text}" "// [/${name}]" end)
    if(end EQUAL -1)
      message(FATAL_ERROR "${path}: the region [${name}] is never closed")
    endif()
    string(SUBSTRING "${text}" 0 ${end} code)
    # The markers of regions inside this one are not part of its code.
    string(REGEX REPLACE "\n *// \\[/?[A-Za-z0-9_-]+\\]" "" code "${code}")
    string(APPEND entries
      "{\"${name}\", \"${path}\", R\"excerpt(${code})excerpt\"},\n")
  endwhile()
endforeach()

file(WRITE ${output} "#include \"kit/page/excerpts.hpp\"
namespace lanefit::kit::page {
std::vector<Excerpt> get_${scope}_excerpts() { return {
${entries}}; }
}
")
