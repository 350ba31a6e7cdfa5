#include "base/platform.h"

#include <cstdlib>
#include <exception>
#include <filesystem>
#include <memory>

#ifdef _WIN32
#include "base/paths.h"
#include "base/windows_api.h"
// These need windows.h first.
#include <fcntl.h>
#include <io.h>
#include <process.h>
#include <shellapi.h>
#else
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

#include <csignal>
#endif

namespace tabard {
namespace {

constexpr unsigned stack_bytes = 64U << 20;

struct Thread {
  const std::function<void(unsigned)>* work = nullptr;
  unsigned number = 0;
  std::exception_ptr exception;
  bool started = false;
#ifdef _WIN32
  HANDLE handle{};
#else
  pthread_t handle{};
#endif

  // An exception, which means that memory ran out, is passed on to the thread that waits.
  void run() {
    try {
      (*work)(number);
    } catch (...) {
      exception = std::current_exception();
    }
  }
};

#ifdef _WIN32
unsigned __stdcall enter(void* thread) {
  static_cast<Thread*>(thread)->run();
  return 0;
}

bool start(Thread& thread) {
  thread.handle = reinterpret_cast<HANDLE>(
      _beginthreadex(nullptr, stack_bytes, enter, &thread, STACK_SIZE_PARAM_IS_A_RESERVATION, nullptr));
  return thread.handle != nullptr;
}

void join(Thread& thread) {
  WaitForSingleObject(thread.handle, INFINITE);
  CloseHandle(thread.handle);
}
#else
void* enter(void* thread) {
  static_cast<Thread*>(thread)->run();
  return nullptr;
}

bool start(Thread& thread) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stack_bytes);
  const bool started = pthread_create(&thread.handle, &attributes, enter, &thread) == 0;
  pthread_attr_destroy(&attributes);
  return started;
}

void join(Thread& thread) { pthread_join(thread.handle, nullptr); }
#endif

}  // namespace

#ifdef _WIN32
std::vector<std::string> start_process(int /*argc*/, char** /*argv*/) {
  SetConsoleOutputCP(CP_UTF8);
  _setmode(_fileno(stdin), _O_BINARY);
  _setmode(_fileno(stdout), _O_BINARY);
  for (const DWORD stream : {STD_OUTPUT_HANDLE, STD_ERROR_HANDLE}) {
    DWORD mode = 0;
    if (GetConsoleMode(GetStdHandle(stream), &mode)) {
      SetConsoleMode(GetStdHandle(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
  }
  int count = 0;
  wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::string> arguments;
  for (int i = 1; i < count; ++i) arguments.push_back(from_wide(wide[i]));
  LocalFree(wide);
  return arguments;
}

bool is_terminal(std::FILE* stream) { return _isatty(_fileno(stream)) != 0; }

std::string working_folder() { return resolve_path("", from_wide(std::filesystem::current_path().native())); }
#else
std::vector<std::string> start_process(int argc, char** argv) {
  // A file-size limit then fails the write, which cleans up, instead of killing the process.
  std::signal(SIGXFSZ, SIG_IGN);
  return {argv + 1, argv + argc};
}

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

std::string working_folder() {
  std::error_code ignored;
  return std::filesystem::current_path(ignored).native();
}
#endif

std::string environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

void prefer_large_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t size) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t page = std::size_t{2} << 20;
  if (std::align(page, page, memory, size) != nullptr) madvise(memory, size / page * page, MADV_HUGEPAGE);
#endif
}

void run_on_threads(unsigned count, const std::function<void(unsigned)>& work) {
  std::vector<Thread> threads(count);
  for (unsigned i = 0; i < count; ++i) {
    threads[i].work = &work;
    threads[i].number = i;
    threads[i].started = start(threads[i]);
  }
  for (Thread& thread : threads) thread.started ? join(thread) : thread.run();
  for (const Thread& thread : threads) {
    if (thread.exception) std::rethrow_exception(thread.exception);
  }
}

}  // namespace tabard
