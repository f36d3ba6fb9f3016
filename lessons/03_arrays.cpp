// Lesson 03: NumPy's idioms, each beside the C++ that does the same.

#include <cstddef>
#include <span>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

#include "kit/page/lesson.hpp"
#include "lanefit/matrix.hpp"
#include "lanefit/vectors.hpp"

// A Release build turns Eigen's own checks off. This lesson asks for them, as
// exceptions, so that it can make mistakes on purpose and carry on.
static void require(bool holds, const char* condition) {
  if (!holds) {
    throw std::logic_error(std::string("failed: ") + condition);
  }
}
#define eigen_assert(condition) require(bool(condition), #condition)
#include <Eigen/Core>

namespace {

using namespace lanefit;
using namespace lanefit::kit;

// [types]
using Array = Eigen::ArrayXd;  // any number (X) of doubles (d)
using Ints = Eigen::ArrayXi;
using Grid = Eigen::Array<double, Eigen::Dynamic, Eigen::Dynamic,
                          Eigen::RowMajor>;  // two axes, stored by rows
// [/types]

// A number, a span or an Eigen expression, as NumPy would print it.
template <typename Result>
std::string printed(const Result& result) {
  if constexpr (std::is_arithmetic_v<Result>) {
    return fmt::format("{}", result);
  } else if constexpr (std::is_same_v<Result, std::span<double>>) {
    return format_vector(result, 3);
  } else {
    const Grid& grid = result.template cast<double>();
    const MatrixView rows{grid.data(), static_cast<std::size_t>(grid.rows()),
                          static_cast<std::size_t>(grid.cols())};
    if (Result::IsVectorAtCompileTime) {
      return format_vector(rows.values(), 3);
    }
    std::string text;
    for (std::size_t i = 0; i < rows.rows; ++i) {
      text += (i > 0 ? ", " : "") + format_vector(rows.row(i), 3);
    }
    return "[" + text + "]";
  }
}

// A row of a table. The macro both quotes the C++ and runs it, so the two
// cannot drift apart.
#define IDIOM(numpy, ...) \
  { "`" numpy "`", "`" #__VA_ARGS__ "`", printed(__VA_ARGS__) }

void idioms(Lesson& lesson, const decltype(Table::rows)& rows) {
  lesson.table({{"NumPy", "C++", "result"}, rows});
}

std::vector<double> elements(const Array& array) {
  return {array.begin(), array.end()};
}

template <typename Mistake>
void expect_error(Lesson& lesson, const char* label, const Mistake& mistake) {
  std::string message;
  try {
    mistake();
  } catch (const std::logic_error& error) {
    message = error.what();
  }
  lesson.check_that(
      fmt::format("{} throws `{}`", label, escape_markup(message)),
      !message.empty());
}

void shapes(Lesson& lesson) {
  lesson.section("Arrays and their shapes");
  lesson.say(
      "Most writing on machine learning uses NumPy, Python's array library. "
      "An **array** is a block of numbers of one type. C++ has three tools "
      "for the job: `std::vector` owns numbers, `std::span` looks at numbers "
      "that something else owns, and the Eigen library adds arithmetic.");
  lesson.show("types");
  lesson.say(
      "Beware the word **dimension**. To a mathematician [1, 2, 3, 4] has "
      "four dimensions, its length. To NumPy it has one, because one index "
      "picks an element: it has one **axis**. The **shape** settles the "
      "matter by giving the length along each axis.");
  lesson.table(
      {{"shape", "axes", "what it is", "C++"},
       {{"()", "0", "a single number, or scalar", "`double`"},
        {"(n,)", "1", "a vector of n numbers", "`Array`, `std::span`"},
        {"(n, 1)", "2", "a matrix with one column", "`Grid(n, 1)`"},
        {"(m, n)", "2", "m rows of n numbers", "`Grid(m, n)`"}}});
  lesson.say(
      "NumPy keeps (n,) and (n, 1) apart: subtract one from the other and "
      "you get an n×n matrix, with no warning. To Eigen both are a column.");
}

void creation(Lesson& lesson) {
  lesson.section("Making a vector");
  lesson.say(
      "Each result from here on comes from running the C++ beside it.");
  idioms(lesson, {IDIOM("np.zeros(4)", Array::Zero(4)),
                  IDIOM("np.arange(4.)", Array::LinSpaced(4, 0, 3)),
                  IDIOM("np.random.rand(2)", (Array::Random(2) + 1) / 2),
                  IDIOM("np.array([5., 4, 3])", Array{{5.0, 4.0, 3.0}}),
                  IDIOM("np.array([5, 4, 3])", Ints{{5, 4, 3}}),
                  IDIOM("np.array([5., 4]) / 2", Array{{5.0, 4.0}} / 2),
                  IDIOM("np.array([5., -5]) // 2",
                        (Array{{5.0, -5.0}} / 2).floor())});
  lesson.say(
      "`LinSpaced` takes a count, a first value and a last. Eigen's random "
      "numbers run from −1 to 1, hence the shift. NumPy infers the type: one "
      "decimal point makes every element a double. In C++ you name it.");
  lesson.say(
      "Mind division. NumPy's `/` keeps the fraction even for integers, and "
      "its `//` rounds down. Between integers, C++'s `/` does neither: it "
      "rounds "
      "toward zero, so `Ints{{{{5, -5}}}} / 2` is {}. This course keeps "
      "everything in doubles.",
      printed(Ints{{5, -5}} / 2));
}

void indexing_and_slicing(Lesson& lesson) {
  lesson.section("Elements and slices");
  // [zero-to-nine]
  Array a = Array::LinSpaced(10, 0, 9);
  const std::span<double> s(a.data(), 10);  // the same ten numbers
  // [/zero-to-nine]
  lesson.show("zero-to-nine");
  lesson.say(
      "An **index** picks one element, counting from 0. A **slice** picks "
      "several: NumPy's start:stop:step runs up to stop and leaves it out.");
  idioms(lesson,
         {IDIOM("a[2]", a(2)), IDIOM("a[-1]", s.back()),
          IDIOM("a[2:7]", a.segment(2, 5)), IDIOM("a[2:7]", s.subspan(2, 5)),
          IDIOM("a[2:7:2]", a(Eigen::seq(2, 6, 2))),
          IDIOM("a[3:]", s.subspan(3)), IDIOM("a[:3]", s.first(3)),
          IDIOM("a[:]", s)});
  lesson.check("`a[2:7:2]`", elements(a(Eigen::seq(2, 6, 2))), "[2, 4, 6]");
  lesson.say(
      "C++ has no negative indices. `segment` and `subspan` take a start and "
      "a count, and `seq` includes its last index. A span cannot skip "
      "elements, so a step needs Eigen.");
  lesson.say(
      "A slice is a **view**: it points into the original and copies "
      "nothing. That makes it free to create, and it means that writing to "
      "the slice changes the original.");

  // [view-and-copy]
  auto view = a.head(3);   // NumPy: a[:3]
  Array copy = a.head(3);  // NumPy: a[:3].copy()
  view(0) = 100;
  copy(1) = 200;
  // [/view-and-copy]

  lesson.show("view-and-copy");
  lesson.check("only the view changed `a`", s.first(3), "[100, 1, 2]");
  lesson.aside(
      "`a[:]` is often taken for a copy, because for a Python list it is "
      "one. "
      "For a NumPy array it is a view, like any other slice.");
}

void arithmetic(Lesson& lesson) {
  lesson.section("Arithmetic without loops");
  // [operands]
  const Array a{{1.0, 2.0, 3.0, 4.0}};
  const Array b{{-1.0, -2.0, 3.0, 4.0}};
  const Array c{{-1.0, 4.0, 3.0, 2.0}};
  // [/operands]
  lesson.show("operands");
  lesson.say(
      "Most operations work **element by element** and keep the shape. A "
      "scalar applies to every element. A sum, a mean or a dot product "
      "**reduces** the vector to one number.");
  idioms(lesson,
         {IDIOM("-a", -a), IDIOM("a**2", a.square()), IDIOM("5 * a", 5 * a),
          IDIOM("a + b", a + b), IDIOM("a * c", a * c),
          IDIOM("np.sum(a)", a.sum()), IDIOM("np.mean(a)", a.mean()),
          IDIOM("np.dot(a, c)", (a * c).sum())});
  lesson.check("the sum", a.sum(), "10");
  lesson.check("the mean", a.mean(), "2.5");
  lesson.check("a + b", elements(a + b), "[0, 0, 6, 8]");
  lesson.say(
      "So `a * c` is not the dot product: it stops before adding up. The dot "
      "product is the same either way round, as our own `dot` confirms:");
  lesson.formula("a·c = Σ aⱼcⱼ = c·a",
                 R"(a \cdot c = \sum_j a_j c_j = c \cdot a)");
  lesson.check("a·c", dot(elements(a), elements(c)), "24");
  lesson.check("c·a", dot(elements(c), elements(a)), "24");
}

void matrices(Lesson& lesson) {
  lesson.section("Matrices");
  // [reshape]
  // NumPy: x = np.arange(6.).reshape(3, 2), and likewise for wide
  const Grid x = Array::LinSpaced(6, 0, 5).reshaped<Eigen::RowMajor>(3, 2);
  const Grid wide =
      Array::LinSpaced(20, 0, 19).reshaped<Eigen::RowMajor>(2, 10);
  // [/reshape]
  lesson.say(
      "A matrix has two axes, and the row comes first. To **reshape** is to "
      "deal the same numbers into rows of another length.");
  lesson.show("reshape");
  idioms(lesson, {IDIOM("np.zeros((2, 2))", Grid::Zero(2, 2)),
                  IDIOM("np.array([[5.], [4]])", Grid{{5.0}, {4.0}}),
                  IDIOM("x", x), IDIOM("x[2, 0]", x(2, 0)),
                  IDIOM("x[2]", x.row(2)), IDIOM("x[:, 1]", x.col(1)),
                  IDIOM("wide[0, 2:7]", wide.row(0).segment(2, 5)),
                  IDIOM("wide[:, 2:4]", wide.middleCols(2, 2))});
  lesson.check("`x[2, 0]`", x(2, 0), "4");
  lesson.say(
      "Memory has only one axis, so a matrix must be laid out in a line. "
      "NumPy and this course store one row after another, which is called "
      "**row-major**. Eigen stores by columns unless you ask. Our own view "
      "of a matrix needs no more than this:");
  lesson.show("matrix-view");
  const MatrixView ours{x.data(), 3, 2};
  lesson.check("`x` in memory", ours.values(), "[0, 1, 2, 3, 4, 5]");
  lesson.check("row 2, column 0 is element 2 × 2 + 0", ours(2, 0), "4");
  lesson.say(
      "Each example's features therefore sit side by side, ready to be "
      "loaded into SIMD lanes.");
}

void mistakes(Lesson& lesson) {
  lesson.section("The mistakes that C++ does not catch");
  lesson.say(
      "Ask NumPy for index 10 of 10 elements and you get an IndexError. Add "
      "shapes (4,) and (2,) and you get a ValueError. C++ can catch both:");

  // [mistakes]
  const std::vector<double> ten(10);
  const auto past_the_end = [&] { return ten.at(10); };
  const auto unequal_sum = [] { return (Array(4) + Array(2)).size(); };
  const auto unequal_dot = [&] {
    return dot(Values(ten).first(4), Values(ten).first(2));
  };
  // [/mistakes]

  lesson.show("mistakes");
  expect_error(lesson, "index 10 of 10", past_the_end);
  expect_error(lesson, "adding (4,) and (2,)", unequal_sum);
  expect_error(lesson, "their dot product", unequal_dot);
  lesson.say(
      "But it catches them only if you ask, and this lesson asked. Unasked, "
      "each mistake below is **undefined behavior**: the program may crash, "
      "or carry on with a wrong number.");
  lesson.table(
      {{"not caught", "how to ask"},
       {{"`v[10]` on a vector or span of 10",
         "`v.at(10)` on a vector, or `-D_GLIBCXX_ASSERTIONS`"},
        {"a bad index or unequal shapes in Eigen's Release build",
         "build without `-DNDEBUG`"},
        {"a view that outlives its array", "`-fsanitize=address`"}}});
  lesson.say(
      "A check on every element would slow the inner loops. So functions "
      "such as `dot` check shapes once on the way in, and their loops then "
      "run unchecked.");
}

void wrap_up(Lesson& lesson) {
  lesson.recap(
      {"A shape gives the length along each axis. (n,) is a vector, "
       "(m, n) a matrix, and () a scalar.",
       "A slice is a view. Copy it if the original must not change.",
       "Arithmetic goes element by element; sums and dot products "
       "reduce.",
       "Our matrices are row-major. C++ checks indices and shapes "
       "only on request."});
  lesson.questions(
      {{"X has shape (100, 4) and w has shape (4,). What shape has "
        "`np.dot(X[7], w)`?",
        {"(4,)", "(100,)", "()"},
        'c',
        "`X[7]` is one row, of shape (4,). The dot product of two vectors is "
        "a scalar."},
       {"You set every element of `s.subspan(2, 5)` to zero. What happens to "
        "the array behind `s`?",
        {"Nothing", "Elements 2 to 6 become zero",
         "Elements 2 to 4 become zero"},
        'b',
        "A span is a view, and its second argument is a count: five "
        "elements, starting at 2."},
       {"In a row-major matrix of shape (100, 4), how many elements apart in "
        "memory are `x(5, 2)` and `x(6, 2)`?",
        {"1", "4", "100"},
        'b',
        "Going down one row skips a whole row of 4. Only neighbors within a "
        "row are neighbors in memory."}});
  lesson.try_this(
      "add the row `IDIOM(\"a / c\", a / c)` to `arithmetic` in "
      "`lessons/03_arrays.cpp`. Work out the result, then run `./learn 3`.");
  lesson.exercises({"prediction"});
}

}  // namespace

int main(int argc, char** argv) {
  Lesson lesson(3);
  return lesson.run(argc, argv, [&] {
    lesson.opening("How do you say in C++ what NumPy says in one line?");
    shapes(lesson);
    creation(lesson);
    indexing_and_slicing(lesson);
    arithmetic(lesson);
    matrices(lesson);
    mistakes(lesson);
    wrap_up(lesson);
  });
}
