// The whole library. docs/api.md describes it.
#pragma once

#include "lanefit/curvature.hpp"
#include "lanefit/descent.hpp"
#include "lanefit/features.hpp"
#include "lanefit/learning_rate.hpp"
#include "lanefit/least_squares.hpp"
#include "lanefit/machine.hpp"
#include "lanefit/matrix.hpp"
#include "lanefit/metrics.hpp"
#include "lanefit/model.hpp"
#include "lanefit/ridge.hpp"
#include "lanefit/scaling.hpp"
#include "lanefit/split.hpp"
#include "lanefit/statistics.hpp"
#include "lanefit/stochastic.hpp"
#include "lanefit/uncertainty.hpp"
#include "lanefit/vectors.hpp"
