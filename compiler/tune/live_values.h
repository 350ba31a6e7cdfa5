// The database under trial. A trial writes some cells in place, works out anew what reads them as that is asked for,
// and is then undone or kept. When this ends, the database is as it was.
//
// All that the changed cells may affect is marked as suspect once, for all trials of the same cells. A suspect is
// worked out when it is first read in a trial, so asking about one rule costs only what that rule reads.
#pragma once

#include <map>
#include <memory>

#include "evaluate/field_computer.h"
#include "evaluate/watcher.h"
#include "tune/read_graph.h"

namespace tabard {

// Cells that change as one, and the nodes by way of which they are read.
struct Cells {
  std::vector<Value*> values;
  std::vector<ReadGraph::Id> nodes;
};

struct Setting {
  const Cells* cells;
  Value value;
};

class LiveValues final : public Watcher {
 public:
  using Id = ReadGraph::Id;
  // Only a trial that is traced notes who reads what, and only one that may be kept makes values that last.
  enum class Mode : std::uint8_t { plain, traced, to_keep };
  // Told of each computed cell or circle that a trial works out.
  using FindingsSink = std::function<void(Id, const Findings&)>;

  LiveValues(Database& database, SharedWork& shared, Motion motion, FindingsSink sink);
  ~LiveValues() override;

  ReadGraph& graph() { return graph_; }
  // For checks. They go between `open` and `close`.
  Evaluator& evaluator() { return evaluator_; }
  bool has_failed_at_cost() { return computer_.evaluator().failure().is_costly; }
  void open(Id id);
  void close();

  void begin(std::span<const Setting> settings, Mode mode);
  void undo();
  // Once `spread` has come to its end.
  void keep();
  // Clears the suspects, when other cells are to be tried.
  void drop_focus();

  // Works out every computed cell that may move, for the first trial.
  void work_out_all();
  // Before anything is evaluated that may read one, since a circle cannot be worked out inside another field.
  void work_out_circles();
  // A computed cell or a circle, if it is suspect.
  void work_out(Id id);
  // Follows the changes as far as they go, and calls `visit` for each check, computed cell and circle that read one.
  // It stops, and returns false, when that does.
  bool spread(const std::function<bool(Id)>& visit);
  // What a node read in this trial, if that is traced and worked it out; else what it read when it was last kept.
  std::span<const Id> sources_of(Id id) const;

  void read(Record& record, const Field& field) override;
  const SharedWork::Answer* answer(std::uint32_t number, const Value& probes, const MakeAnswer& make) override;
  const ItemIndex* index(std::uint32_t number, const MakeIndex& make) override;
  void begin_cell(Record& record, const Field& field) override;
  void end_cell(const Findings* findings) override;

 private:
  struct Frame {
    Id id;
    std::uint64_t outer;
    std::size_t first_read;
  };
  struct Result {
    SharedWork::Answer answer;
    std::shared_ptr<const ItemIndex> index;
  };
  struct Shared {
    Id id;
    std::uint32_t number;
    Value probes;
    Result kept, tried;
  };
  struct CircleCells {
    Id id;
    const Circle* circle;
    std::vector<CircularCell> cells;
  };
  struct OldValue {
    Value* cell;
    Value value;
  };

  Store& store() { return mode_ == Mode::to_keep ? kept_store_ : scratch_; }
  bool is_stale(const ReadGraph::Node& node) const {
    return node.done_in != trial_ && (node.is_unsettled || node.suspect_in == focus_);
  }
  void add_to_focus(const Cells& cells);
  void note_read(Id id);
  void abandon();
  void thin_out(Id reader, std::size_t first_read);
  void mark_done(Id id, bool has_changed);
  void make_pending(Id id);
  void work_out(const CircleCells& circle);
  Shared& find_shared(std::uint32_t number, const Value& probes);

  Database& database_;
  FindingsSink sink_;
  ReadGraph graph_;
  Findings circle_findings_;
  FieldComputer computer_;
  Evaluator evaluator_;
  Store kept_store_, scratch_;
  std::deque<Shared> shared_;
  HashIndex shared_index_;
  std::vector<CircleCells> circles_;
  std::map<const Field*, Id> circle_of_;

  std::uint32_t focus_ = 1, trial_ = 0;
  std::vector<const Cells*> focused_;
  Mode mode_ = Mode::plain;
  std::vector<Id> changed_cells_, done_, reached_shared_, near_, far_;
  // The old value of each computed cell in `done_` lies at its node's `number`.
  std::vector<OldValue> undo_, history_;

  std::uint64_t frames_ = 0;
  std::vector<Frame> open_;
  // What the open frames have read so far, outermost first; and what the closed ones did.
  std::vector<Id> reading_, traced_;
  std::unordered_map<Id, std::pair<std::size_t, std::size_t>> traces_;
};

}  // namespace tabard
