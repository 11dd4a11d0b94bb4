// A checked network, and its linearisation at any precision.
#pragma once

#include <memory>
#include <mutex>

#include "network/recursion.hpp"

namespace rmtcert::detail {

class NetworkModel {
 public:
  /// Throws InputError, naming the layer and the cause.
  explicit NetworkModel(Network network);

  [[nodiscard]] const Network& network() const { return network_; }
  [[nodiscard]] const std::vector<std::string>& notes() const { return notes_; }
  /// Then Omega, Psi and Phi are one matrix.
  [[nodiscard]] bool is_teacher_the_student() const {
    return twin_layers_ == network_.student.size() && twin_layers_ == network_.teacher.size();
  }
  /// The last result is kept, and the last fast one, since the three matrices are asked for in turn.
  [[nodiscard]] std::shared_ptr<const network::Enclosures> at(network::Attempt attempt) const;

 private:
  struct Kept {
    network::Attempt attempt;
    std::shared_ptr<const network::Enclosures> result;
  };

  Network network_;
  std::vector<std::string> notes_;
  std::size_t twin_layers_ = 0;
  mutable std::mutex mutex_;
  mutable Kept precise_;
  mutable Kept fast_;
};

}  // namespace rmtcert::detail
