#include "load/inventory.h"

#include "load/passed_over.h"

namespace tabard {

Inventory::Inventory(const Schema& schema, bool pack_data_only, const std::vector<std::string>& own_files,
                     const FileSystem& files, const SourceSet& sources) {
  FileFinder finder(files);
  contributions = find_content_files(schema, pack_data_only, finder);
  wanted = order_files(contributions);
  if (!pack_data_only) report_missed_files(schema, wanted, finder, sources, missed_files);
  folders = finder.folders();
  failures = finder.failures();
  if (!pack_data_only) bystanders = find_bystanders(schema, wanted, own_files, finder);
}

}  // namespace tabard
