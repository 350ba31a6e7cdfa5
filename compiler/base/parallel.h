// Spreading independent tasks over threads.
#pragma once

#include <cstddef>
#include <functional>

namespace tabard {

unsigned default_jobs();

// Calls `work(task, worker)` for each task under `count`, starting them in order, on up to `jobs` threads. No two
// calls with the same `worker`, which is under `jobs`, overlap. Callers keep results by task, so that the output
// does not depend on the number of threads.
void parallel_for(std::size_t count, unsigned jobs, const std::function<void(std::size_t, unsigned)>& work);

}  // namespace tabard
