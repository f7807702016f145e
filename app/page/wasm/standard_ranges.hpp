// Emscripten 3.1.6 has libc++ 13, which lacks the std::ranges algorithms. Every file of the module
// is compiled with this header first, so that they come from range-v3, on which the standard's are
// based.
#pragma once

#include <algorithm>

#if defined(_LIBCPP_VERSION) && _LIBCPP_VERSION < 16000
#include <range/v3/algorithm/all_of.hpp>
#include <range/v3/algorithm/any_of.hpp>
#include <range/v3/algorithm/binary_search.hpp>
#include <range/v3/algorithm/count.hpp>
#include <range/v3/algorithm/count_if.hpp>
#include <range/v3/algorithm/find.hpp>
#include <range/v3/algorithm/find_first_of.hpp>
#include <range/v3/algorithm/find_if.hpp>
#include <range/v3/algorithm/lower_bound.hpp>
#include <range/v3/algorithm/max.hpp>
#include <range/v3/algorithm/max_element.hpp>
#include <range/v3/algorithm/min.hpp>
#include <range/v3/algorithm/min_element.hpp>
#include <range/v3/algorithm/minmax.hpp>
#include <range/v3/algorithm/none_of.hpp>
#include <range/v3/algorithm/nth_element.hpp>
#include <range/v3/algorithm/replace.hpp>
#include <range/v3/algorithm/sort.hpp>
#include <range/v3/algorithm/stable_sort.hpp>
#include <range/v3/algorithm/transform.hpp>
#include <range/v3/algorithm/upper_bound.hpp>

namespace std::ranges {
using ::ranges::all_of, ::ranges::any_of, ::ranges::binary_search, ::ranges::count,
    ::ranges::count_if, ::ranges::find, ::ranges::find_first_of, ::ranges::find_if,
    ::ranges::lower_bound, ::ranges::max, ::ranges::max_element, ::ranges::stable_sort,
    ::ranges::min, ::ranges::min_element, ::ranges::minmax, ::ranges::none_of,
    ::ranges::nth_element, ::ranges::replace, ::ranges::sort, ::ranges::transform,
    ::ranges::upper_bound;
}  // namespace std::ranges
#endif
