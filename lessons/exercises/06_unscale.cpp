// Turn a model of z-scores back into original units (lesson 10).
//
//   f = Σ wⱼ·(xⱼ − μⱼ)/σⱼ + b
//
// That is how `scaled` predicts. Return the model that makes the same
// predictions from the raw x: multiply the sum out on paper, and collect what
// multiplies xⱼ and what does not. Every σⱼ is above 0.
//
// Check your answer with: ./learn check unscale

#include "kit/checker/exercise.hpp"

namespace lanefit::exercise {

Model unscale(const Model& scaled, Values mu, Values sigma) {
  // Your code starts here.
  todo();  // replace this line
  // Your code ends here.
}

}  // namespace lanefit::exercise
