#include <algorithm>

#include "expression/syntax.hpp"
#include "laws/matrix/reader.hpp"

namespace rmtcert::detail::matrix {
namespace {

using expression::Statement;
using expression::Syntax;

void collect_inputs(const Syntax& syntax, bool is_list, std::set<std::string>& known, std::vector<Input>& inputs) {
  if (syntax.kind == Syntax::Kind::name && known.insert(syntax.name).second) inputs.push_back({syntax.name, is_list});
  for (const Syntax& operand : syntax.operands) {
    collect_inputs(operand, syntax.kind == Syntax::Kind::call && syntax.name == "diagonal", known, inputs);
  }
}

std::vector<Statement> parsed(std::string_view text) {
  try {
    return expression::parse_program(text);
  } catch (const expression::TextError& error) {
    if (text.find(".T") == std::string_view::npos && text.find('@') == std::string_view::npos) throw;
    throw expression::TextError(error.place, error.cause + "; write X' for the transpose of X, and * for a product");
  }
}

}  // namespace

std::vector<Input> inputs_of(std::string_view text) {
  const std::vector<Statement> statements = parsed(text);
  std::set<std::string> known{"i", "pi"};
  std::vector<Input> inputs;
  for (const Statement& statement : statements) {
    const bool is_list = statement.kind == Statement::Kind::list;
    const std::string& name = statement.kind == Statement::Kind::equation ? statement.operands[0].name : statement.name;
    if (known.insert(name).second && (is_list || statement.kind == Statement::Kind::parameter))
      inputs.push_back({name, is_list});
  }
  for (const Statement& statement : statements) {
    for (const Syntax& operand : statement.operands) collect_inputs(operand, false, known, inputs);
  }
  return inputs;
}

void require_inputs(std::string_view text, const std::map<std::string, Array>& values) {
  const std::vector<Input> inputs = inputs_of(text);
  for (const auto& value : values) {
    if (std::none_of(inputs.begin(), inputs.end(), [&](const Input& input) { return input.name == value.first; })) {
      throw InputError("a value is given for '" + value.first +
                       "', but the text has no parameter or list of that name");
    }
    if (value.second.empty()) throw InputError("the list '" + value.first + "' is empty");
    if (value.second.columns() > 1 && value.second.rows() > 1)
      throw InputError("'" + value.first + "' must be a number or a list, not a matrix");
  }
}

}  // namespace rmtcert::detail::matrix
