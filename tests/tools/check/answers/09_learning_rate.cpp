#include "variant.hpp"

namespace lanefit::exercise {

bool is_stable(Values curve) {
  if (is_variant("ends")) return curve.back() < curve.front();
  for (size_t k = 0; k + 1 < curve.size(); ++k) {
    if (curve[k] < curve[k + 1]) return false;
    if (curve[k] == curve[k + 1] && is_variant("strict")) return false;
  }
  return true;
}

double choose_alpha(Values rates, MatrixView curves) {
  double chosen = 0.0;
  double lowest = HUGE_VAL;
  bool ok = true;
  for (size_t i = 0; i < rates.size(); ++i) {
    if (!is_variant("never reset")) ok = true;
    if (!is_stable(curves.row(i))) ok = false;
    if (!ok) continue;
    if (is_variant("first")) return rates[i];
    if (is_variant("lowest") && curves.row(i).back() > lowest) continue;
    chosen = rates[i];
    lowest = curves.row(i).back();
  }
  return chosen;
}

}  // namespace lanefit::exercise
