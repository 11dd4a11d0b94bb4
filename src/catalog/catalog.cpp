#include "catalog/catalog.hpp"

#include "io/text.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::catalog {
namespace {

std::deque<Model>& all_models() {
  static std::deque<Model> all{
      dyson_model(),       //
      quartic_model(),     //
      covariance_model(),  //
      matrix_model(),      //
      ridge_model(),       //
      system_model(),      //
      activation_model(),  //
      linearize_model(),   //
  };
  return all;
}

template <class Command>
const Command& find_command(const std::vector<Command>& commands, std::string_view model, std::string_view quantity) {
  for (const Command& command : commands) {
    if (command.usage.quantity == quantity || command.usage.quantity.empty()) return command;
  }
  throw InputError("there is no command " + io::excerpt(std::string(model) + " " + std::string(quantity)));
}

}  // namespace

const std::deque<Model>& models() { return all_models(); }

bool add_model(Model model) {
  all_models().push_back(std::move(model));
  return true;
}

const Model& find_model(std::string_view model) {
  for (const Model& known : models()) {
    if (known.name == model) return known;
  }
  throw InputError("there is no command " + io::excerpt(model));
}

const Entry& find_entry(std::string_view model, std::string_view quantity) {
  return find_command(find_model(model).entries, model, quantity);
}

const ListingEntry& find_listing(std::string_view model, std::string_view quantity) {
  return find_command(find_model(model).listings, model, quantity);
}

}  // namespace rmtcert::catalog
