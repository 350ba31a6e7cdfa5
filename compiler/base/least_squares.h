// The linear formula that comes closest to some figures.
#pragma once

#include <vector>

namespace tabard {

// A coefficient for each column, such that the squares of their sums' distances from `wanted` are least. Each column is
// as long as `wanted`. One that the columns before it already account for gets 0.
std::vector<double> least_squares(std::vector<std::vector<double>> columns, std::vector<double> wanted);

}  // namespace tabard
