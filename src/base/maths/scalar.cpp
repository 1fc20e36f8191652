// IEEE 754 fixes the result of + - * / and square root, so anything built from those alone is the same
// everywhere. These are power series in double precision, which leaves the float result within one
// unit in the last place.
#include <math.h>
#include <rondo/scalar.h>

namespace rondo {
namespace {

constexpr double half_pi = 1.5707963267948966;
constexpr double ln_2 = 0.6931471805599453;

template <int N>
double polynomial(double x, const double (&coefficients)[N]) {
    double sum = coefficients[N - 1];
    for (int i = N - 2; i >= 0; --i) sum = sum * x + coefficients[i];
    return sum;
}

/// sin(angle + quarter_turns * pi / 2)
double shifted_sine(double angle, int quarter_turns) {
    if (!isfinite(angle)) return NAN;
    // Floats this large are further apart than a turn, so any result that stays in range will do.
    if (fabs(angle) > 0x1p28) angle = fmod(angle, 4 * half_pi);

    // pi / 2 in two parts, the first short enough that its product with the quadrant is exact.
    const int quadrant = static_cast<int>(angle * (1 / half_pi) + (angle < 0 ? -0.5 : 0.5));
    const double x = (angle - quadrant * 0x1.921fb5p0) - quadrant * 0x1.110b4611a6263p-26;

    static constexpr double odd[] = {1, -1.0 / 6, 1.0 / 120, -1.0 / 5040, 1.0 / 362880, -1.0 / 39916800};
    static constexpr double even[] = {1, -1.0 / 2, 1.0 / 24, -1.0 / 720, 1.0 / 40320, -1.0 / 3628800};
    const int turned = quadrant + quarter_turns;
    const double value = turned & 1 ? polynomial(x * x, even) : x * polynomial(x * x, odd);
    return turned & 2 ? -value : value;
}

/// For a slope from 0 to 1.
double small_arc_tangent(double slope) {
    // Above tan(pi / 12), turning back by pi / 6 brings the slope to where the series is quick.
    constexpr double root_3 = 1.7320508075688772;
    const bool turned = slope > 2 - root_3;
    const double x = turned ? (slope * root_3 - 1) / (slope + root_3) : slope;
    static constexpr double series[] = {1, -1.0 / 3, 1.0 / 5, -1.0 / 7, 1.0 / 9, -1.0 / 11, 1.0 / 13, -1.0 / 15};
    return x * polynomial(x * x, series) + (turned ? half_pi / 3 : 0);
}

double angle_of_point(double y, double x) {
    if (isnan(x) || isnan(y)) return NAN;
    const double rise = fabs(y);
    const double run = fabs(x);
    double angle =
        rise < run ? small_arc_tangent(rise / run) : half_pi - small_arc_tangent(rise > run ? run / rise : 1);
    if (rise == 0) angle = 0;
    return copysign(x < 0 ? 2 * half_pi - angle : angle, y);
}

double precise_exponential(double x) {
    if (isnan(x)) return NAN;
    x = clamp(x, -200.0, 200.0);
    const double twos = floor(x / ln_2 + 0.5);
    static constexpr double series[] = {1,         1,          1.0 / 2,     1.0 / 6,      1.0 / 24,     1.0 / 120,
                                        1.0 / 720, 1.0 / 5040, 1.0 / 40320, 1.0 / 362880, 1.0 / 3628800};
    return ldexp(polynomial(x - twos * ln_2, series), static_cast<int>(twos));
}

double precise_logarithm(double x) {
    if (x == 0) return -INFINITY;
    if (!(x > 0)) return NAN;
    if (isinf(x)) return x;
    int twos = 0;
    double mantissa = frexp(x, &twos);
    if (mantissa < 0.7071067811865476) {
        mantissa *= 2;
        --twos;
    }
    const double z = (mantissa - 1) / (mantissa + 1);
    static constexpr double series[] = {1, 1.0 / 3, 1.0 / 5, 1.0 / 7, 1.0 / 9, 1.0 / 11, 1.0 / 13, 1.0 / 15};
    return 2 * z * polynomial(z * z, series) + twos * ln_2;
}

}  // namespace

float wrap(float x, float low, float high) {
    if (x >= low && x < high) return x;
    if (!(high > low)) return low;
    const double range = static_cast<double>(high) - low;
    const double offset = fmod(static_cast<double>(x) - low, range);
    const float wrapped = static_cast<float>(low + (offset < 0 ? offset + range : offset));
    return wrapped >= high ? low : wrapped;
}

float sine(float angle) { return static_cast<float>(shifted_sine(angle, 0)); }
float cosine(float angle) { return static_cast<float>(shifted_sine(angle, 1)); }
float tangent(float angle) { return static_cast<float>(shifted_sine(angle, 0) / shifted_sine(angle, 1)); }

float arc_sine(float x) {
    const double y = clamp(x, -1.0, 1.0);
    return static_cast<float>(angle_of_point(y, sqrt(1 - y * y)));
}

float arc_cosine(float x) {
    const double run = clamp(x, -1.0, 1.0);
    return static_cast<float>(angle_of_point(sqrt(1 - run * run), run));
}

float arc_tangent(float y, float x) { return static_cast<float>(angle_of_point(y, x)); }

float exponential(float x) { return static_cast<float>(precise_exponential(x)); }
float logarithm(float x) { return static_cast<float>(precise_logarithm(x)); }

float raise_to(float base, float exponent) {
    if (exponent == 0 || base == 1) return 1;
    if (base < 0 && floorf(exponent) != exponent) return NAN;
    const double size = precise_exponential(exponent * precise_logarithm(fabs(base)));
    return static_cast<float>(base < 0 && fabs(fmod(exponent, 2.0)) == 1 ? -size : size);
}

}  // namespace rondo
