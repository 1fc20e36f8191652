// The standard headers that most files of the tool layers include. Parsing them once saves minutes of a cold build.
#include <algorithm>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <thread>
#include <variant>
#include <vector>
