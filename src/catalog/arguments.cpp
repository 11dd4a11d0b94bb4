// Which options were given, which were read, and what copies of them share.
#include "catalog/arguments.hpp"

#include <algorithm>
#include <deque>
#include <mutex>

#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::catalog {
namespace {

std::string option_list(const std::vector<std::string>& names, const std::string& last_word) {
  std::string text;
  for (const std::string& name : names) {
    text += (text.empty() ? "--" : &name == &names.back() ? " " + last_word + " --" : ", --") + name;
  }
  return text;
}

}  // namespace

struct Arguments::Memory {
  struct Kept {
    Arguments reader;  ///< as `read` left it
    std::any result;
  };
  std::recursive_mutex mutex;
  std::map<std::string, std::deque<Kept>> kept;
};

Arguments::Arguments(const Accuracy& accuracy)
    : accuracy_(accuracy), rounds_numbers_(accuracy.is_binary64()), memory_(std::make_shared<Memory>()) {}

void Arguments::set(const std::string& name, Argument argument) {
  if (!given_.contains(name)) order_.push_back(name);
  given_[name] = std::make_shared<const Argument>(std::move(argument));
}

bool Arguments::has(const std::string& name) const {
  reading_.consulted.insert(name);
  return given_.contains(name) || declared_.contains(name);
}

std::string Arguments::one_of(const std::vector<std::string>& names) const {
  std::vector<std::string> found;
  std::copy_if(names.begin(), names.end(), std::back_inserter(found), [&](const auto& name) { return has(name); });
  if (found.empty()) throw InputError(option_list(names, "or") + " is required");
  if (found.size() > 1) throw InputError(option_list(found, "and") + " cannot be used together");
  return found.front();
}

const Arguments::Argument& Arguments::take(const std::string& name) {
  const auto found = given_.find(name);
  if (found == given_.end()) throw InputError("--" + name + " is required");
  reading_.consulted.insert(name);
  reading_.taken.insert(name);
  return *found->second;
}

void Arguments::record(const std::string& name, Argument understood) {
  const auto earlier = std::ranges::find(reading_.parameters, name, &io::Parameter::first);
  if (earlier == reading_.parameters.end()) {
    reading_.parameters.emplace_back(name, std::move(understood));
  } else {
    earlier->second = std::move(understood);
  }
}

void Arguments::forget(const std::string& name) {
  std::erase_if(reading_.parameters, [&](const io::Parameter& parameter) { return parameter.first == name; });
}

void Arguments::require_all_read() const {
  for (const auto& [name, argument] : given_) {
    if (!reading_.taken.contains(name)) throw InputError("--" + name + " does not go with the other options given");
  }
}

void Arguments::add_notes(const std::vector<std::string>& notes) {
  for (const std::string& note : notes) {
    if (std::ranges::count(reading_.notes, note) == 0) reading_.notes.push_back(note);
  }
}

void Arguments::will_read(const std::string& source) const {
  if (guard_) guard_(source);
}

std::any& Arguments::carried() {
  if (!carried_) start_sweep();
  return *carried_;
}

/// Long arrays agree only if they are the same object.
bool Arguments::agrees(const Arguments& other, const std::string& name) const {
  if (declared_.contains(name) != other.declared_.contains(name)) return false;
  if (!given_.contains(name) || !other.given_.contains(name))
    return given_.contains(name) == other.given_.contains(name);
  const Argument &ours = *given_.at(name), &theirs = *other.given_.at(name);
  if (&ours == &theirs) return true;
  if (ours.index() != theirs.index()) return false;
  if (const auto* text = std::get_if<std::string>(&ours)) return *text == std::get<std::string>(theirs);
  const Array &first = std::get<Array>(ours), &second = std::get<Array>(theirs);
  return first.size() == 1 && second.size() == 1 && first[0] == second[0];
}

std::any Arguments::recall(const std::string& key, const std::function<std::any(Arguments&)>& read) {
  const std::lock_guard lock(memory_->mutex);
  std::deque<Memory::Kept>& kept = memory_->kept[key];
  // In a sweep, the option that tells one result from this reading tells the others too, so it is compared first.
  const std::string* telling = nullptr;
  auto found = std::ranges::find_if(kept, [&](const Memory::Kept& earlier) {
    const std::set<std::string>& consulted = earlier.reader.reading_.consulted;
    const auto differs = [&](const std::string& name) { return !agrees(earlier.reader, name); };
    if (telling != nullptr && consulted.contains(*telling) && differs(*telling)) return false;
    const auto name = std::ranges::find_if(consulted, differs);
    if (name != consulted.end()) telling = &*name;
    return name == consulted.end();
  });
  if (found == kept.end()) {
    Arguments reader = *this;
    reader.reading_ = {};
    std::any result = read(reader);
    reader.memory_.reset();  // or the memory would own itself
    reader.guard_ = {};
    if (kept.size() == most_kept) kept.pop_back();
    kept.push_front({std::move(reader), std::move(result)});
    found = kept.begin();
  }
  const Reading& theirs = found->reader.reading_;
  reading_.consulted.insert(theirs.consulted.begin(), theirs.consulted.end());
  reading_.taken.insert(theirs.taken.begin(), theirs.taken.end());
  for (const auto& [name, understood] : theirs.parameters) record(name, understood);
  add_notes(theirs.notes);
  return found->result;
}

}  // namespace rmtcert::catalog
