# Writes `output`, which defines get_embedded_files() as the text of `files`.

set(entries "")
foreach(file IN LISTS files)
  file(READ ${file} text)
  cmake_path(RELATIVE_PATH file BASE_DIRECTORY ${root} OUTPUT_VARIABLE path)
  if(path MATCHES "^lessons/exercises/")
    # Only the task, which is the opening comment.
    string(REGEX MATCH "^(//[^\n]*\n)+" text "${text}\n")
  endif()
  string(APPEND entries "{\"${path}\", R\"embedded(${text})embedded\"},\n")
endforeach()

file(WRITE ${output} "#include \"tools/book/sources.hpp\"
namespace lanefit::book {
const std::map<std::string, std::string_view>& get_embedded_files() {
  static const std::map<std::string, std::string_view> files{\n${entries}};
  return files;
}
}
")
