// mapped BUNDLE: prints the seconds that it takes to map the bundle of assets, open it, and reach its first asset.
#include <chrono>
#include <iostream>

#include "tabard/mapped_file.h"
#include "tabard/runtime.h"

int main(int count, char** arguments) {
  namespace runtime = tabard::runtime;
  const auto start = std::chrono::steady_clock::now();
  const auto bundle = runtime::Bundle::open(runtime::MappedFile::open(arguments[count - 1]), runtime::Checksum::skip);
  if (!bundle || bundle->table("art")[std::size_t{0}]["file"].bytes().empty()) return 1;
  std::cout << std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() << "\n";
}
