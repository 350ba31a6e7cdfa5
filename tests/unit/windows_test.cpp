// What only Windows does to a file that is replaced.
#ifdef _WIN32
#include <chrono>
#include <thread>

#include "base/disk.h"
#include "base/platform.h"
#include "support/catch.h"

namespace tabard::test {

TEST_CASE("a file that a game has open is replaced once that lets go, or the reason is given", "[unit]") {
  const std::string path = working_folder() + "/held.tbd";
  DiskFileSystem files;
  REQUIRE_FALSE(files.write(path, "old"));
  std::FILE* held = disk::open(path, "rb");
  CHECK_THAT(files.write(path, "new").value_or(Failure()).message,
             Catch::Matchers::StartsWith("another program has it open"));
  CHECK(*files.read(path) == "old");

  std::thread game([held] {
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
    std::fclose(held);
  });
  CHECK_FALSE(files.write(path, "new"));
  game.join();
  CHECK(*files.read(path) == "new");
  disk::remove(path);
}

}  // namespace tabard::test
#endif
