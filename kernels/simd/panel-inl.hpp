// A panel is a few rows of the data, converted once and copied to where they
// stay in cache. Its rows are padded with zeros, so that kernels which read
// it need no tails:
//
//   z0 z1 z2 z3 z4 z5 │ 0 0        6 features in two vectors of 4 lanes

#if defined(LANEFIT_PANEL_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LANEFIT_PANEL_INL
#undef LANEFIT_PANEL_INL
#else
#define LANEFIT_PANEL_INL
#endif

#include "simd/algebra.hpp"
#include "simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lanefit::simd::HWY_NAMESPACE {

// Fills columns j to j + Lanes(d) − 1 of every row.
template <class D>
HWY_INLINE void fill_strip(D d, MatrixView x,
                           const ColumnTransform& transform, size_t j,
                           Matrix& panel) {
  const auto scale = hn::LoadU(d, transform.scale + j);
  const auto center = hn::LoadU(d, transform.center + j);
  const double* from = x.data + j;
  double* to = &panel(0, j);
  const size_t width = panel.cols();
  for (size_t i = 0; i < x.rows; ++i, from += x.cols, to += width) {
    hn::StoreU(hn::MulSub(hn::LoadU(d, from), scale, center), d, to);
  }
}

// The last vector is shifted back to end with the row, and so stores a few of
// the same values again.
template <class D>
HWY_INLINE void fill_strips(D d, MatrixView x,
                            const ColumnTransform& transform, Matrix& panel) {
  for (size_t j = 0; j < x.cols; j += hn::Lanes(d)) {
    fill_strip(d, x, transform, HWY_MIN(j, x.cols - hn::Lanes(d)), panel);
  }
}

// panel(i, j) = x(i, j)·scale[j] − center[j]
HWY_INLINE void fill_panel(MatrixView x, const ColumnTransform& transform,
                           Matrix& panel) {
  if (x.cols >= hn::Lanes(Doubles()))
    return fill_strips(Doubles(), x, transform, panel);
  if (x.cols >= 4)
    return fill_strips(hn::CappedTag<double, 4>(), x, transform, panel);
  fill_strips(OneDouble(), x, transform, panel);
}

}  // namespace lanefit::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
