#include "formats/suggestion.h"

#include <rondo/scalar.h>
#include <string.h>

namespace rondo {

using Text = Span<const char>;

static constexpr int longest_compared = 255;

static char lower(char letter) { return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter + 32) : letter; }

// How many letters must be added, dropped, changed or swapped with a neighbour.
static int count_slips(Text a, Text b) {
    if (a.count > longest_compared || b.count > longest_compared) return longest_compared;
    int rows[3][longest_compared + 1] = {};
    const auto same = [&](int i, int j) { return i > 0 && j > 0 && lower(a[i - 1]) == lower(b[j - 1]); };
    for (int i = 0; i <= a.count; ++i) {
        int* row = rows[i % 3];
        const int* above = rows[(i + 2) % 3];
        row[0] = i;
        for (int j = 1; j <= b.count; ++j) {
            row[j] = i == 0 ? j : min(min(above[j], row[j - 1]) + 1, above[j - 1] + !same(i, j));
            if (same(i, j - 1) && same(i - 1, j)) row[j] = min(row[j], rows[(i + 1) % 3][j - 2] + 1);
        }
    }
    return rows[a.count % 3][b.count];
}

static Text whole(const char* text) { return {text, static_cast<int>(strlen(text))}; }

static Text stem(const char* path) {
    const char* slash = strrchr(path, '/');
    const char* name = slash ? slash + 1 : path;
    const char* dot = strrchr(name, '.');
    return dot ? Text{name, static_cast<int>(dot - name)} : whole(name);
}

void consider(Suggestion& suggestion, const char* candidate) {
    // Stems decide what is close, or a long shared folder would make every file in it a near miss.
    const Text typed_stem = stem(suggestion.typed);
    const int slips = count_slips(typed_stem, stem(candidate));
    if (slips > (typed_stem.count + 1) / 3) return;

    const int distance = slips * longest_compared + count_slips(whole(suggestion.typed), whole(candidate));
    if (suggestion.best && distance >= suggestion.distance) return;
    suggestion.best = candidate;
    suggestion.distance = distance;
}

}  // namespace rondo
