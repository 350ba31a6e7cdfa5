// Prints a line for every value of a bundle, read by name through whichever runtime it is compiled with.
#include <tabard/runtime.h>

#include <iostream>
#include <string>

namespace {

using namespace tabard::runtime;

void print(const std::string& path, Value value);

void print(const std::string& path, Record record) {
  for (const Column& field : *record.shape()) print(path + "." + std::string(field.name), record[field.name]);
}

void print(const std::string& path, Value value) {
  if (!value) return;
  if (value.kind() == Kind::record) return print(path, value.as_record());
  if (value.kind() == Kind::list || value.kind() == Kind::map) {
    for (std::size_t i = 0; i < value.size(); ++i)
      print(path + "." + (value.kind() == Kind::map ? std::string(value.key(i).as_string()) : std::to_string(i)),
            value[i]);
  } else if (value.kind() == Kind::reference) {
    print(path, value.as_record()[value.as_record().shape()->key[0]->name]);
  } else if (value.as_string().empty()) {
    std::cout << path << '=' << value.as_real() << '\n';
  } else {
    std::cout << path << '=' << value.as_string() << '\n';
  }
}

}  // namespace

int main(int /*count*/, char** arguments) {
  const auto bundle = Bundle::load(arguments[1]);
  if (!bundle) return 1;
  for (const Table& table : bundle->tables()) {
    for (const Record record : table) print(std::string(table.name()) + "." + std::to_string(record.row()), record);
  }
}
