// A check on a workspace gives what a cold one does, and reads only what has changed.
#include "base/text.h"
#include "driver/fixing.h"
#include "support/catch.h"
#include "support/sandbox.h"

namespace tabard::test {
namespace {

// Files whose clock is too coarse to tell two saves apart, and that count how often they are read.
class CoarseFiles final : public FileSystem {
 public:
  FileStatus status(const std::string& path) const override {
    FileStatus status = held.status(path);
    if (is_coarse) status = {status.kind, status.kind == FileKind::file ? status.size : 0, 0, false, true};
    status.is_read_only = path == read_only;
    return status;
  }
  Result<std::string> read(const std::string& path) const override {
    reads.push_back(path);
    return held.read(path);
  }
  Result<std::vector<FolderEntry>> list(const std::string& folder) const override { return held.list(folder); }
  std::string real_path(const std::string& path) const override { return path; }
  std::optional<Failure> write(const std::string& path, std::string_view bytes) override {
    return held.write(path, bytes);
  }

  MemoryFileSystem held;
  bool is_coarse = false;
  std::string read_only;
  mutable std::vector<std::string> reads;
};

const ProjectRequest request{"/p", "/p/tabard.yaml"};

bool check(Compilation& compilation) {
  if (!compilation.read_schema(request)) return false;
  compilation.load();
  compilation.check();
  return true;
}

// The findings with their places, and then the bundle.
std::string outcome(Compilation&& compilation) {
  const bool is_checked = check(compilation);
  const std::string findings = write_text({compilation.findings(), compilation.sources(), "/p", compilation.summary()});
  return findings + (is_checked && compilation.can_be_bundled() ? compilation.build({})->head : "");
}

std::string project(Random& random) {
  return "use: [\"rules/*.yaml\"]\nlayers: [base, mod]\ntypes: {part: {fields: {n: int, of: "
         "optional<ref<t>>}}}\ntables:\n  t:\n"
         "    from: [\"**/*.{yaml,xml,json,csv}\"]\n    key: id\n    inherit: parent\n    duplicates: merge\n    "
         "patch: " +
         random.among({"merge", "merge", "file", "replace", "[", "mrege"}) +
         "\n    fields: {id: string, level: {type: u8, default: 1}, parts: {type: list<part>, merge: append}, icon: "
         "optional<asset>}\n";
}

std::string content(const std::string& path, Random& random) {
  const auto id = [&] { return "k" + std::to_string(random.between(0, 5)); };
  const auto level = [&] { return random.one_in(12) ? "300" : std::to_string(random.between(1, 9)); };
  if (random.one_in(15)) return random.among({"", "<", "[{\"", "\xFF\x81"});
  if (path.ends_with("tabard.yaml")) return project(random);
  if (contains(path, "rules/"))
    return "rules: {" + std::string(1, path[9]) + ": {for: t, require: level < " + level() +
           ", at: level, severity: warning}}";
  if (path.ends_with(".csv"))
    return "id,level\n" + random.among({"", "# tabard: allow * -- why\n"}) + id() + "," + level() + "\n" + id() +
           ",2\n";
  if (path.ends_with(".xml"))
    return "<t><i id=\"" + id() + "\" icon=\"a.png\"/><i id=\"" + id() + "\" level=\"" + level() + "\"/></t>";
  if (path.ends_with(".json")) return R"([{"id": ")" + id() + R"(", "parts": [{"n": 1, "of": ")" + id() + "\"}]}]";
  return "- {id: " + id() + ", parent: " + id() + "}\n- {id: " + id() + ", level: " + level() +
         ", parts: [{n: 2}]}\n- {id: k0}\n";
}

}  // namespace

TEST_CASE("after any series of changes, a workspace gives the findings and bundle of a cold run", "[unit]") {
  const std::vector<std::string> paths{"/p/tabard.yaml", "/p/rules/a.yaml",    "/p/rules/b.yaml", "/p/base/a.yaml",
                                       "/p/base/b.csv",  "/p/base/deep/c.xml", "/p/base/a.png",   "/p/mod/a.yaml",
                                       "/p/mod/b.csv",   "/p/mod/new/d.json",  "/p/base/e.yaml"};
  Random random(21);
  int bundles = 0;
  for (int series = 0; series < 30; ++series) {
    CoarseFiles saved;
    saved.is_coarse = series % 2 == 1;
    for (const std::string& path : paths) saved.write(path, content(path, random));
    saved.write("/p/mod/.keep", "");
    Workspace workspace(saved);
    MemoryFileSystem seen(&saved);
    for (int step = 0; step < 40; ++step) {
      for (int changes = random.between(0, 2); changes > 0; --changes) {
        const std::string path = random.among(paths);
        const std::string text = content(path, random);
        const int action = random.between(0, 9);
        if (action == 0) {
          saved.held.erase(path);
        } else if (action == 1) {
          workspace.set_unsaved(path, text);
          seen.write(path, text);
        } else if (action < 5) {
          workspace.drop_unsaved(path);
          seen.erase(path);
        } else {
          saved.write(path, text);
        }
      }
      const std::string warm = outcome(Compilation(workspace, {1, 20}));
      REQUIRE(warm == outcome(Compilation(seen, {})));
      bundles += contains(warm, "TBD") ? 1 : 0;
    }
  }
  CHECK(bundles > 20);
}

TEST_CASE("a workspace reads only what changed, keeps its last good schema, and reuses positions", "[unit]") {
  CoarseFiles files;
  files.write("/p/tabard.yaml", "tables: {t: {from: \"*.csv\", fields: {n: int}}}");
  files.write("/p/a.csv", "n\n1\n");
  Workspace workspace(files);
  std::set<Position> starts;
  for (int round = 0; round < 5; ++round) {
    files.reads.clear();
    files.write("/p/b.csv", "n\n" + std::to_string(round) + "\n");
    Compilation compilation(workspace, {});
    REQUIRE(check(compilation));
    CHECK(files.reads.size() == (round == 0 ? 3 : 1));
    starts.insert(compilation.database()->tables[0].records[1]->position);
  }
  CHECK(starts.size() == 1);

  workspace.set_unsaved("/p/tabard.yaml", "tables: {");
  CHECK(contains(outcome(Compilation(workspace, {})), "syntax/yaml"));
  CHECK(workspace.last_good_schema()->tables[0].name == "t");
}

TEST_CASE("a workspace reads a file again when a header of it changes or appears", "[unit]") {
  CoarseFiles files;
  files.write("/p/tabard.yaml", "tables: {t: {from: {files: \"*.c\", records: weapon}, fields: {set_wc: int}}}");
  files.write("/p/a.c", "#include <wc.h>\ninherit \"weapon\"; create() { set_id(\"a\"); set_wc(WC); }");
  Workspace workspace(files);
  outcome(Compilation(workspace, {}));
  for (const int wc : {5, 6}) {
    files.write("/p/include/wc.h", "#define WC " + std::to_string(wc));
    Compilation compilation(workspace, {});
    REQUIRE(check(compilation));
    CHECK((*compilation.database()->tables[0].records[0])[0].integer == wc);
  }
}

TEST_CASE("a file that is read-only, or was saved meanwhile, is left as it is, and the others are fixed", "[unit]") {
  CoarseFiles files;
  files.write("/p/tabard.yaml",
              "tables: {t: {from: \"*.csv\", fields: {n: int}}}\nrules: {r: {for: t, require: n < 5, fix: {n: 1}}}");
  for (const char* path : {"/p/a.csv", "/p/b.csv", "/p/c.csv"}) files.write(path, "n\n9\n");
  files.read_only = "/p/a.csv";
  Workspace workspace(files);
  std::optional<Compilation> compilation;
  Fixer fixer(workspace,
              [&] { return check(compilation.emplace(workspace, LoadOptions())) ? &*compilation : nullptr; });
  REQUIRE_FALSE(fixer.settle());
  files.write("/p/b.csv", "n\n9\n2\n");
  REQUIRE_FALSE(fixer.save(files));

  CHECK(*files.read("/p/a.csv") == "n\n9\n");
  CHECK(*files.read("/p/b.csv") == "n\n9\n2\n");
  CHECK(*files.read("/p/c.csv") == "n\n1\n");
  CHECK(fixer.count_fixed() == 1);
  REQUIRE(compilation->findings().size() == 2);
  CHECK(compilation->findings()[0].notes.back().message == "not fixed: the file is read-only");
  CHECK(compilation->findings()[1].notes.back().message == "not fixed: the file changed while it was being checked");
}

}  // namespace tabard::test
