#include "base/parallel.h"

#include <algorithm>
#include <atomic>
#include <thread>

#include "base/platform.h"

namespace tabard {

unsigned default_jobs() { return std::clamp(std::thread::hardware_concurrency(), 1U, 16U); }

void parallel_for(std::size_t count, unsigned jobs, const std::function<void(std::size_t, unsigned)>& work) {
  std::atomic<std::size_t> next = 0;
  const auto take_tasks = [&](unsigned worker) {
    for (std::size_t task = next++; task < count; task = next++) work(task, worker);
  };
  const auto workers = static_cast<unsigned>(std::min<std::size_t>(jobs, count));
  if (workers <= 1) {
    take_tasks(0);
  } else {
    run_on_threads(workers, take_tasks);
  }
}

}  // namespace tabard
