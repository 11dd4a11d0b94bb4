// No output takes the place of an input or of another output, and a folder never mixes two runs.
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "io/identity.hpp"
#include "io/output_folder.hpp"
#include "io/support.hpp"
#include "io/temporary.hpp"

namespace rmtcert::test {
namespace {

/// Writes `text` to each file, and an index that lists them. `before_commit` can spoil the run.
io::Notes publish_run(
    const std::string& path, const std::vector<std::string>& files, const std::string& text,
    const std::function<void()>& before_commit = [] {}) {
  io::OutputFolder folder(path, {"a", "b", "c"}, "index");
  for (const std::string& name : files) {
    folder.open(name) << text;
    folder.open("index") << '"' << name << '"';
  }
  before_commit();
  return folder.commit();
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(lost_files, Scratch)

BOOST_AUTO_TEST_CASE(an_output_is_not_an_input_under_any_spelling) {
  const std::string input = write("t.csv", "x\n1\n");
  std::filesystem::create_symlink("t.csv", path("soft"));
  std::filesystem::create_hard_link(input, path("hard"));
  std::filesystem::create_directory_symlink(".", path("here"));
  for (const char* output : {"t.csv", "./t.csv", "soft", "hard", "here/here/t.csv", "new/../t.csv"}) {
    const auto separate = [&] { io::require_separate_files({{"table", input + ":x"}}, {{"report", path(output)}}); };
    BOOST_TEST(has(refusal(separate), "the input would be lost"));
  }
  BOOST_CHECK_NO_THROW(
      io::require_separate_files({{"table", input}, {"x", "1,2"}}, {{"report", path("t")}, {"output", ""}}));
}

BOOST_AUTO_TEST_CASE(two_outputs_are_not_one_file_even_before_it_exists) {
  std::filesystem::create_symlink("new", path("dangling"));
  std::filesystem::create_directory_symlink(".", path("here"));
  const auto clash = [&](const std::string& first, const std::string& second) {
    return refusal([&] { io::require_separate_files({}, {{"output", first}, {"report", second}}); });
  };
  for (const char* other : {"./new", "dangling", "here/new", "here/dangling"}) {
    BOOST_TEST(has(clash(path("new"), path(other)), "one output would replace the other"));
  }
  BOOST_TEST(has(clash(path("deep/er/a"), path("here/deep/./er/a")), "same file"));
  BOOST_TEST(clash(path("new"), path("newer")) == "accepted");
  BOOST_TEST(clash("/dev/null", "/dev/null") == "accepted");
}

BOOST_AUTO_TEST_CASE(a_run_removes_the_files_of_an_earlier_one_and_no_others) {
  write("c", "mine");
  write("unrelated", "mine");
  publish_run(path(""), {"a", "b"}, "first");
  const io::Notes notes = publish_run(path(""), {"a"}, "second");
  BOOST_TEST((contents_of(path("a")) == "second" && contents_of(path("c")) == "mine"));
  BOOST_TEST((!std::filesystem::exists(path("b")) && file_count() == 4));
  BOOST_TEST(has(notes.at(0), "b: removed"));
  BOOST_TEST(has(notes.at(1), "c: left as it was"));
}

BOOST_AUTO_TEST_CASE(a_failure_half_way_leaves_the_earlier_run_whole) {
  publish_run(path(""), {"a", "b"}, "first");
  const auto block = [&] { std::filesystem::create_directory(path("c")); };
  BOOST_TEST(has(refusal<io::OutputError>([&] {
                   publish_run(path(""), {"a", "c"}, "second", block);
                 }),
                 "cannot write"));
  BOOST_TEST(contents_of(path("a")) + contents_of(path("b")) + contents_of(path("index")) == "firstfirst\"a\"\"b\"");
  BOOST_TEST(file_count() == 4);

  const auto fail = [] { throw InputError("spoilt"); };
  BOOST_TEST(refusal([&] { publish_run(path("new/folder"), {"a"}, "", fail); }) == "spoilt");
  BOOST_TEST(!std::filesystem::exists(path("new")));
}

BOOST_AUTO_TEST_CASE(a_process_that_ends_at_once_leaves_nothing) {
  const pid_t child = ::fork();
  if (child == 0) {
    io::OutputFile file(path("out"));
    file.stream() << "half" << std::flush;
    const io::TemporaryName named(path("other"));  // as on a file system that has no files without a name
    std::ofstream(named.path()) << "half";
    io::remove_temporary_files();
    std::raise(SIGKILL);
  }
  int status = 0;
  BOOST_TEST((::waitpid(child, &status, 0) == child && WIFSIGNALED(status)));
  BOOST_TEST(file_count() == 0);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace rmtcert::test
