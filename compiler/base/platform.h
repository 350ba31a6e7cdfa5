// What differs between Windows and POSIX systems.
#pragma once

#include <cstdio>
#include <functional>
#include <string>
#include <vector>

namespace tabard {

// Sets the console up for UTF-8 and colour, and returns the arguments after the program's name as UTF-8.
std::vector<std::string> start_process(int argc, char** argv);
std::string working_folder();
std::string environment_variable(const char* name);
bool is_terminal(std::FILE* stream);

// For memory that is about to be filled: asks for large pages, which take far fewer faults, where there are such.
void prefer_large_pages(void* memory, std::size_t size);

// Runs `work(0)` to `work(count - 1)` on threads of their own, and waits. Their stacks are deep enough for the
// deepest recursion that base/limits.h allows, which std::thread cannot promise.
void run_on_threads(unsigned count, const std::function<void(unsigned)>& work);

}  // namespace tabard
