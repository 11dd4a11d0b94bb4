// Files are written whole or not at all.
#include "io/output_file.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <csignal>

#include "io/support.hpp"

using namespace rmtcert::io;
using namespace rmtcert::test;
namespace fs = std::filesystem;

namespace {

void save(const std::string& path, const std::string& text) {
  OutputFile file(path);
  file.stream() << text;
  file.commit();
}

std::string failure(const std::string& path, const std::string& text) {
  return refusal<OutputError>([&] { save(path, text); });
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(output_files, Scratch)

BOOST_AUTO_TEST_CASE(without_a_commit_the_earlier_file_stays) {
  OutputFile(write("out", "earlier")).stream() << std::string(200'000, 'x') << std::flush;
  BOOST_TEST(contents_of(path("out")) == "earlier");
  BOOST_TEST(file_count() == 1);
}

BOOST_AUTO_TEST_CASE(links_and_permissions_survive) {
  constexpr fs::perms mode = fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_read;
  fs::permissions(write("target", "earlier"), mode);
  fs::create_symlink("target", path("link"));
  fs::create_symlink("new", path("dangling"));
  save(path("link"), "later");
  save(path("dangling"), "first");
  BOOST_TEST((contents_of(path("target")) == "later" && contents_of(path("new")) == "first"));
  BOOST_TEST((fs::is_symlink(path("link")) && fs::status(path("target")).permissions() == mode));
  BOOST_TEST(file_count() == 4);
}

BOOST_AUTO_TEST_CASE(a_bad_path_is_named) {
  BOOST_TEST(has(failure(path("absent/out"), "x"), "cannot write " + path("absent/out")));
  BOOST_TEST(has(failure(path(""), "x"), "directory"));
  fs::create_symlink("loop", path("loop"));
  BOOST_TEST(has(failure(path("loop"), "x"), "symbolic links"));
}

BOOST_AUTO_TEST_CASE(running_out_of_room_leaves_the_earlier_file) {
  const std::string file = write("out", "earlier");
  rlimit usual{};
  ::getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit small{1000, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  ::setrlimit(RLIMIT_FSIZE, &small);
  const std::string message = failure(file, std::string(200'000, 'x'));
  ::setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);
  BOOST_TEST(has(message, "cannot write"));
  BOOST_TEST((contents_of(file) == "earlier" && file_count() == 1));
}

BOOST_AUTO_TEST_CASE(a_pipe_is_written_in_place_until_it_closes) {
  int ends[2] = {};
  BOOST_TEST_REQUIRE(::pipe(ends) == 0);
  const std::string pipe = "/dev/fd/" + std::to_string(ends[1]);
  save(pipe, "abc");
  std::string received(3, ' ');
  BOOST_TEST((::read(ends[0], received.data(), 3) == 3 && received == "abc"));
  ::close(ends[0]);
  const auto handler = std::signal(SIGPIPE, SIG_IGN);
  BOOST_TEST(has(failure(pipe, "abc"), "Broken pipe"));
  std::signal(SIGPIPE, handler);
  ::close(ends[1]);
}

BOOST_AUTO_TEST_SUITE_END()
