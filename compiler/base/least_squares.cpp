// By Gram and Schmidt's method, run twice over each column. The normal equations would lose half the digits.
#include "base/least_squares.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace tabard {
namespace {

using Column = std::vector<double>;

double dot(const Column& a, const Column& b) { return std::inner_product(a.begin(), a.end(), b.begin(), 0.0); }

// Brings the largest figure near 1, so that no square overflows, by a power of two, so that nothing is rounded.
int normalise(Column& column) {
  double largest = 0;
  for (const double figure : column) largest = std::max(largest, std::abs(figure));
  const int exponent = largest > 0 ? std::ilogb(largest) : 0;
  for (double& figure : column) figure = std::scalbn(figure, -exponent);
  return exponent;
}

// Takes from `column` all that the axes account for, and gives how much of each that was.
Column project(Column& column, const std::vector<Column>& axes) {
  Column parts(axes.size());
  for (int pass = 0; pass < 2; ++pass) {
    for (std::size_t k = 0; k < axes.size(); ++k) {
      const double part = dot(column, axes[k]) / dot(axes[k], axes[k]);
      for (std::size_t i = 0; i < column.size(); ++i) column[i] -= part * axes[k][i];
      parts[k] += part;
    }
  }
  return parts;
}

}  // namespace

std::vector<double> least_squares(std::vector<Column> columns, Column wanted) {
  struct Kept {
    std::size_t column;
    int exponent;
    Column parts;
  };
  std::vector<Column> axes;
  std::vector<Kept> kept;
  for (std::size_t j = 0; j < columns.size(); ++j) {
    const int exponent = normalise(columns[j]);
    const double before = dot(columns[j], columns[j]);
    Column parts = project(columns[j], axes);
    if (dot(columns[j], columns[j]) <= before * 1e-22) continue;
    axes.push_back(std::move(columns[j]));
    kept.push_back({j, exponent, std::move(parts)});
  }
  const int exponent = normalise(wanted);
  Column parts = project(wanted, axes);
  std::vector<double> coefficients(columns.size());
  for (std::size_t k = kept.size(); k-- > 0;) {
    for (std::size_t earlier = 0; earlier < k; ++earlier) parts[earlier] -= parts[k] * kept[k].parts[earlier];
    // Of figures near 1, this is the noise of one that plays no part.
    if (std::abs(parts[k]) > 1e-14) coefficients[kept[k].column] = std::scalbn(parts[k], exponent - kept[k].exponent);
  }
  return coefficients;
}

}  // namespace tabard
