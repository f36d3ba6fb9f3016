#include <string>
#include <string_view>

#include "kit/text/text.hpp"

namespace lanefit::kit {
namespace {

struct Transliteration {
  std::u32string_view characters;  // any one of these
  std::string_view ascii;
};

constexpr Transliteration transliterations[] = {
    {U"α", "alpha"},     {U"β", "beta"},      {U"δ", "delta"},
    {U"ε", "epsilon"},   {U"θ", "theta"},     {U"κ", "kappa"},
    {U"λ", "lambda"},    {U"μ", "mu"},        {U"µ", "u"},
    {U"σ", "sigma"},     {U"π", "pi"},        {U"Σ∑", "sum "},
    {U"Δ∂", "d"},        {U"∇", "grad "},     {U"√", "sqrt "},
    {U"∞", "inf"},       {U"×", "x"},         {U"·•∙", "*"},
    {U"−–─━", "-"},      {U"—", "--"},        {U"÷", "/"},
    {U"±", "+/-"},       {U"≈", "~"},         {U"≠", "!="},
    {U"≤", "<="},        {U"≥", ">="},        {U"≪", "<<"},
    {U"≫", ">>"},        {U"→", "->"},        {U"←", "<-"},
    {U"↑", "^"},         {U"↓", "v"},         {U"…⋯", "..."},
    {U"½", "1/2"},       {U"ŷ", "y_hat"},     {U"ȳ", "y_bar"},
    {U"‖", "||"},        {U"‘’′", "'"},       {U"“”", "\""},
    {U"✓", "ok"},        {U"✗", "FAILED"},    {U"│┃", "|"},
    {U"█▓▒░■", "#"},     {U"\u00A0", " "},    {U"°", " deg"},
    {U"\u0302", "_hat"}, {U"\u0304", "_bar"}, {U"┌┐└┘├┤┬┴┼", "+"}};

// Superscripts or subscripts. A run of them shares one prefix: x^10.
struct Script {
  char prefix;
  std::u32string_view characters;
  std::string_view ascii;
};

constexpr Script scripts[] = {
    {'^', U"⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁱⁿᵀᵏᵐᵈ", "0123456789+-()inTkmd"},
    {'_', U"₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₘₙ", "0123456789+-ijkmn"}};

// `script` is the prefix of the run that the last character belonged to.
std::string transliterate_character(char32_t c, char& script) {
  for (const auto& [prefix, characters, ascii] : scripts) {
    const std::size_t index = characters.find(c);
    if (index == std::u32string_view::npos) continue;
    if (script == prefix) return {ascii[index]};
    script = prefix;
    return {prefix, ascii[index]};
  }
  script = 0;
  if (c < 0x80) return {static_cast<char>(c)};
  for (const auto& [characters, ascii] : transliterations) {
    if (characters.find(c) != std::u32string_view::npos) {
      return std::string(ascii);
    }
  }
  return "?";
}

}  // namespace

std::string to_ascii(std::string_view text) {
  std::string result;
  char script = 0;
  while (!text.empty())
    result += transliterate_character(pop_code_point(text), script);
  return result;
}

}  // namespace lanefit::kit
