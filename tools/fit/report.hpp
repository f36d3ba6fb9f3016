// What `fit` says about an analysis. Lesson 20 takes the same parts, and
// teaches between them.
#pragma once

#include "tools/fit/analysis.hpp"

namespace lanefit::workflow {

// The parts below, under their headings.
void write_report(kit::Document& page, const Analysis& analysis);

// report.cpp
void write_accuracy(kit::Document& page, const Analysis& analysis);
void write_input_summary(kit::Document& page, const Problem& problem);
void write_predictions(kit::Document& page, const Analysis& analysis);

// weights.cpp
void write_key_features(kit::Document& page, const Problem& problem,
                        const Fit& fit);
void write_weights(kit::Document& page, const Problem& problem,
                   const Fit& fit);

// residuals.cpp
void write_residuals(kit::Document& page, const Problem& problem,
                     const Fit& fit);

}  // namespace lanefit::workflow
