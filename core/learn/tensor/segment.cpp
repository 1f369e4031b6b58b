#include "learn/tensor/segment.hpp"

#include "learn/chunks.hpp"

namespace qixel {
namespace {

/// Turns an index whose bits are s1 t1 s2 t2 ... into s1 s2 ... t1 t2 ...
std::size_t separate_legs(std::size_t index, std::size_t sites) noexcept {
  std::size_t separated = 0;
  for (std::size_t i = 0; i < sites; ++i) {
    separated |= (index >> (2 * i) & 1) << i | (index >> (2 * i + 1) & 1) << (sites + i);
  }
  return separated;
}

}  // namespace

template <class Real>
SegmentMatrix<Real>::SegmentMatrix(const TensorChain& chain, const Segment& segment)
    : chain_(chain),
      segment_(segment),
      rows_(segment.outer_bond * (segment.closes ? chain.width(segment) : 1)),
      columns_(segment.inner_bond * (segment.closes ? 1 : chain.width(segment))),
      bonds_{segment.outer_bond},
      matrix_(rows_ * columns_) {
  std::size_t prefix_rows = segment.outer_bond;
  prefixes_.emplace_back(prefix_rows * prefix_rows);
  for (std::size_t i = 0; i < prefix_rows; ++i) {
    prefix(0)(i, i) = 1;
  }
  for (const std::size_t index : segment.sites) {
    const std::size_t inner = chain.bond(index < chain.centre ? index + 1 : index);
    sites_.emplace_back(bonds_.back() * chain.dimension * inner);
    prefix_rows *= chain.dimension;
    prefixes_.emplace_back(prefix_rows * inner);
    bonds_.push_back(inner);
  }
  const std::size_t width = chain.width(segment);
  for (std::size_t row = 0; row < prefix_rows; ++row) {
    const std::size_t outer = row / width;
    const std::size_t legs =
        chain.is_operator ? separate_legs(row % width, sites_.size()) : row % width;
    place_of_.push_back(segment.inner_bond * (segment.closes ? legs * segment.outer_bond + outer
                                                             : outer * width + legs));
  }
}

template <class Real>
Matrix<Real> SegmentMatrix<Real>::prefix(std::size_t sites) noexcept {
  return {prefixes_[sites].data(), prefixes_[sites].size() / bonds_[sites], bonds_[sites]};
}

template <class Real>
Matrix<Real> SegmentMatrix<Real>::site(std::size_t index) noexcept {
  return {sites_[index].data(), bonds_[index], chain_.dimension * bonds_[index + 1]};
}

template <class Real>
void SegmentMatrix<Real>::contract(const Model& model) {
  for (std::size_t i = 0; i < sites_.size(); ++i) {
    const std::size_t index = segment_.sites[i];
    for (std::size_t legs = 0; legs < chain_.dimension; ++legs) {
      copy(chain_.slice(model.parameters[index].values.data(), index, legs),
           site(i).some_columns(legs * bonds_[i + 1], bonds_[i + 1]));
    }
    multiply(prefix(i), site(i),
             Matrix<Real>{prefixes_[i + 1].data(), prefix(i).rows, site(i).columns});
  }
  const Matrix<Real> whole = prefix(sites_.size());
  for (std::size_t row = 0; row < whole.rows; ++row) {
    std::copy_n(&whole(row, 0), whole.columns, &matrix_[place_of_[row]]);
  }
  if (&segment_ != chain_.arms[0].data() && &segment_ != chain_.arms[1].data()) {
    copy(matrix().transposed(),
         Matrix<Real>{make_room(transposed_, matrix_.size()), columns_, rows_});
  }
}

template <class Real>
void SegmentMatrix<Real>::differentiate(Factor<Real> inputs, Factor<Real> cotangents,
                                        std::span<double* const> by_site) {
  Real* spare = make_room(scratch_[0], matrix_.size());
  Real* by_prefix = make_room(scratch_[1], matrix_.size());
  multiply(inputs.transposed(), cotangents, Matrix<Real>{spare, rows_, columns_});
  for (std::size_t row = 0; row < place_of_.size(); ++row) {
    std::copy_n(spare + place_of_[row], bonds_.back(), by_prefix + row * bonds_.back());
  }
  for (std::size_t i = sites_.size(); i-- > 0;) {
    const Matrix<Real> after{by_prefix, prefix(i).rows, site(i).columns};
    const Matrix<Real> by_this{make_room(scratch_[2], sites_[i].size()), bonds_[i], after.columns};
    multiply(prefix(i).transposed(), after, by_this);
    const std::size_t index = segment_.sites[i];
    for (std::size_t legs = 0; legs < chain_.dimension; ++legs) {
      copy(by_this.some_columns(legs * bonds_[i + 1], bonds_[i + 1]),
           chain_.slice(by_site[index], index, legs));
    }
    multiply(after, site(i).transposed(), Matrix<Real>{spare, after.rows, bonds_[i]});
    std::swap(spare, by_prefix);
  }
}

template class SegmentMatrix<float>;
template class SegmentMatrix<double>;

}  // namespace qixel
